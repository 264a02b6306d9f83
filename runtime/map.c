#include "runtime/map.h"

#include "runtime/str.h"

enum {
    SMALLEST_MAP = 4, /* so that the hashes after the entries are aligned, whatever an entry's size */
    LARGEST_MAP = 1 << 30,
    PREFETCH_DISTANCE = 16,
};

RT_SLOW_PATH RtMap *rt_map_copy(RtMap *map) {
    const RtLayout *layout = rt_layout(&map->object);
    size_t size = rt_map_size(layout, map->capacity);
    RtMap *copy = rt_alloc(size, map->object.layout);
    memcpy(&copy->end, &map->end, size - sizeof(RtObject));
    rt_retain_elements(layout, copy->entries, copy->end);
    rt_release_copied(&map->object);
    return copy;
}

static void close_gaps(RtMap *map, int64_t entry_size) {
    uint32_t *hashes = rt_map_hashes(map);
    int64_t kept = 0;
    for (int64_t entry = map->first; entry < map->end; entry++) {
        if (hashes[entry] == RT_REMOVED) continue;
        if (kept < entry)
            rt_copy_bytes(map->entries + kept * entry_size, map->entries + entry * entry_size, entry_size);
        hashes[kept++] = hashes[entry];
    }
    map->first = 0;
    map->end = kept;
}

static void build_index(RtMap *map) {
    const uint32_t *hashes = rt_map_hashes(map);
    uint32_t *index = rt_map_index(map);
    memset(index, RT_EMPTY_SLOT, 2 * (size_t)map->capacity * sizeof *index);
    for (int64_t entry = 0; entry < map->end; entry++) {
        if (entry + PREFETCH_DISTANCE < map->end)
            __builtin_prefetch(&index[hashes[entry + PREFETCH_DISTANCE] & rt_map_mask(map)]);
        rt_map_enter(map, hashes[entry], entry);
    }
}

static RtMap *rebuild(RtMap *map, int64_t capacity) {
    const RtLayout *layout = rt_layout(&map->object);
    size_t old_size = rt_map_size(layout, map->capacity);
    size_t size = rt_map_size(layout, capacity);
    size_t entries_size = (size_t)capacity * layout->size;
    if (map->length < map->end) close_gaps(map, layout->size);
    if (size > old_size) map = rt_resize(map, old_size, size);
    memmove(map->entries + entries_size, rt_map_hashes(map), (size_t)map->end * sizeof(uint32_t));
    if (size < old_size) map = rt_resize(map, old_size, size);
    map->entries_size = entries_size;
    map->capacity = capacity;
    build_index(map);
    return map;
}

RT_SLOW_PATH RtMap *rt_map_make_room(RtMap *map) {
    map = rt_map_unshare(map);
    if (map->end < map->capacity) return map;
    if (!map->capacity) return rebuild(map, SMALLEST_MAP);
    if (map->length <= map->capacity / 2) return rebuild(map, map->capacity);
    if (map->capacity == LARGEST_MAP) rt_out_of_memory();
    return rebuild(map, 2 * map->capacity);
}

static void vacate_slot(RtMap *map, int64_t entry) {
    uint32_t *index = rt_map_index(map);
    uint32_t mask = rt_map_mask(map);
    uint32_t hash = rt_map_hashes(map)[entry];
    uint32_t at = hash;
    while (index[at & mask] != ((hash & ~mask) | entry)) at++;
    index[at & mask] = index[(at + 1) & mask] == RT_EMPTY_SLOT ? RT_EMPTY_SLOT : RT_VACATED_SLOT;
}

RtMap *rt_map_delete(RtMap *map, int64_t entry) {
    const RtLayout *layout = rt_layout(&map->object);
    for (uint32_t i = 0; i < layout->references; i++) {
        RtObject **reference = (RtObject **)(map->entries + entry * layout->size) + i;
        rt_release(*reference);
        *reference = NULL;
    }
    vacate_slot(map, entry);
    uint32_t *hashes = rt_map_hashes(map);
    hashes[entry] = RT_REMOVED;
    while (map->first < map->end && hashes[map->first] == RT_REMOVED) map->first++;
    map->length--;
    bool is_sparse = map->capacity / 4 > SMALLEST_MAP && map->length < map->capacity / 4;
    return is_sparse ? rebuild(map, map->capacity / 2) : map;
}
