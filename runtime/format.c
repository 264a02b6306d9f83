#include "runtime/format.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHORT_FLOAT_BYTES = 32,
    MOST_QUICK_DECIMALS = 9,                     /* with a magnitude below 10^9, all the digits fit a word */
    EXACT_DECIMALS = DBL_MANT_DIG - DBL_MIN_EXP, /* every decimal after these is zero */
};

// clang-format off
static const uint64_t powers_of_ten[] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000,
    1000000000000, 10000000000000, 100000000000000, 1000000000000000, 10000000000000000,
    100000000000000000, 1000000000000000000, 10000000000000000000U};
// clang-format on

char *rt_format(const char *format, va_list arguments) {
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) rt_out_of_memory();
    return text;
}

RtStr *rt_str_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *bytes = rt_format(format, arguments);
    va_end(arguments);
    RtStr *text = rt_str_from(bytes, (int64_t)strlen(bytes));
    free(bytes);
    return text;
}

static uint64_t magnitude(int64_t n) {
    return n < 0 ? 0 - (uint64_t)n : (uint64_t)n;
}

int64_t rt_int_width(int64_t n) {
    uint64_t odd = magnitude(n) | 1;
    int digits = (64 - __builtin_clzll(odd)) * 1233 >> 12; /* 1233 / 4096 is about log10(2) */
    return digits + (odd >= powers_of_ten[digits]) + (n < 0);
}

/* The eight decimal digits of a number below 10^8, a byte each and the first lowest. Each step divides all
 * the lanes of the word at once, by multiplying with a reciprocal. */
static uint64_t eight_digits(uint64_t n) {
    uint64_t fours = n / 10000 | n % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007f;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000f;
    return tens | (twos - 10 * tens) << 8;
}

static RtStr *push_digits(RtStr *text, uint64_t n) {
    const uint64_t limit = 100000000;
    uint64_t digits = eight_digits(n % limit);
    int64_t leading_zeros = 0;
    if (n >= limit)
        text = push_digits(text, n / limit);
    else
        leading_zeros = __builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    text = rt_str_reserve(text, 8 - leading_zeros);
    rt_str_put_word(text, (digits | RT_EACH_BYTE * '0') >> 8 * leading_zeros, 8 - leading_zeros);
    return text;
}

RtStr *rt_str_push_int(RtStr *text, int64_t n) {
    return push_digits(n < 0 ? rt_str_push_byte(text, '-') : text, magnitude(n));
}

/* printf would show the sign of a NaN, which AILang does not. */
static double without_nan_sign(double x) {
    return isnan(x) ? fabs(x) : x;
}

/* |x| times 10^decimals, rounded exactly as printf does: to the nearest, and a tie to even. |x| is below
 * 10^9. */
static uint64_t scale_and_round(double x, int64_t decimals) {
    int exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(fabs(x), &exponent) * 0x1p53);
    int shift = DBL_MANT_DIG - exponent;
    if (shift >= 128) return 0;
    __uint128_t product = (__uint128_t)mantissa * powers_of_ten[decimals];
    __uint128_t just_below_half = ((__uint128_t)1 << (shift - 1)) - 1;
    return (uint64_t)((product + just_below_half + (product >> shift & 1)) >> shift);
}

static RtStr *push_scaled(RtStr *text, bool is_negative, uint64_t scaled, int64_t decimals) {
    uint64_t one = powers_of_ten[decimals];
    text = push_digits(is_negative ? rt_str_push_byte(text, '-') : text, scaled / one);
    if (!decimals) return text;
    int64_t point = text->length;
    text = push_digits(text, one + scaled % one); /* the 1 keeps the leading zeros, and becomes the point */
    text->bytes[point] = '.';
    return text;
}

/* `%g`: six significant digits, without the trailing zeros. printf does the forms with an exponent. */
RtStr *rt_str_push_float(RtStr *text, double x) {
    if (fabs(x) >= 1e-4 && fabs(x) < 999999) {
        int64_t decimals = MOST_QUICK_DECIMALS;
        uint64_t scaled = 0;
        while ((scaled = scale_and_round(x, decimals)) > 999999) decimals--;
        for (; decimals && scaled % 10 == 0; decimals--) scaled /= 10;
        return push_scaled(text, x < 0, scaled, decimals);
    }
    char bytes[SHORT_FLOAT_BYTES];
    return rt_str_append(text, bytes, snprintf(bytes, sizeof bytes, "%g", without_nan_sign(x)));
}

/* The character that follows a backslash in place of this byte, or 0. */
static int64_t escape_of(int64_t byte, int64_t quote) {
    switch (byte) {
    case '\n': return 'n';
    case '\t': return 't';
    case '\r': return 'r';
    default: return byte == '\\' || byte == quote ? byte : 0;
    }
}

RtStr *rt_str_push_quoted(RtStr *text, const RtStr *content, int64_t quote) {
    text = rt_str_push_byte(rt_str_reserve(text, content->length + 2), quote);
    for (int64_t i = 0; i < content->length; i++) {
        int64_t byte = rt_str_byte_at(content, i);
        int64_t escape = escape_of(byte, quote);
        if (escape) text = rt_str_push_byte(text, '\\');
        text = rt_str_push_byte(text, escape ? escape : byte);
    }
    return rt_str_push_byte(text, quote);
}

RtStr *rt_int_to_hex(int64_t n) {
    char bytes[2 * sizeof n];
    char *end = bytes + sizeof bytes;
    char *start = end;
    for (uint64_t rest = (uint64_t)n; rest || start == end; rest /= 16)
        *--start = "0123456789abcdef"[rest % 16];
    return rt_str_from(start, end - start);
}

RtStr *rt_float_digits(double x, int64_t digits) {
    if (fabs(x) < 1e9 && digits <= MOST_QUICK_DECIMALS)
        return push_scaled(rt_str_with_room(8), signbit(x), scale_and_round(x, digits), digits);
    char bytes[sizeof "-0." + DBL_MAX_10_EXP + EXACT_DECIMALS];
    int exact = digits < EXACT_DECIMALS ? (int)digits : EXACT_DECIMALS;
    int length = snprintf(bytes, sizeof bytes, "%.*f", exact, without_nan_sign(x));
    int64_t zeros = isfinite(x) ? digits - exact : 0;
    RtStr *text = rt_str_new(length + rt_checked_length(zeros));
    memcpy(text->bytes, bytes, (size_t)length);
    for (int64_t at = length; at < text->length; at++) text->bytes[at] = '0';
    return text;
}

RtStr *rt_float_repr(double x) {
    char bytes[SHORT_FLOAT_BYTES];
    for (int digits = DBL_DIG;; digits++) {
        int length = snprintf(bytes, sizeof bytes, "%.*g", digits, without_nan_sign(x));
        if (digits == DBL_DECIMAL_DIG || strtod(bytes, NULL) == x) return rt_str_from(bytes, length);
    }
}
