/* Values as text. */
#ifndef RUNTIME_FORMAT_H
#define RUNTIME_FORMAT_H

#include "runtime/str.h"

#include <stdarg.h>

__attribute__((format(printf, 1, 2))) RtStr *rt_str_printf(const char *format, ...);
/* The caller frees the text. */
char *rt_format(const char *format, va_list arguments);

/* The length of the decimal text. */
__attribute__((const)) int64_t rt_int_width(int64_t n);
RtStr *rt_str_push_int(RtStr *text, int64_t n);
RtStr *rt_str_push_float(RtStr *text, double x);
/* Appends `content` as it shows inside a structure: between quotes, and escaped. */
RtStr *rt_str_push_quoted(RtStr *text, const RtStr *content, int64_t quote);
RtStr *rt_int_to_hex(int64_t n);
RtStr *rt_float_digits(double x, int64_t digits);
RtStr *rt_float_repr(double x);

#endif
