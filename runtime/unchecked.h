/* What the optimiser needs to take checks out of a loop: the tests that it makes once in front of the loop,
 * and the updates that rely on them. */
#ifndef RUNTIME_UNCHECKED_H
#define RUNTIME_UNCHECKED_H

#include "runtime/list.h"
#include "runtime/number.h"
#include "runtime/str.h"

RT_INLINE int64_t rt_add_fits(int64_t a, int64_t b) {
    return !rt_int_add(a, b).fault;
}

RT_INLINE int64_t rt_sub_fits(int64_t a, int64_t b) {
    return !rt_int_sub(a, b).fault;
}

RT_INLINE int64_t rt_mul_fits(int64_t a, int64_t b) {
    return !rt_int_mul(a, b).fault;
}

RT_INLINE int64_t rt_lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* How many more elements the List can take without moving. */
RT_INLINE int64_t rt_list_room(const RtList *list) {
    return list->capacity - list->length;
}

RT_INLINE bool rt_list_has_free_slot(const RtList *list) {
    return rt_is_unique(&list->object) && list->length != list->capacity;
}

/* The List has a free slot. */
RT_INLINE RtList *rt_list_extend_if(RtList *list, bool is_wanted) {
    list->length += is_wanted;
    return list;
}

/* Adds slots to a unique List that has the room. A panic may release it before they are filled. */
RT_INLINE RtList *rt_list_lengthen(RtList *list, int64_t count) {
    const RtLayout *layout = rt_layout(&list->object);
    if (layout->references) memset(list->elements + list->length * layout->size, 0, count * layout->size);
    list->length += count;
    return list;
}

/* Adds bytes to a unique Str that has the room. The caller fills them in. */
RT_INLINE RtStr *rt_str_lengthen(RtStr *text, int64_t count) {
    text->length += count;
    return text;
}

/* The Str is unique. */
RT_INLINE RtStr *rt_str_put_byte(RtStr *text, int64_t offset, int64_t byte) {
    ((RtByte *)text->bytes)[offset] = (RtByte)byte;
    return text;
}

#endif
