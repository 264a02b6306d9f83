/* Lists. The engines read and write elements themselves, and have checked every index. */
#ifndef RUNTIME_LIST_H
#define RUNTIME_LIST_H

#include "runtime/object.h"

/* A List gives room back when it has this many more slots than four times its length. It then keeps twice its
 * length, so many pushes or pops lie between two changes of size. Only a pop from a multiple of the interval
 * looks, so that most pops need not read the capacity. */
enum { RT_SPARE_SLOTS = 128, RT_SHRINK_INTERVAL = 32 };

/* The slow path of rt_list_reserve, and the same for the inner loops that update a List. */
RT_ALLOCATES RtList *rt_list_make_room(RtList *list, int64_t extra);
RT_SLOW_PATH RT_ALLOCATES RtList *rt_list_rarely_make_room(RtList *list, int64_t extra);
/* The slow path of rt_list_shorten. */
RT_SLOW_PATH RT_ALLOCATES RtList *rt_list_give_room_back(RtList *list);
/* Without looking at the elements. */
void rt_list_free(RtList *list);
RtList *rt_list_concat(RtList *list, const RtList *more);
/* The same elements, unique and with little spare room. */
RtList *rt_list_snug(RtList *list);
RtList *rt_list_reverse(RtList *list);
/* Shifts the elements of a unique List so that the empty slot at `from` is at `to`. */
RtList *rt_list_move_gap(RtList *list, int64_t from, int64_t to);
/* `count` copies of the one element of `list`. */
RtList *rt_list_fill(RtList *list, int64_t count);
RtList *rt_list_cut(const RtList *list, int64_t from, int64_t to);
/* As long as `list`, and all zeros. */
RtList *rt_list_blank(const RtList *list);

RT_INLINE size_t rt_list_size(const RtLayout *layout, int64_t capacity) {
    return rt_array_size(sizeof(RtList), capacity, layout->size);
}

RT_INLINE int64_t rt_list_len(const RtList *list) {
    return rt_length(list->length);
}

enum { RT_PREFETCHED_BYTES = 128 };

/* Starts to fetch the elements from an index on, which may be past the end. A prefetch never faults, but one
 * of an address that is not mapped is slow. */
RT_INLINE void rt_list_prefetch(const RtList *list, uint64_t index, uint64_t element_size) {
    uint64_t offset = __builtin_unpredictable(index < (uint64_t)list->length) ? index * element_size : 0;
    __builtin_prefetch(list->elements + offset);
    __builtin_prefetch(list->elements + offset + RT_PREFETCHED_BYTES / 2);
    __builtin_prefetch(list->elements + offset + RT_PREFETCHED_BYTES - 1);
}

/* A copy has its length already. Storing that lets the compiler keep the length in a register. */
RT_INLINE RtList *rt_list_unshare(RtList *list) {
    if (RT_LIKELY(rt_is_unique(&list->object))) return list;
    int64_t length = list->length;
    list = rt_known_unique(rt_list_rarely_make_room(list, 0));
    list->length = length;
    return list;
}

/* The same elements, unique and with room for `extra` more. */
RT_INLINE RtList *rt_list_reserve(RtList *list, int64_t extra) {
    bool is_ready = rt_is_unique(&list->object) && extra <= list->capacity - list->length;
    return RT_LIKELY(is_ready) ? list : rt_list_make_room(list, extra);
}

/* Adds a slot, which the caller fills next. */
RT_INLINE RtList *rt_list_extend(RtList *list) {
    int64_t length = list->length;
    if (RT_UNLIKELY(!rt_is_unique(&list->object) || length == list->capacity))
        list = rt_known_unique(rt_list_rarely_make_room(list, 1));
    list->length = length + 1;
    return list;
}

/* Drops the last slot of a unique List. The caller has taken its content. */
RT_INLINE RtList *rt_list_shorten(RtList *list) {
    int64_t length = list->length - 1;
    if (RT_UNLIKELY((list->length & (RT_SHRINK_INTERVAL - 1)) == 0) &&
        RT_UNLIKELY(list->capacity > 4 * length + RT_SPARE_SLOTS))
        list = rt_known_unique(rt_list_give_room_back(list));
    list->length = length;
    return list;
}

RT_INLINE RtList *rt_list_push_str(RtList *list, RtStr *text) {
    list = rt_list_extend(list);
    ((RtStr **)list->elements)[list->length - 1] = text;
    return list;
}

#endif
