/* Maps and Sets: entries in order of insertion, and an index into them with linear probing.
 *
 * The runtime never sees a key. It offers the entries whose hash may match, and generated code compares.
 * The low bits of a hash choose a slot of the index. The slot holds the other bits, and in place of those,
 * the entry's number. Every hash has its top bit set, which tells a used slot from an empty or a vacated one.
 */
#ifndef RUNTIME_MAP_H
#define RUNTIME_MAP_H

#include "runtime/object.h"

enum { RT_EMPTY_SLOT, RT_VACATED_SLOT };
enum { RT_REMOVED = 0 }; /* the hash of an entry that is gone */

/* The slow paths of rt_map_unshare, which keeps the entries' numbers, and of rt_map_extend. */
RT_SLOW_PATH RT_ALLOCATES RtMap *rt_map_copy(RtMap *map);
RT_SLOW_PATH RT_ALLOCATES RtMap *rt_map_make_room(RtMap *map);
/* Releases an entry of a unique Map. The others may get new numbers. */
RtMap *rt_map_delete(RtMap *map, int64_t entry);

RT_INLINE size_t rt_map_size(const RtLayout *layout, int64_t capacity) {
    return rt_array_size(sizeof(RtMap), capacity, layout->size + 3 * sizeof(uint32_t));
}

RT_INLINE uint32_t *rt_map_hashes(const RtMap *map) {
    return (uint32_t *)(map->entries + map->entries_size);
}

RT_INLINE uint32_t *rt_map_index(const RtMap *map) {
    return rt_map_hashes(map) + map->capacity;
}

RT_INLINE uint32_t rt_map_mask(const RtMap *map) {
    return (uint32_t)(2 * map->capacity - 1);
}

/* Mixes once more, because keys in a regular pattern leave one product with a pattern too. */
RT_INLINE uint32_t rt_map_short_hash(int64_t hash) {
    return (uint32_t)((uint64_t)hash * 0xd6e8feb86659fd93 >> 32) | 1U << 31;
}

RT_INLINE int64_t rt_map_len(const RtMap *map) {
    return rt_length(map->length);
}

RT_INLINE int64_t rt_map_last(const RtMap *map) {
    return map->end - 1;
}

/* The first entry at or after `from` that is not removed, or -1. */
RT_INLINE int64_t rt_map_next(const RtMap *map, int64_t from) {
    for (int64_t entry = from > map->first ? from : map->first; entry < map->end; entry++)
        if (map->length == map->end || rt_map_hashes(map)[entry] != RT_REMOVED) return entry;
    return -1;
}

/* The candidate that follows the candidate `after`, or the first if that is -1; then -1. */
RT_INLINE int64_t rt_map_probe(const RtMap *map, int64_t hash, int64_t after) {
    if (!map->length) return -1;
    const uint32_t *index = rt_map_index(map);
    uint32_t mask = rt_map_mask(map);
    uint32_t wanted = rt_map_short_hash(hash);
    uint32_t at = wanted;
    if (RT_UNLIKELY(after >= 0))
        while (index[at++ & mask] != ((wanted & ~mask) | after)) continue;
    for (;; at++) {
        uint32_t slot = index[at & mask];
        if ((slot ^ wanted) <= mask) return slot & mask;
        if (slot == RT_EMPTY_SLOT) return -1;
    }
}

RT_INLINE void rt_map_enter(RtMap *map, uint32_t hash, int64_t entry) {
    uint32_t *index = rt_map_index(map);
    uint32_t mask = rt_map_mask(map);
    uint32_t at = hash;
    while (index[at & mask] > RT_VACATED_SLOT) at++;
    index[at & mask] = (hash & ~mask) | (uint32_t)entry;
}

RT_INLINE RtMap *rt_map_unshare(RtMap *map) {
    return rt_is_unique(&map->object) ? map : rt_map_copy(map);
}

/* Adds an entry, rt_map_last, which the caller fills next. */
RT_INLINE RtMap *rt_map_extend(RtMap *map, int64_t hash) {
    if (RT_UNLIKELY(!rt_is_unique(&map->object) || map->end == map->capacity)) map = rt_map_make_room(map);
    rt_map_hashes(map)[map->end] = rt_map_short_hash(hash);
    rt_map_enter(map, rt_map_short_hash(hash), map->end++);
    map->length++;
    return map;
}

#endif
