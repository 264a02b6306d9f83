#include "runtime/digits.h"

enum { EIGHT_DIGITS_LIMIT = 100000000 };

// clang-format off
const uint64_t rt_powers_of_ten[] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000,
    1000000000000, 10000000000000, 100000000000000, 1000000000000000, 10000000000000000,
    100000000000000000, 1000000000000000000, 10000000000000000000U};
// clang-format on

int64_t rt_digit_count(uint64_t n) {
    uint64_t odd = n | 1;
    int digits = (64 - __builtin_clzll(odd)) * 1233 >> 12; /* 1233 / 4096 is about log10(2) */
    return digits + (odd >= rt_powers_of_ten[digits]);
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

static __attribute__((noinline)) RtStr *push_many_digits(RtStr *text, uint64_t n, int64_t width) {
    text = rt_str_push_digits(text, n / EIGHT_DIGITS_LIMIT, width > 8 ? width - 8 : 1);
    return rt_str_push_word(text, eight_digits(n % EIGHT_DIGITS_LIMIT) | RT_EACH_BYTE * '0', 8);
}

RtStr *rt_str_push_digits(RtStr *text, uint64_t n, int64_t width) {
    if (n >= EIGHT_DIGITS_LIMIT || width > 8) return push_many_digits(text, n, width);
    uint64_t digits = eight_digits(n);
    int64_t leading_zeros = __builtin_ctzll(digits | (uint64_t)1 << 8 * (8 - width)) / 8;
    return rt_str_push_word(text, (digits | RT_EACH_BYTE * '0') >> 8 * leading_zeros, 8 - leading_zeros);
}
