/* Exact conversion between Floats and decimal digits, by the libraries Dragonbox and fast_float. */
#ifndef RUNTIME_DECIMAL_H
#define RUNTIME_DECIMAL_H

#include <stdint.h>

/* The number `digits` times ten to the power `exponent`. */
typedef struct {
    uint64_t digits;
    int64_t exponent;
} RtDecimal;

/* The fewest digits that read back as |x|, and of those the nearest. `x` is finite and not zero. */
RtDecimal rt_shortest_decimal(double x);
/* The Float nearest to a well-formed number, which has no plus sign in front. */
double rt_nearest_float(const char *start, const char *end);

#endif
