#include "runtime/list.h"

#include "runtime/str.h"

enum { SMALLEST_GROWN_LIST = 4 };

static inline __attribute__((always_inline)) RtList *empty_like(const RtList *list, int64_t capacity) {
    RtList *empty = rt_alloc(rt_list_size(rt_layout(&list->object), capacity), list->object.layout);
    empty->length = 0;
    empty->capacity = capacity;
    return empty;
}

void rt_list_free(RtList *list) {
    size_t elements_size = (size_t)list->capacity * rt_layout(&list->object)->size;
    rt_free(&list->object, rt_whole_words(sizeof(RtList) + elements_size));
}

/* The List is unique and has the room. */
static RtList *append_elements(RtList *list, const RtList *source, int64_t from, int64_t to) {
    const RtLayout *layout = rt_layout(&list->object);
    const char *elements = source->elements + from * layout->size;
    rt_copy_bytes(list->elements + list->length * layout->size, elements, (to - from) * layout->size);
    rt_retain_elements(layout, elements, to - from);
    list->length += to - from;
    return list;
}

static RtList *with_capacity(RtList *list, int64_t capacity) {
    const RtLayout *layout = rt_layout(&list->object);
    list = rt_resize(list, rt_list_size(layout, list->capacity), rt_list_size(layout, capacity));
    list->capacity = capacity;
    return list;
}

RtList *rt_list_make_room(RtList *list, int64_t extra) {
    int64_t needed = list->length + rt_checked_length(extra > 0 ? extra : 0);
    if (extra == 1 && needed < SMALLEST_GROWN_LIST) needed = SMALLEST_GROWN_LIST;
    if (!rt_is_unique(&list->object)) {
        RtList *copy = empty_like(list, needed);
        if (list->length) append_elements(copy, list, 0, list->length);
        rt_release_copied(&list->object);
        return copy;
    }
    return with_capacity(list, needed > 2 * list->capacity ? needed : 2 * list->capacity);
}

RT_SLOW_PATH RtList *rt_list_give_room_back(RtList *list) {
    return with_capacity(list, 2 * list->length + RT_SPARE_SLOTS / 2);
}

RT_SLOW_PATH RtList *rt_list_rarely_make_room(RtList *list, int64_t extra) {
    return rt_list_make_room(list, extra);
}

RtList *rt_list_snug(RtList *list) {
    list = rt_list_unshare(list);
    bool is_roomy = list->capacity > SMALLEST_GROWN_LIST && list->capacity > list->length + list->length / 4;
    return is_roomy ? with_capacity(list, list->length) : list;
}

RtList *rt_list_concat(RtList *list, const RtList *more) {
    if (!more->length) return list;
    return append_elements(rt_list_reserve(list, more->length), more, 0, more->length);
}

static inline __attribute__((always_inline)) void reverse_elements(RtList *list, size_t size, size_t step) {
    char *high = list->elements + (list->length - 1) * size;
    for (char *low = list->elements; low < high; low += size, high -= size) {
        for (size_t at = 0; at < size; at += step) {
            uint64_t held = 0;
            memcpy(&held, low + at, step);
            memcpy(low + at, high + at, step);
            memcpy(high + at, &held, step);
        }
    }
}

RtList *rt_list_reverse(RtList *list) {
    if (list->length < 2) return list;
    list = rt_list_unshare(list);
    size_t size = rt_layout(&list->object)->size;
    if (size % 8 == 0)
        reverse_elements(list, size, 8);
    else
        reverse_elements(list, size, 1);
    return list;
}

RtList *rt_list_move_gap(RtList *list, int64_t from, int64_t to) {
    size_t size = rt_layout(&list->object)->size;
    char *old_gap = list->elements + from * size, *new_gap = list->elements + to * size;
    if (from < to)
        memmove(old_gap, old_gap + size, (size_t)(new_gap - old_gap));
    else
        memmove(new_gap + size, new_gap, (size_t)(old_gap - new_gap));
    memset(new_gap, 0, size);
    return list;
}

RtList *rt_list_fill(RtList *list, int64_t count) {
    if (count == 0) {
        RtList *empty = empty_like(list, 0);
        rt_release(&list->object);
        return empty;
    }
    list = rt_list_reserve(list, count - 1);
    while (list->length < count)
        append_elements(list, list, 0, 2 * list->length < count ? list->length : count - list->length);
    return list;
}

RtList *rt_list_cut(const RtList *list, int64_t from, int64_t to) {
    return append_elements(empty_like(list, to - from), list, from, to);
}

RtList *rt_list_blank(const RtList *list) {
    RtList *blank = empty_like(list, list->length);
    blank->length = list->length;
    memset(blank->elements, 0, (size_t)list->length * rt_layout(&list->object)->size);
    return blank;
}
