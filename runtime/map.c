/* Chooses a Map's form. Copying a table and changing the form each take time for every entry, so they happen
 * only when the Map's `changes` have paid for them. A shared Map gives its `changes` up when it is updated,
 * so no number of versions can spend them twice. */
#include "runtime/map.h"

#include <string.h>

enum {
    COPIED_PER_CHANGE = 16, /* entries of a table; copying that many costs as much as one change to a tree */
    REBUILT_PER_CHANGE = 2, /* entries of a tree that becomes a table */
    SMALLEST_TREE = 8,
    SPARSEST_TABLE = 4, /* numbers for each entry */
};

static RtMap *separate_table(RtMap *map) {
    bool is_paid = map->length <= COPIED_PER_CHANGE * (map->changes + 1);
    if (map->changes) map->changes = 0; /* the static empty Map cannot be written */
    if (is_paid) return rt_table_copy(map);
    rt_tree_from_table(map);
    return rt_tree_branch(map);
}

static bool has_earned_table(const RtMap *tree) {
    return tree->length <= REBUILT_PER_CHANGE * tree->changes;
}

static RtMap *to_table(RtMap *tree, bool keeps_numbers) {
    const RtLayout *layout = rt_layout(&tree->object);
    RtMap *table = rt_table_new(tree->object.layout, keeps_numbers ? tree->end : tree->length);
    for (int64_t entry = rt_map_next(tree, 0); entry >= 0; entry = rt_map_next(tree, entry + 1)) {
        if (keeps_numbers) rt_table_skip_to(table, entry);
        memcpy(table->entries + table->end * layout->size, rt_tree_entry(tree, entry, layout->size),
               layout->size);
        rt_table_append(table, rt_tree_hash(tree, entry));
    }
    rt_retain_elements(layout, table->entries, table->end);
    table->changes = tree->changes;
    rt_release(&tree->object);
    return table;
}

RT_SLOW_PATH RtMap *rt_map_make_unique(RtMap *map) {
    if (!rt_is_unique(&map->object)) return rt_map_is_tree(map) ? rt_tree_branch(map) : separate_table(map);
    map->changes++;
    bool is_dense = map->end <= SPARSEST_TABLE * map->length && map->end < RT_LARGEST_MAP;
    return rt_map_is_tree(map) && is_dense && has_earned_table(map) ? to_table(map, true) : map;
}

RT_SLOW_PATH RtMap *rt_map_make_room_and_extend(RtMap *map, uint32_t hash) {
    if (!map->capacity) map = rt_table_start(map);
    if (rt_map_is_tree(map))
        rt_tree_make_room(map); /* before it branches, so that every branch has the room */
    map = rt_map_make_unique(map);
    if (rt_map_is_tree(map) && (has_earned_table(map) || map->end == RT_LARGEST_MAP))
        map = to_table(map, false);
    if (rt_map_is_tree(map)) {
        rt_tree_append(map, hash);
        return map;
    }
    if (map->end == map->capacity) map = rt_table_make_room(map);
    rt_table_append(map, hash);
    return map;
}

int64_t rt_map_probe_again(const RtMap *map, int64_t hash, int64_t after) {
    return rt_map_is_tree(map)
               ? rt_index_find_further(&rt_tree_of(map)->index, rt_map_short_hash(hash), after)
               : rt_table_probe_further(map, rt_map_short_hash(hash), after);
}

RtMap *rt_map_delete(RtMap *map, int64_t entry) {
    const RtLayout *layout = rt_layout(&map->object);
    RtObject **references = (RtObject **)rt_map_entry_to_write(map, entry, layout->size);
    for (uint32_t i = 0; i < layout->references; i++) {
        rt_release(references[i]);
        references[i] = NULL;
    }
    if (!rt_map_is_tree(map)) return rt_table_remove(map, entry);
    rt_tree_remove(map, entry);
    return map->length < SMALLEST_TREE || has_earned_table(map) ? to_table(map, false) : map;
}
