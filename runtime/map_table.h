/* A Map as a table: one allocation with the entries, their hashes, and an index.
 *
 * The low bits of a hash choose its own slot in the index. If that is taken, the entry gets another in the
 * same group of four, which are all compared at once. What does not fit its group goes to the next one, so a
 * search ends at a group with an empty slot. A slot holds the hash's other bits, and the entry's number.
 *
 * A removed entry leaves a gap until the table is rebuilt. Where the first and the last entry of a gap had
 * their hashes stands the length of the gap, so that a walk crosses it in one step.
 */
#ifndef RUNTIME_MAP_TABLE_H
#define RUNTIME_MAP_TABLE_H

#include "runtime/object.h"

/* Set in every hash, which tells it from the length of a gap and from a slot that is not in use. */
#define RT_HASH_MARK (1U << 31)

enum { RT_EMPTY_SLOT, RT_VACATED_SLOT };
enum { RT_LARGEST_MAP = 1 << 30, RT_GROUP_SLOTS = 4 };

/* A group is also written whole, because a CPU stalls when it loads one of which a part was just stored. */
typedef int32_t RtGroup __attribute__((ext_vector_type(RT_GROUP_SLOTS), aligned(4)));

/* Empty, with room for that many entries. */
RT_ALLOCATES RtMap *rt_table_new(uint32_t layout, int64_t room);
/* Gives up a shared table for a copy, in which the entries keep their numbers. */
RT_ALLOCATES RtMap *rt_table_copy(RtMap *map);
/* Gives up a table that has no room at all, for an empty one that has some. */
RT_ALLOCATES RtMap *rt_table_start(RtMap *map);

/* The candidate that follows `after`, or the first if that is -1; then -1. */
RT_SLOW_PATH RT_READS_ONLY int64_t rt_table_probe_further(const RtMap *map, uint32_t hash, int64_t after);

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

RT_INLINE RtGroup *rt_table_group(const RtMap *map, uint32_t hash) {
    return (RtGroup *)(rt_table_index(map) + (hash & rt_table_mask(map) & -RT_GROUP_SLOTS));
}

/* What stands in an entry's slot. */
RT_INLINE int32_t rt_table_slot(const RtMap *map, uint32_t hash, int64_t entry) {
    return (int32_t)((hash & ~rt_table_mask(map)) | (uint32_t)entry);
}

/* A bit for each slot in which a comparison holds. */
RT_INLINE unsigned rt_slots_where(RtGroup holds) {
    typedef bool Bits __attribute__((ext_vector_type(RT_GROUP_SLOTS)));
    Bits bits = __builtin_convertvector(holds, Bits);
    uint8_t slots = 0;
    __builtin_memcpy(&slots, &bits, sizeof slots);
    return slots & ((1 << RT_GROUP_SLOTS) - 1);
}

RT_INLINE unsigned rt_table_matches(const RtMap *map, RtGroup group, uint32_t hash) {
    return rt_slots_where((group & (int32_t)~rt_table_mask(map)) == rt_table_slot(map, hash, 0));
}

/* One of these slots, as a bit: the hash's own if that is among them, and else the first. */
RT_INLINE unsigned rt_preferred_slot(unsigned slots, uint32_t hash) {
    unsigned own = slots & 1U << hash % RT_GROUP_SLOTS;
    return __builtin_unpredictable(own) ? own : slots & -slots;
}

/* The entry in the first of these slots. */
RT_INLINE int64_t rt_table_first_of(const RtMap *map, const RtGroup *group, unsigned slots) {
    return ((const uint32_t *)group)[__builtin_ctz(slots)] & rt_table_mask(map);
}

/* Most entries are in their hash's own slot, which gives the answer sooner than the group does. */
RT_INLINE int64_t rt_table_probe(const RtMap *map, uint32_t hash) {
    uint32_t mask = rt_table_mask(map), own = rt_table_index(map)[hash & mask];
    if ((own ^ hash) <= mask) return own & mask;
    const RtGroup *group = rt_table_group(map, hash);
    unsigned matches = rt_table_matches(map, *group, hash);
    if (matches) return rt_table_first_of(map, group, matches);
    return RT_LIKELY(rt_slots_where(*group == RT_EMPTY_SLOT)) ? -1 : rt_table_probe_further(map, hash, -1);
}

RT_INLINE void rt_table_enter(RtMap *map, uint32_t hash, int64_t entry) {
    RtGroup *group = rt_table_group(map, hash);
    for (uint32_t at = hash; RT_UNLIKELY(!rt_slots_where(*group >= 0));)
        group = rt_table_group(map, at += RT_GROUP_SLOTS);
    RtGroup chosen = (RtGroup){1, 2, 4, 8} == (int32_t)rt_preferred_slot(rt_slots_where(*group >= 0), hash);
    *group = (*group & ~chosen) | (rt_table_slot(map, hash, entry) & chosen);
}

/* The table has the room. */
RT_INLINE void rt_table_append(RtMap *map, uint32_t hash) {
    int64_t entry = map->end;
    rt_table_hashes(map)[entry] = hash;
    rt_table_enter(map, hash, entry);
    map->end = entry + 1;
    map->length++;
}

#endif
