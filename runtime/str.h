/* Strs: their storage, appending and comparing. A Str has no terminator, and offsets are not checked here.
 *
 * Its storage is a whole number of words, and short texts are written and read a whole word at a time, lowest
 * byte first. That takes no branch on the length, and the CPU can hand a load the word that was just stored,
 * where after narrower stores it would wait for memory. The bytes past the length mean nothing.
 */
#ifndef RUNTIME_STR_H
#define RUNTIME_STR_H

#include "runtime/object.h"

#include <string.h>

/* Layout ids below this count words. From here on, four ids double the size. */
enum { RT_FIRST_GEOMETRIC_STR = 64 };
/* A text of up to this many bytes is handled as two words. */
enum { RT_SHORT_STR = 16 };
/* A text of this many bytes is taken to be output, which goes on growing. */
enum { RT_LONG_STR = 64 };

#define RT_EACH_BYTE (UINT64_MAX / 0xff)

/* By layout id, the bytes of text that a Str has room for. */
extern const int64_t rt_str_capacities[RT_FIRST_LAYOUT];

/* A byte of a Str. Unlike a `char` it cannot be part of any other value, so the compiler keeps lengths and
 * counts in registers across a store of one. */
typedef unsigned _BitInt(8) RtByte;

/* Always on the heap. The caller fills in the bytes. */
RT_ALLOCATES RtStr *rt_str_new(int64_t length);
RT_ALLOCATES RtStr *rt_str_with_room(int64_t room);
/* Static if it is at most one byte long. */
RT_ALLOCATES RtStr *rt_str_from(const char *bytes, int64_t length);
/* The same, but faster, for bytes that have eight readable ones before them, as in any Str. */
RT_ALLOCATES RtStr *rt_str_part(const char *bytes, int64_t length);
RT_ALLOCATES RtStr *rt_str_clone(const RtStr *text);
/* The slow path of rt_str_reserve, and the same for the inner loops that update a Str. */
RT_ALLOCATES RtStr *rt_str_make_room(RtStr *text, int64_t extra);
RT_SLOW_PATH RT_ALLOCATES RtStr *rt_str_rarely_make_room(RtStr *text, int64_t extra);
RT_ALLOCATES RtStr *rt_str_make_room_and_put_word(RtStr *text, uint64_t word, int64_t count);
/* Gives back the room of a unique Str that turned out far shorter than expected. */
RT_ALLOCATES RtStr *rt_str_fit(RtStr *text);
RtStr *rt_str_concat(RtStr *text, const RtStr *more);
RtStr *rt_str_append(RtStr *text, const char *bytes, int64_t length);
/* A copy as a C string, which the caller frees. */
char *rt_str_terminated(const RtStr *text);
/* It is called often, but needs so few registers that it saves them itself. */
RT_SLOW_PATH void rt_str_free(RtObject *text);

RT_INLINE void rt_release_str(RtObject *text) {
    if (rt_release_is_last(text)) rt_str_free(text);
}

RT_INLINE size_t rt_str_size(uint32_t layout) {
    return sizeof(RtStr) + (size_t)rt_str_capacities[layout];
}

/* Only for destroyers, which allocate nothing. Elsewhere LLVM could move a read of the Str past a write to
 * the next object in its cell. */
RT_INLINE void rt_release_str_in_line(RtObject *text) {
    if (rt_release_is_last(text)) rt_free(text, rt_str_size(text->layout));
}

/* How many more bytes a Str on the heap can take without moving. */
RT_INLINE int64_t rt_str_room(const RtStr *text) {
    return rt_str_capacities[text->object.layout] - text->length;
}

