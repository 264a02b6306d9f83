/* Floats as text, byte for byte as printf writes them. printf is slow, so it does only the rare cases. */
#include "runtime/decimal.h"
#include "runtime/digits.h"
#include "runtime/format.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHORT_FLOAT_BYTES = 32,
    SHOWN_DIGITS = 6,                            /* of `%g` */
    LOWEST_PLAIN_EXPONENT = -4,                  /* below it, `%g` writes the exponent */
    EXACT_DECIMALS = DBL_MANT_DIG - DBL_MIN_EXP, /* every decimal after these is zero */
};

/* printf would show the sign of a NaN, which AILang does not. */
static double without_nan_sign(double x) {
    return isnan(x) ? fabs(x) : x;
}

/* Whether |x| has a fraction part, and fits a word with that many decimals. */
static bool can_scale(double x, int64_t decimals) {
    return decimals >= 0 && decimals <= RT_LARGEST_POWER_OF_TEN && fabs(x) < 0x1p52 &&
           fabs(x) * (double)rt_powers_of_ten[decimals] < 0x1p63;
}

/* |x| times 10^decimals, rounded exactly as printf does: to the nearest, and a tie to even. */
static uint64_t scale_and_round(double x, int64_t decimals) {
    int exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(fabs(x), &exponent) * 0x1p53);
    int shift = DBL_MANT_DIG - exponent;
    if (shift >= 128) return 0;
    __uint128_t product = (__uint128_t)mantissa * rt_powers_of_ten[decimals];
    __uint128_t just_below_half = ((__uint128_t)1 << (shift - 1)) - 1;
    return (uint64_t)((product + just_below_half + (product >> shift & 1)) >> shift);
}

/* Appends the sign of `x`, and `scaled` with a point before its last `decimals` digits. */
static RtStr *push_scaled(RtStr *text, double x, uint64_t scaled, int64_t decimals) {
    uint64_t one = rt_powers_of_ten[decimals < RT_LARGEST_POWER_OF_TEN ? decimals : RT_LARGEST_POWER_OF_TEN];
    text = rt_str_push_digits(signbit(x) ? rt_str_push_byte(text, '-') : text, scaled / one, 1);
    return decimals ? rt_str_push_digits(rt_str_push_byte(text, '.'), scaled % one, decimals) : text;
}

/* Lays out digits that are already rounded, as `%.*g` does. */
static RtStr *push_general(RtStr *text, double x, RtDecimal decimal, int64_t precision) {
    for (; decimal.digits % 10 == 0; decimal.digits /= 10) decimal.exponent++;
    int64_t decimals = rt_digit_count(decimal.digits) - 1;
    int64_t exponent = decimal.exponent + decimals;
    if (exponent < LOWEST_PLAIN_EXPONENT || exponent >= precision) {
        text = rt_str_append(push_scaled(text, x, decimal.digits, decimals), exponent < 0 ? "e-" : "e+", 2);
        return rt_str_push_digits(text, (uint64_t)labs(exponent), 2);
    }
    if (decimal.exponent < 0) return push_scaled(text, x, decimal.digits, -decimal.exponent);
    return push_scaled(text, x, decimal.digits * rt_powers_of_ten[decimal.exponent], 0);
}

/* Rounding the shortest digits is rounding `x`, unless they lie just halfway. Then only `x` itself can tell,
 * and this fails if it cannot be scaled. */
static bool round_to_shown_digits(double x, RtDecimal *decimal) {
    int64_t dropped = rt_digit_count(decimal->digits) - SHOWN_DIGITS;
    if (dropped <= 0) return true;
    uint64_t unit = rt_powers_of_ten[dropped];
    bool is_halfway = decimal->digits % unit == unit / 2;
    decimal->exponent += dropped;
    if (is_halfway && !can_scale(x, -decimal->exponent)) return false;
    decimal->digits =
        is_halfway ? scale_and_round(x, -decimal->exponent) : (decimal->digits + unit / 2) / unit;
    return true;
}

RtStr *rt_str_push_float(RtStr *text, double x) {
    if (x == 0) return push_scaled(text, x, 0, 0);
    if (isnormal(x)) {
        RtDecimal decimal = rt_shortest_decimal(x);
        if (round_to_shown_digits(x, &decimal)) return push_general(text, x, decimal, SHOWN_DIGITS);
    }
    char bytes[SHORT_FLOAT_BYTES];
    return rt_str_append(text, bytes, snprintf(bytes, sizeof bytes, "%g", without_nan_sign(x)));
}

RtStr *rt_float_digits(double x, int64_t digits) {
    if (can_scale(x, digits)) {
        uint64_t scaled = scale_and_round(x, digits);
        return push_scaled(rt_str_with_room(rt_digit_count(scaled) + 2), x, scaled, digits);
    }
    char bytes[sizeof "-0." + DBL_MAX_10_EXP + EXACT_DECIMALS];
    int exact = digits < EXACT_DECIMALS ? (int)digits : EXACT_DECIMALS;
    int length = snprintf(bytes, sizeof bytes, "%.*f", exact, without_nan_sign(x));
    int64_t zeros = isfinite(x) ? digits - exact : 0;
    RtStr *text = rt_str_new(length + rt_checked_length(zeros));
    memcpy(text->bytes, bytes, (size_t)length);
    for (int64_t at = length; at < text->length; at++) text->bytes[at] = '0';
    return text;
}

static RtStr *repr_by_trial(double x) {
    char bytes[SHORT_FLOAT_BYTES];
    for (int digits = DBL_DIG;; digits++) {
        int length = snprintf(bytes, sizeof bytes, "%.*g", digits, without_nan_sign(x));
        if (digits == DBL_DECIMAL_DIG || strtod(bytes, NULL) == x) return rt_str_from(bytes, length);
    }
}

static bool is_power_of_two(double x) {
    int exponent = 0;
    return frexp(fabs(x), &exponent) == 0.5;
}

/* The shortest digits are the first of 15, 16 or 17 that read back, with two exceptions. A subnormal number
 * reads back from fewer digits than printf gives it. And the Floats just below a power of two are closer than
 * those above, so its nearest 16 digits may fail to read back where others succeed. */
RtStr *rt_float_repr(double x) {
    if (x == 0) return push_scaled(rt_str_with_room(2), x, 0, 0);
    if (!isnormal(x)) return repr_by_trial(x);
    RtDecimal decimal = rt_shortest_decimal(x);
    int64_t count = rt_digit_count(decimal.digits);
    if (count == DBL_DIG + 1 && is_power_of_two(x)) return repr_by_trial(x);
    return push_general(rt_str_with_room(count + 2), x, decimal, count > DBL_DIG ? count : DBL_DIG);
}
