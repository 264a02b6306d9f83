#include "runtime/format.h"

#include "runtime/digits.h"

#include <stdio.h>
#include <stdlib.h>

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
    return rt_digit_count(magnitude(n)) + (n < 0);
}

RtStr *rt_str_push_int(RtStr *text, int64_t n) {
    return rt_str_push_digits(n < 0 ? rt_str_push_byte(text, '-') : text, magnitude(n), 1);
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
