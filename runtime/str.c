#include "runtime/str.h"

enum { SPARE_STR_BYTES = 64 };

typedef struct {
    RtObject object;
    int64_t length;
    unsigned char bytes[8];
} TinyStr;

#define TINY_1(byte)                                                                                         \
    {                                                                                                        \
        {RT_IMMORTAL, RT_STATIC_STR}, 1, {                                                                   \
            byte                                                                                             \
        }                                                                                                    \
    }
#define TINY_4(byte) TINY_1(byte), TINY_1((byte) + 1), TINY_1((byte) + 2), TINY_1((byte) + 3)
#define TINY_16(byte) TINY_4(byte), TINY_4((byte) + 4), TINY_4((byte) + 8), TINY_4((byte) + 12)
#define TINY_64(byte) TINY_16(byte), TINY_16((byte) + 16), TINY_16((byte) + 32), TINY_16((byte) + 48)

static const TinyStr one_byte_strs[256] = {TINY_64(0), TINY_64(64), TINY_64(128), TINY_64(192)};
static const TinyStr empty_str = {{RT_IMMORTAL, RT_STATIC_STR}, 0, {0}};

/* The smallest size class that holds this many bytes of text. */
static inline uint32_t str_layout_for(int64_t capacity) {
    size_t size = rt_array_size(sizeof(RtStr), capacity, 1);
    if (RT_LIKELY(size <= (size_t)RT_FIRST_GEOMETRIC_STR * 8)) return (uint32_t)(size / 8);
    uint32_t quarter_bits = 61 - (uint32_t)__builtin_clzll(size - 1);
    return RT_FIRST_GEOMETRIC_STR + 4 * (quarter_bits - 7) + (uint32_t)((size - 1) >> quarter_bits) - 3;
}

static inline __attribute__((always_inline)) RtStr *str_with_capacity(int64_t length, int64_t capacity) {
    uint32_t layout = str_layout_for(capacity);
    RtStr *text = rt_alloc(rt_str_size(layout), layout);
    text->length = length;
    return text;
}

/* The source is as rt_str_part needs it. */
static inline __attribute__((always_inline)) RtStr *str_copy(const char *bytes, int64_t length,
                                                             int64_t capacity) {
    RtStr *text = str_with_capacity(length, capacity);
    if (length > 16) {
        memcpy(text->bytes, bytes, (size_t)length);
    } else if (length > 0) {
        if (length > 8) memcpy(text->bytes, bytes, 8);
        rt_store_word(text->bytes + ((length - 1) & ~7), rt_bytes_before(bytes + length, length));
    }
    return text;
}

static RtStr *tiny_str(const char *bytes, int64_t length) {
    return (RtStr *)(length ? &one_byte_strs[(unsigned char)*bytes] : &empty_str);
}

RtStr *rt_str_new(int64_t length) {
    return str_with_capacity(length, length);
}

void rt_str_free(RtObject *text) {
    rt_free(text, rt_str_size(text->layout));
}

RtStr *rt_str_with_room(int64_t room) {
    return str_with_capacity(0, room);
}

RtStr *rt_str_from(const char *bytes, int64_t length) {
    if (length <= 1) return tiny_str(bytes, length);
    RtStr *text = str_with_capacity(length, length);
    rt_copy_bytes(text->bytes, bytes, length);
    return text;
}

RtStr *rt_str_part(const char *bytes, int64_t length) {
    return length <= 1 ? tiny_str(bytes, length) : str_copy(bytes, length, length);
}

RtStr *rt_str_clone(const RtStr *text) {
    return str_copy(text->bytes, text->length, text->length);
}

static inline RtStr *resize_str(RtStr *text, int64_t capacity) {
    uint32_t layout = str_layout_for(capacity);
    text = rt_resize(text, rt_str_size(text->object.layout), rt_str_size(layout));
    text->object.layout = layout;
    return text;
}

RtStr *rt_str_make_room(RtStr *text, int64_t extra) {
    int64_t needed = 0;
    if (__builtin_add_overflow(text->length, extra, &needed)) rt_out_of_memory();
    if (!rt_is_unique(&text->object)) {
        RtStr *copy = str_copy(text->bytes, text->length, needed);
        rt_release_copied(&text->object);
        return copy;
    }
    int64_t grown = text->length + text->length / 2 + 8;
    return resize_str(text, needed > grown ? needed : grown);
}

RtStr *rt_str_fit(RtStr *text) {
    return rt_str_room(text) > 2 * text->length + SPARE_STR_BYTES ? resize_str(text, text->length) : text;
}

RtStr *rt_str_append(RtStr *text, const char *bytes, int64_t length) {
    text = rt_str_reserve(text, length);
    char *end = text->bytes + text->length;
    text->length += length;
    rt_copy_bytes(end, bytes, length);
    return text;
}

RtStr *rt_str_concat(RtStr *text, const RtStr *more) {
    int64_t count = more->length;
    if (count < 1 || count > 8) return rt_str_append(text, more->bytes, count);
    uint64_t word = rt_load_word(more->bytes);
    text = rt_str_reserve(text, count);
    rt_str_put_word(text, word, count);
    return text;
}

char *rt_str_terminated(const RtStr *text) {
    char *copy = rt_reallocate(NULL, (size_t)text->length + 1);
    *(char *)mempcpy(copy, text->bytes, (size_t)text->length) = '\0';
    return copy;
}
