/* Searching, splitting, joining and rewriting Strs. The prelude has checked the arguments. */
#ifndef RUNTIME_TEXT_H
#define RUNTIME_TEXT_H

#include "runtime/str.h"

/* The offset of the first match at or after `from`, or -1. */
RT_READS_ONLY int64_t rt_str_search(const RtStr *text, const RtStr *pattern, int64_t from);
RtStr *rt_str_trim(const RtStr *text);
RtStr *rt_str_upper(RtStr *text);
RtStr *rt_str_lower(RtStr *text);
RtStr *rt_str_times(const RtStr *text, int64_t count);
RtStr *rt_str_substitute(const RtStr *text, const RtStr *old, const RtStr *replacement);
RtStr *rt_str_join(const RtList *parts, const RtStr *separator);

/* These append to a List of Strs. */
RtList *rt_push_parts(RtList *list, const RtStr *text, const RtStr *separator);
RtList *rt_push_lines(RtList *list, const RtStr *text);
RtList *rt_push_words(RtList *list, const RtStr *text);

/* The length of the line that a LF ends, without the CR of a CRLF. */
RT_INLINE int64_t rt_line_length(const char *line, const char *line_feed) {
    return line_feed - line - (line_feed > line && line_feed[-1] == '\r');
}

typedef char RtSixteenBytes __attribute__((ext_vector_type(16)));

/* A bit for each byte in which a comparison holds. */
RT_INLINE uint32_t rt_bytes_where(RtSixteenBytes holds) {
    typedef bool Bits __attribute__((ext_vector_type(16)));
    Bits bits = __builtin_convertvector(holds, Bits);
    uint16_t marks = 0;
    memcpy(&marks, &bits, sizeof marks);
    return marks;
}

RT_INLINE bool rt_is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* These two give the first such offset from there on, or else the text's length. */
RT_INLINE int64_t rt_word_start(const RtStr *text, int64_t from) {
    while (from < text->length && rt_is_space(text->bytes[from])) from++;
    return from;
}

/* It looks at 16 bytes at once, so that no branch depends on the length of an ordinary word. */
RT_INLINE int64_t rt_word_end(const RtStr *text, int64_t from) {
    for (RtSixteenBytes bytes; from + (int64_t)sizeof bytes <= text->length; from += sizeof bytes) {
        memcpy(&bytes, text->bytes + from, sizeof bytes);
        uint32_t spaces = rt_bytes_where((bytes == ' ') | ((bytes >= '\t') & (bytes <= '\r')));
        if (RT_LIKELY(spaces)) return from + __builtin_ctz(spaces);
    }
    while (from < text->length && !rt_is_space(text->bytes[from])) from++;
    return from;
}

RT_INLINE RtStr *rt_str_concat_if(RtStr *text, const RtStr *more, int64_t is_wanted) {
    return is_wanted ? rt_str_concat(text, more) : text;
}

/* `at` may be any number. */
RT_INLINE int64_t rt_str_has_at(const RtStr *text, const RtStr *pattern, int64_t at) {
    int64_t count = pattern->length;
    if (at < 0 || at > text->length - count) return false;
    if (count < 1 || count > 8) return memcmp(text->bytes + at, pattern->bytes, (size_t)count) == 0;
    return rt_bytes_before(text->bytes + at + count, count) == rt_bytes_before(pattern->bytes + count, count);
}

#endif
