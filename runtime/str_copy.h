/* Making a Str from short texts, with no call. These are for the runtime's own files: native code must
 * allocate a Str out of line, or its alias classes would not hold. */
#ifndef RUNTIME_STR_COPY_H
#define RUNTIME_STR_COPY_H

#include "runtime/str.h"

enum { LARGEST_POOLED_TEXT = RT_LARGEST_POOLED - sizeof(RtStr) };

/* The capacity is at most LARGEST_POOLED_TEXT. */
static inline __attribute__((always_inline)) RtStr *small_str(int64_t length, int64_t capacity) {
    size_t words = (sizeof(RtStr) + (size_t)capacity + 7) / 8;
    __builtin_assume(words * 8 <= RT_LARGEST_POOLED);
    RtStr *text = rt_alloc(words * 8, (uint32_t)words);
    text->length = length;
    return text;
}

/* The first and the last word of a short Str that is not empty, which may be the same one. */
static inline __attribute__((always_inline)) void copy_short_words(char *to, const char *from,
                                                                   int64_t length) {
    int64_t last = (length - 1) & ~7;
    rt_store_word(to, rt_load_word(from));
    rt_store_word(to + last, rt_load_word(from + last));
}

/* As rt_str_part. Each branch has a constant size, so the allocation does not wait for the length. */
static inline __attribute__((always_inline)) RtStr *str_part(const char *bytes, int64_t length) {
    if (RT_UNLIKELY(length <= 1 || length > RT_SHORT_STR)) return rt_str_from(bytes, length);
    if (length <= 8) {
        RtStr *text = small_str(length, 8);
        rt_store_word(text->bytes, rt_bytes_before(bytes + length, length));
        return text;
    }
    RtStr *text = small_str(length, RT_SHORT_STR);
    rt_store_word(text->bytes, rt_load_word(bytes));
    rt_store_word(text->bytes + 8, rt_bytes_before(bytes + length, length));
    return text;
}

#endif
