#include "runtime/map_table.h"

#include "runtime/str.h"

enum {
    SMALLEST_TABLE = 4, /* so that the hashes after the entries are aligned, whatever an entry's size */
    PREFETCH_DISTANCE = 16,
    LARGE_TABLE_BYTES = 2 << 20,
};

RT_SLOW_PATH int64_t rt_table_probe_further(const RtMap *map, uint32_t hash, int64_t after) {
    bool is_past = after < 0;
    for (uint32_t at = hash;; at += RT_GROUP_SLOTS) {
        const RtGroup *group = rt_table_group(map, at);
        for (unsigned matches = rt_table_matches(map, *group, hash), slot = 0; matches; matches ^= slot) {
            slot = rt_preferred_slot(matches, hash);
            int64_t entry = rt_table_first_of(map, group, slot);
            if (is_past) return entry;
            is_past = entry == after;
        }
        if (rt_slots_where(*group == RT_EMPTY_SLOT)) return -1;
    }
}

static void clear_index(RtMap *map) {
    if (map->capacity == SMALLEST_TABLE) /* a known size takes no call */
        memset(rt_table_index(map), RT_EMPTY_SLOT, sizeof(uint32_t[2 * SMALLEST_TABLE]));
    else
        memset(rt_table_index(map), RT_EMPTY_SLOT, 2 * (size_t)map->capacity * sizeof(uint32_t));
}

static void build_index(RtMap *map) {
    const uint32_t *hashes = rt_table_hashes(map);
    clear_index(map);
    for (int64_t entry = 0, end = map->end; entry < end; entry++) {
        if (entry + PREFETCH_DISTANCE < end)
            __builtin_prefetch(rt_table_group(map, hashes[entry + PREFETCH_DISTANCE]));
        rt_table_enter(map, hashes[entry], entry);
    }
}

RtMap *rt_table_new(uint32_t layout, int64_t room) {
    const RtLayout *entry = rt_layout(&(RtObject){.layout = layout});
    int64_t capacity = SMALLEST_TABLE;
    while (capacity < room) capacity *= 2;
    RtMap *map = rt_alloc(rt_table_size(entry, capacity), layout);
    *map =
        (RtMap){.object = map->object, .capacity = capacity, .entries_size = (size_t)capacity * entry->size};
    clear_index(map);
    return map;
}

RtMap *rt_table_copy(RtMap *map) {
    const RtLayout *layout = rt_layout(&map->object);
    size_t size = rt_table_size(layout, map->capacity);
    RtMap *copy = rt_alloc(size, map->object.layout);
    memcpy(&copy->object + 1, &map->object + 1, size - sizeof(RtObject));
    rt_retain_elements(layout, copy->entries, copy->end);
    rt_release_copied(&map->object);
    return copy;
}

/* Gaps are copied too, and then overwritten: a branch on them could not be predicted. */
static void close_gaps(RtMap *map, int64_t entry_size) {
    uint32_t *hashes = rt_table_hashes(map);
    int64_t kept = 0, end = map->end;
    while (hashes[kept] & RT_HASH_MARK) kept++;
    for (int64_t entry = kept + 1; entry < end; entry++) {
        uint32_t hash = hashes[kept] = hashes[entry];
        rt_copy_bytes(map->entries + kept * entry_size, map->entries + entry * entry_size, entry_size);
        kept += hash / RT_HASH_MARK;
    }
    map->end = kept;
}

static RtMap *rebuild(RtMap *map, int64_t capacity) {
    const RtLayout *layout = rt_layout(&map->object);
    size_t old_size = rt_table_size(layout, map->capacity);
    size_t size = rt_table_size(layout, capacity);
    size_t entries_size = (size_t)capacity * layout->size;
    if (map->length < map->end) close_gaps(map, layout->size);
    if (size > old_size) map = rt_resize(map, old_size, size);
    memmove(map->entries + entries_size, rt_table_hashes(map), (size_t)map->end * sizeof(uint32_t));
    if (size < old_size) map = rt_resize(map, old_size, size);
    map->entries_size = entries_size;
    map->capacity = capacity;
    build_index(map);
    return map;
}

RtMap *rt_table_start(RtMap *map) {
    if (rt_is_unique(&map->object)) return rebuild(map, SMALLEST_TABLE);
    RtMap *table = rt_table_new(map->object.layout, 1);
    rt_release_copied(&map->object);
    return table;
}

/* Closing the gaps is enough if that frees half of the table. In a large one a quarter will do, since more
 * cache misses would cost more than rebuilding it more often. */
RtMap *rt_table_make_room(RtMap *map) {
    bool is_large = rt_table_size(rt_layout(&map->object), map->capacity) >= LARGE_TABLE_BYTES;
    if ((map->capacity - map->length) * (is_large ? 4 : 2) >= map->capacity)
        return rebuild(map, map->capacity);
    if (map->capacity == RT_LARGEST_MAP) rt_out_of_memory();
    return rebuild(map, 2 * map->capacity);
}

/* A group that has been full gets no empty slot, since a search may have to pass it. */
static void vacate_slot(RtMap *map, int64_t entry) {
    uint32_t hash = rt_table_hashes(map)[entry];
    int32_t slot = rt_table_slot(map, hash, entry);
    RtGroup *group = rt_table_group(map, hash);
    while (RT_UNLIKELY(!rt_slots_where(*group == slot))) group = rt_table_group(map, hash += RT_GROUP_SLOTS);
    RtGroup chosen = *group == slot;
    int32_t left = rt_slots_where(*group == RT_EMPTY_SLOT) ? RT_EMPTY_SLOT : RT_VACATED_SLOT;
    *group = (*group & ~chosen) | (left & chosen);
}

/* Of the gap that starts or ends at this number; 0 if there is an entry. */
static uint32_t gap_length(const RtMap *map, int64_t entry) {
    uint32_t hash = RT_LIKELY((uint64_t)entry < (uint64_t)map->end) ? rt_table_hashes(map)[entry] : 0;
    return hash & (hash / RT_HASH_MARK - 1);
}

RtMap *rt_table_remove(RtMap *map, int64_t entry) {
    vacate_slot(map, entry);
    uint32_t *hashes = rt_table_hashes(map);
    uint32_t before = gap_length(map, entry - 1), after = gap_length(map, entry + 1);
    hashes[entry - before] = hashes[entry] = hashes[entry + after] = before + 1 + after;
    map->length--;
    bool is_sparse = map->capacity / 4 > SMALLEST_TABLE && map->length < map->capacity / 4;
    return is_sparse ? rebuild(map, map->capacity / 2) : map;
}

void rt_table_skip_to(RtMap *map, int64_t entry) {
    size_t size = rt_layout(&map->object)->size;
    uint32_t gap = (uint32_t)(entry - map->end);
    for (; map->end < entry; map->end++) {
        memset(map->entries + map->end * size, 0, size);
        rt_table_hashes(map)[map->end] = gap;
    }
}
