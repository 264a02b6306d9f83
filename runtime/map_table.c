#include "runtime/map_table.h"

#include "runtime/str.h"

enum {
    SMALLEST_TABLE = 4, /* so that the hashes after the entries are aligned, whatever an entry's size */
    PREFETCH_DISTANCE = 16,
};

static void build_index(RtMap *map) {
    const uint32_t *hashes = rt_table_hashes(map);
    uint32_t *index = rt_table_index(map);
    memset(index, RT_EMPTY_SLOT, 2 * (size_t)map->capacity * sizeof *index);
    for (int64_t entry = 0; entry < map->end; entry++) {
        if (entry + PREFETCH_DISTANCE < map->end)
            __builtin_prefetch(&index[hashes[entry + PREFETCH_DISTANCE] & rt_table_mask(map)]);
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
    build_index(map);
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

static void close_gaps(RtMap *map, int64_t entry_size) {
    uint32_t *hashes = rt_table_hashes(map);
    int64_t kept = 0;
    for (int64_t entry = 0; entry < map->end; entry++) {
        if (!(hashes[entry] & RT_HASH_MARK)) continue;
        if (kept < entry)
            rt_copy_bytes(map->entries + kept * entry_size, map->entries + entry * entry_size, entry_size);
        hashes[kept++] = hashes[entry];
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

RtMap *rt_table_make_room(RtMap *map) {
    if (map->length <= map->capacity / 2) return rebuild(map, map->capacity);
    if (map->capacity == RT_LARGEST_MAP) rt_out_of_memory();
    return rebuild(map, 2 * map->capacity);
}

static void vacate_slot(RtMap *map, int64_t entry) {
    uint32_t *index = rt_table_index(map);
    uint32_t mask = rt_table_mask(map);
    uint32_t hash = rt_table_hashes(map)[entry];
    uint32_t at = hash;
    while (index[at & mask] != ((hash & ~mask) | entry)) at++;
    index[at & mask] = index[(at + 1) & mask] == RT_EMPTY_SLOT ? RT_EMPTY_SLOT : RT_VACATED_SLOT;
}

/* Of the gap that starts or ends at this number; 0 if there is an entry. */
static uint32_t gap_length(const RtMap *map, int64_t entry) {
    uint32_t hash = entry >= 0 && entry < map->end ? rt_table_hashes(map)[entry] : 0;
    return hash & RT_HASH_MARK ? 0 : hash;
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
