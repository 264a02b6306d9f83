#include "runtime/str.h"

#include "runtime/str_copy.h"

enum { SPARE_STR_BYTES = 64 };

typedef struct {
    RtObject object;
    int64_t length;
    unsigned char bytes[8];
} TinyStr;

// clang-format off
#define EACH_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define EACH_16(F, n) EACH_4(F, n), EACH_4(F, (n) + 4), EACH_4(F, (n) + 8), EACH_4(F, (n) + 12)
#define EACH_64(F, n) EACH_16(F, n), EACH_16(F, (n) + 16), EACH_16(F, (n) + 32), EACH_16(F, (n) + 48)
#define EACH_256(F) EACH_64(F, 0), EACH_64(F, 64), EACH_64(F, 128), EACH_64(F, 192)
#define ONE_BYTE_STR(byte) {{RT_IMMORTAL, RT_STATIC_STR}, 1, {byte}}
// clang-format on

static const TinyStr one_byte_strs[256] = {EACH_256(ONE_BYTE_STR)};
static const TinyStr empty_str = {{RT_IMMORTAL, RT_STATIC_STR}, 0, {0}};

#define DOUBLINGS(layout) ((layout) < RT_FIRST_GEOMETRIC_STR ? 0 : ((layout) - RT_FIRST_GEOMETRIC_STR) / 4)
#define GEOMETRIC_SIZE(layout) ((int64_t)(4 + (layout) % 4) << (7 + DOUBLINGS(layout)))
#define CAPACITY(layout)                                                                                     \
    (((layout) < RT_FIRST_GEOMETRIC_STR ? 8 * (layout) : GEOMETRIC_SIZE(layout)) - (int64_t)sizeof(RtStr))

const int64_t rt_str_capacities[RT_FIRST_LAYOUT] = {EACH_256(CAPACITY)};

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

static __attribute__((noinline)) RtStr *copy_any_str(const char *bytes, int64_t length, int64_t capacity) {
    RtStr *text = str_with_capacity(length, capacity);
    rt_copy_bytes(text->bytes, bytes, length);
    return text;
}

static inline bool is_short_move(const RtStr *text, int64_t capacity) {
    return text->length <= RT_SHORT_STR && (uint64_t)capacity <= LARGEST_POOLED_TEXT;
}

static inline __attribute__((always_inline)) RtStr *str_copy(const RtStr *text, int64_t capacity) {
    int64_t length = text->length;
    if (!is_short_move(text, capacity)) return copy_any_str(text->bytes, length, capacity);
    RtStr *copy = small_str(length, capacity);
    if (length > 0) copy_short_words(copy->bytes, text->bytes, length);
    return copy;
}

static RtStr *tiny_str(const char *bytes, int64_t length) {
    return (RtStr *)(length ? &one_byte_strs[(unsigned char)*bytes] : &empty_str);
}

RtStr *rt_str_new(int64_t length) {
    return str_with_capacity(length, length);
}

static RT_SLOW_PATH __attribute__((noinline)) void free_any_str(RtObject *text) {
    rt_free(text, rt_str_size(text->layout));
}

RT_SLOW_PATH void rt_str_free(RtObject *text) {
    if (RT_LIKELY(RT_HEAP == RT_POOLED && text->layout < RT_FIRST_GEOMETRIC_STR))
        rt_free(text, 8 * (size_t)text->layout);
    else
        free_any_str(text);
}

RtStr *rt_str_with_room(int64_t room) {
    return str_with_capacity(0, room);
}

RtStr *rt_str_from(const char *bytes, int64_t length) {
    if (length <= 1) return tiny_str(bytes, length);
    return copy_any_str(bytes, length, length);
}

RtStr *rt_str_part(const char *bytes, int64_t length) {
    return str_part(bytes, length);
}

RtStr *rt_str_clone(const RtStr *text) {
    return str_copy(text, text->length);
}

static inline RtStr *resize_str(RtStr *text, int64_t capacity) {
    uint32_t layout = str_layout_for(capacity);
    text = rt_resize(text, rt_str_size(text->object.layout), rt_str_size(layout));
    text->object.layout = layout;
    return text;
}

/* As resize_str, but with no call. */
static inline RtStr *move_short_str(RtStr *text, int64_t capacity) {
    size_t old_size = rt_str_size(text->object.layout),
           size = rt_whole_words(sizeof(RtStr) + (size_t)capacity);
    rt_note_growth(&text->object, (int64_t)size - (int64_t)old_size);
    RtStr *moved = rt_take_cell(size);
    *moved = (RtStr){{.count = 1, .layout = (uint32_t)(size / 8)}, text->length};
    if (text->length > 0) copy_short_words(moved->bytes, text->bytes, text->length);
    rt_return_cell(text, old_size);
    return moved;
}

static __attribute__((noinline)) RtStr *grow_str(RtStr *text, int64_t needed) {
    int64_t grown = text->length + text->length / 2 + 8;
    int64_t capacity = needed > grown ? needed : grown;
    return RT_HEAP == RT_POOLED && is_short_move(text, capacity) ? move_short_str(text, capacity)
                                                                 : resize_str(text, capacity);
}

static inline __attribute__((always_inline)) RtStr *with_more_room(RtStr *text, int64_t extra) {
    int64_t needed = text->length + rt_checked_length(extra);
    if (text->object.count == 1) return grow_str(text, needed);
    rt_release_copied(&text->object);
    return str_copy(text, needed);
}

RtStr *rt_str_make_room(RtStr *text, int64_t extra) {
    return with_more_room(text, extra);
}

__attribute__((noinline)) RtStr *rt_str_make_room_and_put_word(RtStr *text, uint64_t word, int64_t count) {
    return rt_str_put_word(with_more_room(text, count), word, count);
}

static RT_SLOW_PATH __attribute__((noinline)) RtStr *make_room_in_few_registers(RtStr *text, int64_t extra) {
    return rt_str_make_room(text, extra);
}

/* A word that is built up from a literal comes here once, so that case saves no registers for a further call.
 */
RT_SLOW_PATH RtStr *rt_str_rarely_make_room(RtStr *text, int64_t extra) {
    int64_t length = text->length;
    if (text->object.count != RT_IMMORTAL || (uint64_t)(length + extra - 1) >= 8)
        return make_room_in_few_registers(text, extra);
    rt_release_copied(&text->object);
    RtStr *copy = small_str(length, 8);
    if (length > 0) rt_store_word(copy->bytes, rt_load_word(text->bytes));
    return copy;
}

RtStr *rt_str_fit(RtStr *text) {
    return rt_str_room(text) > 2 * text->length + SPARE_STR_BYTES ? resize_str(text, text->length) : text;
}

__attribute__((noinline)) RtStr *rt_str_append(RtStr *text, const char *bytes, int64_t length) {
    text = rt_str_reserve(text, length);
    char *end = text->bytes + text->length;
    text->length += length;
    rt_copy_bytes(end, bytes, length);
    return text;
}

RtStr *rt_str_concat(RtStr *text, const RtStr *more) {
    int64_t count = more->length;
    if (count < 1 || count > 8) return rt_str_append(text, more->bytes, count);
    return rt_str_push_word(text, rt_load_word(more->bytes), count);
}

char *rt_str_terminated(const RtStr *text) {
    char *copy = rt_reallocate(NULL, (size_t)text->length + 1);
    *(char *)mempcpy(copy, text->bytes, (size_t)text->length) = '\0';
    return copy;
}
