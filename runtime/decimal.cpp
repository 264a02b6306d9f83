/* Both libraries are C++ headers, so this file gives them C names. It needs no C++ library at run time. */
#include <dragonbox/dragonbox.h>
#include <fast_float/fast_float.h>

extern "C" {
#include "decimal.h"
}

RtDecimal rt_shortest_decimal(double x) {
    auto shortest = jkj::dragonbox::to_decimal(x, jkj::dragonbox::policy::sign::ignore);
    return {shortest.significand, shortest.exponent};
}

double rt_nearest_float(const char *start, const char *end) {
    double x = 0;
    fast_float::from_chars(start, end, x);
    return x;
}
