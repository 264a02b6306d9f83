/* A Map as a table: one allocation with the entries, their hashes, and an index with linear probing.
 *
 * The low bits of a hash choose a slot of the index. The slot holds the other bits, and in place of those,
 * the entry's number. A removed entry leaves a gap until the table is rebuilt. Where the first and the last
 * entry of a gap had their hashes stands the length of the gap, so that a walk crosses it in one step.
 */
#ifndef RUNTIME_MAP_TABLE_H
#define RUNTIME_MAP_TABLE_H

#include "runtime/object.h"

/* Set in every hash, which tells it from the length of a gap and from a slot that is not in use. */
#define RT_HASH_MARK (1U << 31)

enum { RT_EMPTY_SLOT, RT_VACATED_SLOT };
enum { RT_LARGEST_MAP = 1 << 30 };

/* Empty, with room for that many entries. */
RT_ALLOCATES RtMap *rt_table_new(uint32_t layout, int64_t room);
/* Gives up a shared table for a copy, in which the entries keep their numbers. */
RT_ALLOCATES RtMap *rt_table_copy(RtMap *map);
/* Gives up a table that has no room at all, for an empty one that has some. */
RT_ALLOCATES RtMap *rt_table_start(RtMap *map);

/* The rest change a unique table. The first two may give the entries new numbers. */
RT_ALLOCATES RtMap *rt_table_make_room(RtMap *map);
/* The caller has released the entry's references, and made them null. */
RT_ALLOCATES RtMap *rt_table_remove(RtMap *map, int64_t entry);
/* Leaves a gap, so that the next entry gets this number. */
void rt_table_skip_to(RtMap *map, int64_t entry);

RT_INLINE size_t rt_table_size(const RtLayout *layout, int64_t capacity) {
    return rt_array_size(sizeof(RtMap), capacity, layout->size + 3 * sizeof(uint32_t));
}

RT_INLINE uint32_t *rt_table_hashes(const RtMap *map) {
    return (uint32_t *)(map->entries + map->entries_size);
}

RT_INLINE uint32_t *rt_table_index(const RtMap *map) {
    return rt_table_hashes(map) + map->capacity;
}

RT_INLINE uint32_t rt_table_mask(const RtMap *map) {
    return (uint32_t)(2 * map->capacity - 1);
}

RT_INLINE int64_t rt_table_next(const RtMap *map, int64_t from) {
    uint32_t hash = rt_table_hashes(map)[from];
    if (hash & RT_HASH_MARK) return from;
    return from + hash < map->end ? from + hash : -1;
}

RT_INLINE int64_t rt_table_probe(const RtMap *map, uint32_t hash, int64_t after) {
    const uint32_t *index = rt_table_index(map);
    uint32_t mask = rt_table_mask(map);
    uint32_t at = hash;
    if (RT_UNLIKELY(after >= 0))
        while (index[at++ & mask] != ((hash & ~mask) | after)) continue;
    for (;; at++) {
        uint32_t slot = index[at & mask];
        if ((slot ^ hash) <= mask) {
            __asm__("" : "+r"(slot)); /* or LLVM merges the two exits, and the caller has to test again */
            return slot & mask;
        }
        if (slot == RT_EMPTY_SLOT) return -1;
    }
}

RT_INLINE void rt_table_enter(RtMap *map, uint32_t hash, int64_t entry) {
    uint32_t *index = rt_table_index(map);
    uint32_t mask = rt_table_mask(map);
    uint32_t at = hash;
    while (index[at & mask] > RT_VACATED_SLOT) at++;
    index[at & mask] = (hash & ~mask) | (uint32_t)entry;
}

/* The table has the room. */
RT_INLINE void rt_table_append(RtMap *map, uint32_t hash) {
    rt_table_hashes(map)[map->end] = hash;
    rt_table_enter(map, hash, map->end++);
    map->length++;
}

#endif
