/* Finds where a pattern occurs in a Str, from left to right.
 *
 * A short pattern is looked for in a stretch of 32 bytes at once. That gives a bit for each offset where it
 * may start, so the branches depend on how many matches there are, and not on where they lie.
 */
#ifndef RUNTIME_SEARCH_H
#define RUNTIME_SEARCH_H

#include "runtime/text.h"

/* A longer pattern could make the search quadratic, so it is left to memmem. */
enum { STRETCH_BYTES = 32, LONGEST_SHORT_PATTERN = 32 };

typedef uint64_t TwoWords __attribute__((ext_vector_type(2)));

static inline uint32_t bytes_equal_to(RtSixteenBytes low, RtSixteenBytes high, char byte) {
    return rt_bytes_where(low == byte) | rt_bytes_where(high == byte) << 16;
}

/* All the bytes of the stretch are in the text. */
static inline uint32_t marks_in_whole_stretch(const char *stretch, char byte) {
    RtSixteenBytes halves[2];
    memcpy(halves, stretch, sizeof halves);
    return bytes_equal_to(halves[0], halves[1], byte);
}

/* Where the text has this byte, in the stretch from `start`, which is a multiple of 8 below the length. It
 * reads by words, as a short Str was written, and reads the last word again in place of those that are
 * missing. */
static inline uint32_t marks_in_stretch(const RtStr *text, int64_t start, char byte) {
    int64_t rest = text->length - start, last = (rest - 1) & ~7;
    const char *bytes = text->bytes + start;
    TwoWords low = {rt_load_word(bytes), rt_load_word(bytes + (last < 8 ? last : 8))};
    TwoWords high = {rt_load_word(bytes + (last < 16 ? last : 16)),
                     rt_load_word(bytes + (last < 24 ? last : 24))};
    uint32_t marks = bytes_equal_to((RtSixteenBytes)low, (RtSixteenBytes)high, byte);
    return marks & UINT32_MAX >> (rest < STRETCH_BYTES ? STRETCH_BYTES - rest : 0);
}

typedef struct {
    const RtStr *text, *pattern;
    int64_t start;       /* of the stretch */
    uint32_t candidates; /* those in the stretch that are not yet tried */
} Search;

/* The pattern is not empty. */
static inline Search start_search(const RtStr *text, const RtStr *pattern, int64_t from) {
    return (Search){text, pattern, .start = (from & ~7) - STRETCH_BYTES};
}

/* Where the pattern's first byte fits, and its last too unless the text ends soon. */
static inline uint32_t candidates_in_stretch(const Search *search) {
    const char *pattern = search->pattern->bytes, *stretch = search->text->bytes + search->start;
    int64_t last = search->pattern->length - 1;
    if (search->start + last + STRETCH_BYTES > search->text->length)
        return marks_in_stretch(search->text, search->start, pattern[0]);
    return marks_in_whole_stretch(stretch, pattern[0]) &
           marks_in_whole_stretch(stretch + last, pattern[last]);
}

/* The offset of the first match at or after `from`, or -1. `from` lies past the match before. */
static inline __attribute__((always_inline)) int64_t next_match(Search *search, int64_t from) {
    const RtStr *text = search->text, *pattern = search->pattern;
    if (pattern->length > LONGEST_SHORT_PATTERN) {
        const char *found = memmem(text->bytes + from, (size_t)(text->length - from), pattern->bytes,
                                   (size_t)pattern->length);
        return found ? found - text->bytes : -1;
    }
    for (;;) {
        while (search->candidates) {
            int64_t at = search->start + __builtin_ctz(search->candidates);
            search->candidates &= search->candidates - 1;
            if (at >= from && rt_str_has_at(text, pattern, at)) return at;
        }
        search->start += STRETCH_BYTES;
        if (search->start >= text->length) return -1;
        search->candidates = candidates_in_stretch(search);
    }
}

#endif
