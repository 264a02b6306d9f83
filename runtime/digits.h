/* Whole numbers as decimal digits. */
#ifndef RUNTIME_DIGITS_H
#define RUNTIME_DIGITS_H

#include "runtime/str.h"

enum { RT_LARGEST_POWER_OF_TEN = 19 };

extern const uint64_t rt_powers_of_ten[RT_LARGEST_POWER_OF_TEN + 1];

__attribute__((const)) int64_t rt_digit_count(uint64_t n);
/* With zeros in front, if there are fewer than `width` digits. */
RtStr *rt_str_push_digits(RtStr *text, uint64_t n, int64_t width);

#endif
