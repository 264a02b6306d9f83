/* What the pass `in-place` needs: the tests that make an early read safe, and the emptying of a dead slot. */
#ifndef RUNTIME_SLOTS_H
#define RUNTIME_SLOTS_H

#include "runtime/list.h"
#include "runtime/map.h"

RT_INLINE int64_t rt_is_present(const void *reference) {
    return rt_is_object(reference);
}

RT_INLINE int64_t rt_same_object(const void *a, const void *b) {
    return a == b;
}

RT_INLINE int64_t rt_is_index(int64_t index, int64_t length) {
    return (uint64_t)index < (uint64_t)length;
}

RT_INLINE int64_t rt_has_quotient(int64_t a, int64_t b) {
    return b != 0 && (a != INT64_MIN || b != -1);
}

RT_INLINE void rt_vacate(char *element, int64_t reference) {
    RtObject **slot = (RtObject **)element + reference;
    rt_release(*slot);
    *slot = NULL;
}

/* These two release one of an element's references, counted from 0, and leave null there. They do nothing to
 * a collection that is null or shared, or that has no such element. */
RT_INLINE RtList *rt_list_vacate(RtList *list, int64_t index, int64_t reference) {
    if (rt_is_object(list) && rt_is_unique(&list->object) && rt_is_index(index, list->length))
        rt_vacate(list->elements + index * rt_layout(&list->object)->size, reference);
    return list;
}

RT_INLINE RtMap *rt_map_vacate(RtMap *map, int64_t entry, int64_t reference) {
    if (!rt_is_object(map) || !rt_is_unique(&map->object) || !rt_map_has_entry(map, entry)) return map;
    rt_vacate(rt_map_entry_to_write(map, entry, rt_layout(&map->object)->size), reference);
    return map;
}

#endif
