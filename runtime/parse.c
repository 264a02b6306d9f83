#include "runtime/parse.h"

#include "runtime/decimal.h"

#include <math.h>

static bool skip_either(const RtStr *text, int64_t *at, char one, char other) {
    bool found = *at < text->length && (text->bytes[*at] == one || text->bytes[*at] == other);
    *at += found;
    return found;
}

static bool skip_digits(const RtStr *text, int64_t *at) {
    int64_t start = *at;
    while (*at < text->length && text->bytes[*at] >= '0' && text->bytes[*at] <= '9') ++*at;
    return *at > start;
}

static bool skip_signed_digits(const RtStr *text, int64_t *at) {
    skip_either(text, at, '+', '-');
    return skip_digits(text, at);
}

/* Builds the number as a negative one, because the lowest Int cannot be negated. */
static __attribute__((noinline)) int64_t parse_any_int(const RtStr *text, int64_t otherwise) {
    int64_t at = 0;
    skip_either(text, &at, '+', '-');
    if (at == text->length) return otherwise;
    int64_t negated = 0;
    for (; at < text->length; at++) {
        int64_t digit = rt_str_byte_at(text, at) - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(negated, 10, &negated) ||
            __builtin_sub_overflow(negated, digit, &negated))
            return otherwise;
    }
    if (text->bytes[0] == '-') return negated;
    return negated == INT64_MIN ? otherwise : -negated;
}

/* Up to eight digits are checked and added up in one word: first in pairs, then in fours. */
int64_t rt_parse_int_or(const RtStr *text, int64_t otherwise) {
    if (!text->length || rt_str_byte_at(text, 0) > '9') return otherwise;
    if (text->length > 8 || rt_str_byte_at(text, 0) < '0') return parse_any_int(text, otherwise);
    uint64_t digits = (rt_load_word(text->bytes) ^ RT_EACH_BYTE * '0') << (-8 * text->length & 63);
    if ((digits | (digits + RT_EACH_BYTE * 6)) & RT_EACH_BYTE * 0xf0) return otherwise;
    uint64_t twos = (10 * digits + (digits >> 8)) & 0x00ff00ff00ff00ff;
    uint64_t fours = (100 * twos + (twos >> 16)) & 0x0000ffff0000ffff;
    return (uint32_t)(10000 * fours + (fours >> 32));
}

double rt_parse_float_or_nan(const RtStr *text) {
    int64_t at = 0;
    if (!skip_signed_digits(text, &at)) return NAN;
    if (skip_either(text, &at, '.', '.') && !skip_digits(text, &at)) return NAN;
    if (skip_either(text, &at, 'e', 'E') && !skip_signed_digits(text, &at)) return NAN;
    if (at != text->length) return NAN;
    return rt_nearest_float(text->bytes + (text->bytes[0] == '+'), text->bytes + text->length);
}
