/* Maps and Sets: entries, numbered in order of insertion, and an index from hashes to those numbers.
 *
 * The runtime never sees a key. It offers the entries whose hash may match, and generated code compares.
 *
 * A Map has one of two forms. A table (map_table.h) is one allocation, and the fastest to use, but a shared
 * one must be copied whole. A tree (map_tree.h) shares most of itself with the other versions of the Map.
 * map.c chooses between them, and only this file's functions need to tell them apart.
 */
#ifndef RUNTIME_MAP_H
#define RUNTIME_MAP_H

#include "runtime/map_table.h"
#include "runtime/map_tree.h"

/* The slow paths of rt_map_unshare and rt_map_extend. */
RT_SLOW_PATH RT_ALLOCATES RtMap *rt_map_make_unique(RtMap *map);
RT_SLOW_PATH RT_ALLOCATES RtMap *rt_map_make_room_and_extend(RtMap *map, uint32_t hash);
/* Releases an entry of a unique Map. The others may get new numbers. */
RtMap *rt_map_delete(RtMap *map, int64_t entry);

/* The candidate that follows the candidate `after`, or -1. Being `cold`, it tells LLVM that the first one
 * fits. */
__attribute__((cold)) RT_READS_ONLY int64_t rt_map_probe_again(const RtMap *map, int64_t hash, int64_t after);

RT_INLINE bool rt_map_is_tree(const RtMap *map) {
    return map->capacity < 0;
}

/* The 32 bits that a Map keeps. It multiplies once more, or evenly spaced keys would crowd into few slots. */
RT_INLINE uint32_t rt_map_short_hash(int64_t hash) {
    return (uint32_t)((uint64_t)hash * 0xd6e8feb86659fd93 >> 32) | RT_HASH_MARK;
}

RT_INLINE int64_t rt_map_len(const RtMap *map) {
    return rt_length(map->length);
}

RT_INLINE int64_t rt_map_last(const RtMap *map) {
    return map->end - 1;
}

/* The first entry at or after `from`, or -1. `from` is 0 or follows an entry. */
RT_INLINE int64_t rt_map_next(const RtMap *map, int64_t from) {
    if ((uint64_t)from >= (uint64_t)map->end) return -1;
    if (map->length == map->end) return from;
    return RT_UNLIKELY(rt_map_is_tree(map)) ? rt_tree_next(map, from) : rt_table_next(map, from);
}

/* The first entry that may have this hash, or -1. */
RT_INLINE int64_t rt_map_probe(const RtMap *map, int64_t hash) {
    if (RT_LIKELY(map->capacity > 0)) return rt_table_probe(map, rt_map_short_hash(hash));
    return map->capacity ? rt_index_find(&rt_tree_of(map)->index, rt_map_short_hash(hash)) : -1;
}

/* Whether an entry has this number. */
RT_INLINE int64_t rt_map_has_entry(const RtMap *map, int64_t entry) {
    if ((uint64_t)entry >= (uint64_t)map->end) return false;
    return rt_map_is_tree(map) ? rt_tree_next(map, entry) == entry
                               : (rt_table_hashes(map)[entry] & RT_HASH_MARK) != 0;
}

/* Where an entry of `size` bytes lies. */
RT_INLINE char *rt_map_entry(const RtMap *map, int64_t entry, int64_t size) {
    return RT_UNLIKELY(rt_map_is_tree(map)) ? rt_tree_entry(map, entry, size)
                                            : (char *)map->entries + entry * size;
}

/* The same in a unique Map, once no other version shares the entry. */
RT_INLINE char *rt_map_entry_to_write(RtMap *map, int64_t entry, int64_t size) {
    return RT_UNLIKELY(rt_map_is_tree(map)) ? rt_tree_entry_to_write(map, entry, size)
                                            : map->entries + entry * size;
}

/* The same entries under the same numbers, in a Map that nothing else holds. */
RT_INLINE RtMap *rt_map_unshare(RtMap *map) {
    if (RT_UNLIKELY(!rt_is_unique(&map->object) || rt_map_is_tree(map))) return rt_map_make_unique(map);
    map->changes++;
    return map;
}

/* Adds an entry, rt_map_last, which the caller fills next. The others may get new numbers. */
RT_INLINE RtMap *rt_map_extend(RtMap *map, int64_t hash) {
    if (RT_UNLIKELY(!rt_is_unique(&map->object) || map->end >= map->capacity))
        return rt_map_make_room_and_extend(map, rt_map_short_hash(hash));
    map->changes++;
    rt_table_append(map, rt_map_short_hash(hash));
    return map;
}

#endif
