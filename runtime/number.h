/* Arithmetic. A comparison gives 0 or 1. */
#ifndef RUNTIME_NUMBER_H
#define RUNTIME_NUMBER_H

#include "runtime/panic.h"

#define RT_OVERFLOWING(name, builtin)                                                                        \
    RT_INLINE RtChecked name(int64_t a, int64_t b) {                                                         \
        int64_t result = 0;                                                                                  \
        bool failed = builtin(a, b, &result);                                                                \
        return rt_checked(result, failed, RT_OVERFLOW);                                                      \
    }
#define RT_SHIFT(name, Operand, op)                                                                          \
    RT_INLINE RtChecked name(int64_t a, int64_t count) {                                                     \
        return rt_checked((int64_t)((Operand)a op(count & 63)), (uint64_t)count > 63, RT_BAD_SHIFT);         \
    }
#define RT_BINARY(name, Result, Param, Operand, op)                                                          \
    RT_INLINE Result name(Param a, Param b) {                                                                \
        return (Result)((Operand)a op(Operand) b);                                                           \
    }
#define RT_EXACT(name, builtin)                                                                              \
    RT_INLINE double name(double x) {                                                                        \
        return builtin(x);                                                                                   \
    }

// clang-format off
RT_OVERFLOWING(rt_int_add, __builtin_add_overflow)
RT_OVERFLOWING(rt_int_sub, __builtin_sub_overflow)
RT_OVERFLOWING(rt_int_mul, __builtin_mul_overflow)
RT_SHIFT(rt_shl,  uint64_t, <<)
RT_SHIFT(rt_shr,  int64_t,  >>)
RT_SHIFT(rt_ushr, uint64_t, >>)
RT_BINARY(rt_wrap_add,  int64_t, int64_t, uint64_t, +)
RT_BINARY(rt_wrap_sub,  int64_t, int64_t, uint64_t, -)
RT_BINARY(rt_wrap_mul,  int64_t, int64_t, uint64_t, *)
RT_BINARY(rt_bit_and,   int64_t, int64_t, uint64_t, &)
RT_BINARY(rt_bit_or,    int64_t, int64_t, uint64_t, |)
RT_BINARY(rt_bit_xor,   int64_t, int64_t, uint64_t, ^)
RT_BINARY(rt_int_eq,    int64_t, int64_t, int64_t,  ==)
RT_BINARY(rt_int_lt,    int64_t, int64_t, int64_t,  <)
RT_BINARY(rt_int_le,    int64_t, int64_t, int64_t,  <=)
RT_BINARY(rt_float_add, double,  double,  double,   +)
RT_BINARY(rt_float_sub, double,  double,  double,   -)
RT_BINARY(rt_float_mul, double,  double,  double,   *)
RT_BINARY(rt_float_div, double,  double,  double,   /)
RT_BINARY(rt_float_eq,  int64_t, double,  double,   ==)
RT_BINARY(rt_float_lt,  int64_t, double,  double,   <)
RT_BINARY(rt_float_le,  int64_t, double,  double,   <=)
RT_EXACT(rt_float_neg, -)
RT_EXACT(rt_float_abs, __builtin_fabs)
RT_EXACT(rt_sqrt,      __builtin_sqrt)
RT_EXACT(rt_floor,     __builtin_floor)
RT_EXACT(rt_ceil,      __builtin_ceil)
RT_EXACT(rt_round,     __builtin_round)

/* These stay out of line, where LLVM cannot trade them for calls that round differently. */
__attribute__((const)) double rt_exp(double x);
// clang-format on
__attribute__((const)) double rt_log(double x);
__attribute__((const)) double rt_sin(double x);
__attribute__((const)) double rt_cos(double x);
__attribute__((const)) double rt_tan(double x);
__attribute__((const)) double rt_atan2(double y, double x);
__attribute__((const)) double rt_pow(double x, double y);

RT_INLINE int64_t rt_popcount(int64_t n) {
    return __builtin_popcountll((uint64_t)n);
}

RT_INLINE int64_t rt_leading_zeros(int64_t n) {
    return n ? __builtin_clzll((uint64_t)n) : 64;
}

RT_INLINE int64_t rt_trailing_zeros(int64_t n) {
    return n ? __builtin_ctzll((uint64_t)n) : 64;
}

RT_INLINE int64_t rt_reverse_bytes(int64_t n) {
    return (int64_t)__builtin_bswap64((uint64_t)n);
}

/* Engines may differ in a NaN's sign and payload, so all give the same bits. */
RT_INLINE int64_t rt_float_to_bits(double x) {
    int64_t bits = 0x7ff8000000000000;
    if (!__builtin_isnan(x)) __builtin_memcpy(&bits, &x, sizeof bits);
    return bits;
}

RT_INLINE double rt_float_from_bits(int64_t bits) {
    double x = 0;
    __builtin_memcpy(&x, &bits, sizeof x);
    return __builtin_isnan(x) ? __builtin_nan("") : x; /* `pow` tells a signalling NaN from a quiet one */
}

RT_INLINE RtChecked rt_int_div(int64_t a, int64_t b) {
    if (RT_UNLIKELY(b == 0)) return (RtChecked){.fault = RT_DIVISION_BY_ZERO};
    return RT_UNLIKELY(b == -1) ? rt_int_sub(0, a) : (RtChecked){.value = a / b};
}

RT_INLINE RtChecked rt_int_rem(int64_t a, int64_t b) {
    if (RT_UNLIKELY(b == 0)) return (RtChecked){.fault = RT_DIVISION_BY_ZERO};
    return (RtChecked){.value = RT_UNLIKELY(b == -1) ? 0 : a % b};
}

RT_INLINE double rt_int_to_float(int64_t n) {
    return (double)n;
}

RT_INLINE RtChecked rt_float_to_int(double x) {
    if (RT_UNLIKELY(!(x >= -0x1p63 && x < 0x1p63))) return (RtChecked){.fault = RT_BAD_FLOAT};
    return (RtChecked){.value = (int64_t)x};
}

#endif
