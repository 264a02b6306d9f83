/* The Chars of a Str. A byte that starts no valid sequence is U+FFFD, one byte wide. */
#ifndef RUNTIME_UTF8_H
#define RUNTIME_UTF8_H

#include "runtime/str.h"

typedef struct {
    int64_t scalar, width;
} RtDecoded;

/* The byte at `offset` is not ASCII. */
RT_READS_ONLY RtDecoded rt_decode_wide(const RtStr *text, int64_t offset);
RtStr *rt_str_push_wide(RtStr *text, int64_t scalar);

RT_READS_ONLY int64_t rt_str_char_count(const RtStr *text);
RT_READS_ONLY int64_t rt_str_is_utf8(const RtStr *text);
RT_ALLOCATES RtStr *rt_char_to_str(int64_t scalar);

RT_INLINE int64_t rt_str_char_at(const RtStr *text, int64_t offset) {
    int64_t byte = rt_str_byte_at(text, offset);
    return RT_LIKELY(byte < 0x80) ? byte : rt_decode_wide(text, offset).scalar;
}

RT_INLINE int64_t rt_str_next(const RtStr *text, int64_t offset) {
    return offset + (RT_LIKELY(rt_str_byte_at(text, offset) < 0x80) ? 1 : rt_decode_wide(text, offset).width);
}

RT_INLINE RtStr *rt_str_push(RtStr *text, int64_t scalar) {
    return RT_LIKELY(scalar < 0x80) ? rt_str_push_byte(text, scalar) : rt_str_push_wide(text, scalar);
}

#endif
