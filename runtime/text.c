#include "runtime/text.h"

#include "runtime/list.h"

enum { LONGEST_SHORT_PATTERN = 32 };

/* Sets the top bit of each byte that equals `byte`. */
static uint64_t mark_equal_bytes(uint64_t word, char byte) {
    const uint64_t low_bits = RT_EACH_BYTE * 0x7f;
    uint64_t difference = word ^ RT_EACH_BYTE * (unsigned char)byte;
    return ~(((difference & low_bits) + low_bits) | difference | low_bits);
}

/* memmem takes long to start, so a short pattern is tried wherever its first and last bytes fit. */
static int64_t search_short(const RtStr *text, const RtStr *pattern, int64_t at) {
    int64_t last = pattern->length - 1;
    for (; at + last + 8 <= text->length; at += 8) {
        uint64_t fits = mark_equal_bytes(rt_load_word(text->bytes + at), pattern->bytes[0]) &
                        mark_equal_bytes(rt_load_word(text->bytes + at + last), pattern->bytes[last]);
        for (; fits; fits &= fits - 1) {
            int64_t candidate = at + __builtin_ctzll(fits) / 8;
            if (rt_str_has_at(text, pattern, candidate)) return candidate;
        }
    }
    for (; at + last < text->length; at++)
        if (rt_str_has_at(text, pattern, at)) return at;
    return -1;
}

int64_t rt_str_search(const RtStr *text, const RtStr *pattern, int64_t from) {
    if (pattern->length > 1 && pattern->length <= LONGEST_SHORT_PATTERN)
        return search_short(text, pattern, from);
    const char *start = text->bytes + from;
    size_t rest = (size_t)(text->length - from);
    const char *found = pattern->length == 1 ? memchr(start, pattern->bytes[0], rest)
                                             : memmem(start, rest, pattern->bytes, (size_t)pattern->length);
    return found ? found - text->bytes : -1;
}

RtStr *rt_str_trim(const RtStr *text) {
    int64_t from = 0;
    int64_t to = text->length;
    while (from < to && rt_is_space(text->bytes[from])) from++;
    while (from < to && rt_is_space(text->bytes[to - 1])) to--;
    return rt_str_cut(text, from, to);
}

static RtStr *switch_case(RtStr *text, char first_letter) {
    text = rt_str_reserve(text, 0);
    for (char *at = text->bytes, *end = at + text->length; at < end; at++)
        *at = (char)(*at ^ ((unsigned char)(*at - first_letter) < 26 ? 'a' - 'A' : 0));
    return text;
}

RtStr *rt_str_upper(RtStr *text) {
    return switch_case(text, 'a');
}

RtStr *rt_str_lower(RtStr *text) {
    return switch_case(text, 'A');
}

RtStr *rt_str_times(const RtStr *text, int64_t count) {
    int64_t length = 0;
    if (__builtin_mul_overflow(text->length, count, &length)) rt_out_of_memory();
    if (!length) return rt_str_from("", 0);
    RtStr *result = rt_str_new(length);
    rt_copy_bytes(result->bytes, text->bytes, text->length);
    for (int64_t done = text->length; done < length; done *= 2)
        rt_copy_bytes(result->bytes + done, result->bytes, done < length - done ? done : length - done);
    return result;
}

RtStr *rt_str_substitute(const RtStr *text, const RtStr *old, const RtStr *replacement) {
    RtStr *result = rt_str_with_room(text->length);
    int64_t from = 0;
    for (int64_t at = 0; (at = rt_str_search(text, old, from)) >= 0; from = at + old->length)
        result = rt_str_concat(rt_str_append(result, text->bytes + from, at - from), replacement);
    return rt_str_fit(rt_str_append(result, text->bytes + from, text->length - from));
}

static char *put_str(char *at, const RtStr *text) {
    rt_copy_bytes(at, text->bytes, text->length);
    return at + text->length;
}

RtStr *rt_str_join(const RtList *parts, const RtStr *separator) {
    const RtStr *const *items = (const RtStr *const *)parts->elements;
    int64_t length = 0;
    for (int64_t i = 0; i < parts->length; i++)
        length = rt_checked_length(length + items[i]->length + (i ? separator->length : 0));
    RtStr *result = rt_str_new(length);
    char *at = result->bytes;
    for (int64_t i = 0; i < parts->length; i++) at = put_str(i ? put_str(at, separator) : at, items[i]);
    return result;
}

static inline RtList *push_part(RtList *list, const char *bytes, int64_t length) {
    return rt_list_push_str(list, rt_str_part(bytes, length));
}

/* Parts are mostly short, so one pass over the words is faster than a search for each. */
static RtList *push_parts_between_bytes(RtList *list, const RtStr *text, char separator) {
    int64_t from = 0, length = text->length;
    for (int64_t word = 0; word < length; word += 8) {
        uint64_t within = length - word < 8 ? UINT64_MAX >> (-8 * length & 63) : UINT64_MAX;
        uint64_t marks = mark_equal_bytes(rt_load_word(text->bytes + word) & within, separator) & within;
        for (; marks; marks &= marks - 1) {
            int64_t at = word + __builtin_ctzll(marks) / 8;
            list = push_part(list, text->bytes + from, at - from);
            from = at + 1;
        }
    }
    return push_part(list, text->bytes + from, length - from);
}

RtList *rt_push_parts(RtList *list, const RtStr *text, const RtStr *separator) {
    if (separator->length == 1) return push_parts_between_bytes(list, text, separator->bytes[0]);
    int64_t from = 0;
    for (int64_t at = 0; (at = rt_str_search(text, separator, from)) >= 0; from = at + separator->length)
        list = push_part(list, text->bytes + from, at - from);
    return push_part(list, text->bytes + from, text->length - from);
}

RtList *rt_push_lines(RtList *list, const RtStr *text) {
    const char *line = text->bytes;
    const char *end = line + text->length;
    for (const char *feed = NULL; (feed = memchr(line, '\n', (size_t)(end - line))); line = feed + 1)
        list = push_part(list, line, rt_line_length(line, feed));
    return line < end ? push_part(list, line, end - line) : list;
}

RtList *rt_push_words(RtList *list, const RtStr *text) {
    for (int64_t from = 0, to = 0; (from = rt_word_start(text, to)) < text->length;) {
        to = rt_word_end(text, from);
        list = push_part(list, text->bytes + from, to - from);
    }
    return list;
}
