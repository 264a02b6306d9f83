#include "runtime/text.h"

#include "runtime/list.h"
#include "runtime/search.h"
#include "runtime/str_copy.h"

int64_t rt_str_search(const RtStr *text, const RtStr *pattern, int64_t from) {
    if (!pattern->length) return from;
    if (pattern->length > 1) {
        Search search = start_search(text, pattern, from);
        return next_match(&search, from);
    }
    const char *found = memchr(text->bytes + from, pattern->bytes[0], (size_t)(text->length - from));
    return found ? found - text->bytes : -1;
}

RtStr *rt_str_trim(const RtStr *text) {
    int64_t from = 0;
    int64_t to = text->length;
    while (from < to && rt_is_space(text->bytes[from])) from++;
    while (from < to && rt_is_space(text->bytes[to - 1])) to--;
    return rt_str_cut(text, from, to);
}

static RtStr *switch_case(RtStr *text, uint8_t first_letter) {
    typedef uint8_t EightBytes __attribute__((ext_vector_type(8), aligned(8)));
    text = rt_str_reserve(text, 0);
    for (EightBytes *word = (EightBytes *)text->bytes, *end = word + (text->length + 7) / 8; word < end;
         word++)
        *word ^= (EightBytes)(*word - first_letter < 26) & ('a' - 'A');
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
    Search search = start_search(text, old, from);
    for (int64_t at = 0; (at = next_match(&search, from)) >= 0; from = at + old->length)
        result = rt_str_concat(rt_str_append(result, text->bytes + from, at - from), replacement);
    return rt_str_fit(rt_str_append(result, text->bytes + from, text->length - from));
}

/* A short text is copied as two words, with no branch on its length, where they fit before `end`. */
static inline __attribute__((always_inline)) char *put_str(char *at, const char *end, const RtStr *text) {
    int64_t length = text->length;
    if (RT_LIKELY((uint64_t)length - 1 < RT_SHORT_STR && end - at >= RT_SHORT_STR))
        copy_short_words(at, text->bytes, length);
    else
        rt_copy_bytes(at, text->bytes, length);
    return at + length;
}

RtStr *rt_str_join(const RtList *parts, const RtStr *separator) {
    const RtStr *const *items = (const RtStr *const *)parts->elements;
    int64_t length = 0;
    for (int64_t i = 0; i < parts->length; i++)
        length = rt_checked_length(length + items[i]->length + (i ? separator->length : 0));
    RtStr *result = rt_str_new(length);
    char *at = result->bytes;
    const char *end = at + rt_str_capacities[result->object.layout];
    for (int64_t i = 0, count = parts->length; i < count; i++)
        at = put_str(i ? put_str(at, end, separator) : at, end, items[i]);
    return result;
}

static inline __attribute__((always_inline)) RtList *push_part(RtList *list, const char *bytes,
                                                               int64_t length) {
    return rt_list_push_str(list, str_part(bytes, length));
}

/* The first room of the static empty List. Its size is a constant, so that nothing waits for the search. */
static inline __attribute__((always_inline)) RtList *with_first_room(RtList *list, int64_t capacity) {
    RtList *roomy = rt_alloc(sizeof(RtList) + (size_t)capacity * sizeof(RtStr *), list->object.layout);
    *roomy = (RtList){roomy->object, .capacity = capacity};
    rt_release_copied(&list->object);
    return roomy;
}

static inline __attribute__((always_inline)) RtList *ready_for_parts(RtList *list, const RtStr *text) {
    if (list->object.count != RT_IMMORTAL || list->length) return rt_list_unshare(list);
    return text->length <= STRETCH_BYTES ? with_first_room(list, 4) : with_first_room(list, 8);
}

static RtList *push_parts_between_bytes(RtList *list, const RtStr *text, char separator) {
    int64_t from = 0, length = text->length;
    list = ready_for_parts(list, text);
    for (int64_t start = 0; start < length; start += STRETCH_BYTES) {
        for (uint32_t ends = marks_in_stretch(text, start, separator); ends; ends &= ends - 1) {
            int64_t at = start + __builtin_ctz(ends);
            list = push_part(list, text->bytes + from, at - from);
            from = at + 1;
        }
    }
    return push_part(list, text->bytes + from, length - from);
}

static __attribute__((noinline)) RtList *push_parts_between_texts(RtList *list, const RtStr *text,
                                                                  const RtStr *separator) {
    int64_t from = 0;
    Search search = start_search(text, separator, from);
    for (int64_t at = 0; (at = next_match(&search, from)) >= 0; from = at + separator->length)
        list = push_part(list, text->bytes + from, at - from);
    return push_part(list, text->bytes + from, text->length - from);
}

RtList *rt_push_parts(RtList *list, const RtStr *text, const RtStr *separator) {
    return separator->length == 1 ? push_parts_between_bytes(list, text, separator->bytes[0])
                                  : push_parts_between_texts(list, text, separator);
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