RT_INLINE uint64_t rt_load_word(const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

RT_INLINE void rt_store_word(char *bytes, uint64_t word) {
    memcpy(bytes, &word, sizeof word);
}

/* The last word of the text, shifted so that what is past the length drops out. An empty Str gives its
 * length. */
RT_INLINE uint64_t rt_str_last_word(const RtStr *text) {
    int64_t offset = (int64_t)offsetof(RtStr, bytes) + ((text->length - 1) & ~7);
    return rt_load_word((const char *)text + offset) << (-8 * text->length & 63);
}

/* The word before that one, which in a Str of one word is its length. So two words tell short Strs apart. */
RT_INLINE uint64_t rt_str_word_before_last(const RtStr *text) {
    int64_t offset = (int64_t)offsetof(RtStr, length) + ((text->length - (text->length > 0)) & ~7);
    return rt_load_word((const char *)text + offset);
}

/* The one to eight bytes before `end` as a word. The eight before `end` must be readable, as in any Str. */
RT_INLINE uint64_t rt_bytes_before(const char *end, int64_t count) {
    return rt_load_word(end - 8) >> (-8 * count & 63);
}

/* memcpy, without the call for the short texts that most are. */
RT_INLINE void rt_copy_bytes(char *to, const char *from, int64_t length) {
    if (length > 32) {
        memcpy(to, from, (size_t)length);
    } else if (length > 16) {
        memcpy(to, from, 16);
        memcpy(to + length - 16, from + length - 16, 16);
    } else if (length >= 8) {
        memcpy(to, from, 8);
        memcpy(to + length - 8, from + length - 8, 8);
    } else if (length >= 4) {
        memcpy(to, from, 4);
        memcpy(to + length - 4, from + length - 4, 4);
    } else if (length > 0) {
        to[0] = from[0];
        to[length / 2] = from[length / 2];
        to[length - 1] = from[length - 1];
    }
}

RT_INLINE int64_t rt_str_len(const RtStr *text) {
    return rt_length(text->length);
}

RT_INLINE int64_t rt_str_byte_at(const RtStr *text, int64_t offset) {
    return ((const RtByte *)text->bytes)[offset];
}

/* One to eight bytes as a number, the first lowest. */
RT_INLINE int64_t rt_str_word_at(const RtStr *text, int64_t offset, int64_t count) {
    return (int64_t)rt_bytes_before(text->bytes + offset + count, count);
}

RT_INLINE int64_t rt_str_eq(const RtStr *a, const RtStr *b) {
    int64_t length = a->length;
    if (length != b->length || rt_str_last_word(a) != rt_str_last_word(b)) return false;
    if (RT_LIKELY(length <= RT_SHORT_STR)) return rt_str_word_before_last(a) == rt_str_word_before_last(b);
    return memcmp(a->bytes, b->bytes, (size_t)length) == 0;
}

/* Below, at or above zero. */
RT_INLINE int64_t rt_str_order(const RtStr *a, const RtStr *b) {
    int64_t common = a->length < b->length ? a->length : b->length;
    if (!common) return a->length - b->length;
    int64_t beyond = common < 8 ? 64 - 8 * common : 0;
    uint64_t left = __builtin_bswap64(rt_load_word(a->bytes)) >> beyond;
    uint64_t right = __builtin_bswap64(rt_load_word(b->bytes)) >> beyond;
    if (left != right) return left < right ? -1 : 1;
    int order = common > 8 ? memcmp(a->bytes + 8, b->bytes + 8, (size_t)common - 8) : 0;
    return order ? order : a->length - b->length;
}

RT_INLINE RtStr *rt_heap_str(const RtStr *literal) {
    return rt_str_clone(literal);
}

RT_INLINE RtStr *rt_str_cut(const RtStr *text, int64_t from, int64_t to) {
    return rt_str_part(text->bytes + from, to - from);
}

/* Whether that many bytes can be appended in place. */
RT_INLINE bool rt_str_can_take(const RtStr *text, int64_t extra) {
    return rt_is_unique(&text->object) && extra <= rt_str_room(text);
}

/* The same text, unique and with room for `extra` more bytes. */
RT_INLINE RtStr *rt_str_reserve(RtStr *text, int64_t extra) {
    return RT_LIKELY(rt_str_can_take(text, extra)) ? text : rt_str_make_room(text, extra);
}

/* The lowest `kept` bytes of a word, followed by those of another. */
RT_INLINE uint64_t rt_word_with(uint64_t word, int64_t kept, uint64_t more) {
    return (word & ~(UINT64_MAX << 8 * kept)) | more << 8 * kept;
}

/* Appends the lowest one to eight bytes of a word to a Str that has the room. If they all fit the last word,
 * the second store replaces the first. */
RT_INLINE RtStr *rt_str_put_word(RtStr *text, uint64_t word, int64_t count) {
    int64_t length = text->length;
    char *last = text->bytes + (length & ~7);
    uint64_t filled = rt_word_with(rt_load_word(last), length & 7, word);
    rt_store_word(text->bytes + ((length + count - 1) & ~7), word >> (-8 * length & 63));
    rt_store_word(last, filled);
    text->length = length + count;
    return text;
}

/* The same for any Str. A long one is not about to be read by words, so it takes one plain store. The slow
 * path is a tail call, so that the fast ones need no stack frame. */
RT_INLINE RtStr *rt_str_push_word(RtStr *text, uint64_t word, int64_t count) {
    int64_t length = text->length;
    if (length >= RT_LONG_STR && RT_LIKELY(rt_str_can_take(text, sizeof word))) {
        rt_store_word(text->bytes + length, word);
        text->length = length + count;
        return text;
    }
    return RT_LIKELY(rt_str_can_take(text, count)) ? rt_str_put_word(text, word, count)
                                                   : rt_str_make_room_and_put_word(text, word, count);
}

RT_INLINE RtStr *rt_str_push_low_bytes(RtStr *text, int64_t number, int64_t count) {
    return rt_str_push_word(text, (uint64_t)number, count);
}

RT_INLINE RtStr *rt_str_set_byte(RtStr *text, int64_t offset, int64_t byte) {
    if (RT_UNLIKELY(!rt_is_unique(&text->object))) text = rt_known_unique(rt_str_rarely_make_room(text, 0));
    ((RtByte *)text->bytes)[offset] = (RtByte)byte;
    return text;
}

/* A short Str is likely to be hashed or compared next, so it is written by words. */
RT_INLINE RtStr *rt_str_push_byte(RtStr *text, int64_t byte) {
    int64_t length = text->length;
    if (RT_UNLIKELY(!rt_is_unique(&text->object) || length >= rt_str_capacities[text->object.layout]))
        text = rt_known_unique(rt_str_rarely_make_room(text, 1));
    if (length < RT_SHORT_STR) {
        char *last = text->bytes + (length & ~7);
        rt_store_word(last, rt_word_with(rt_load_word(last), length & 7, (uint64_t)byte));
        rt_known_unique(text);
    } else {
        ((RtByte *)text->bytes)[length] = (RtByte)byte;
    }
    text->length = length + 1;
    return text;
}

#endif
