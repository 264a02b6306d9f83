/* A node with `bits` holds the numbers that differ only in that many low bits. A page has RT_PAGE_BITS, and a
 * fork RT_FORK_BITS more than its children. */
#include "runtime/map_tree.h"

#include "runtime/map_table.h"
#include "runtime/str.h"

size_t rt_tree_size(const RtObject *part) {
    if (rt_map_form(part) == RT_TREE) return sizeof(RtMap) + ((const RtMap *)part)->entries_size;
    return rt_map_form(part) == RT_TREE_FORK ? sizeof(RtFork) : rt_page_size(rt_layout(part));
}

static int64_t slot_in_page(int64_t entry) {
    return entry & (RT_PAGE_ENTRIES - 1);
}

static int64_t way_in_fork(int64_t entry, uint32_t bits) {
    return entry >> (bits - RT_FORK_BITS) & (RT_FORK_WAYS - 1);
}

/* ---- Reading ---- */

static inline const RtPage *page_of(const RtTree *tree, int64_t entry) {
    if (entry >= tree->last_start) return (const RtPage *)tree->last_page;
    const RtObject *node = tree->root;
    for (uint32_t bits = tree->bits; bits > RT_PAGE_BITS; bits -= RT_FORK_BITS)
        node = ((const RtFork *)node)->children[way_in_fork(entry, bits)];
    return (const RtPage *)node;
}

RT_SLOW_PATH char *rt_tree_entry(const RtMap *map, int64_t entry, int64_t size) {
    return (char *)page_of(rt_tree_of(map), entry)->entries + slot_in_page(entry) * size;
}

uint32_t rt_tree_hash(const RtMap *map, int64_t entry) {
    return page_of(rt_tree_of(map), entry)->hashes[slot_in_page(entry)];
}

/* The first entry at or after `from` in the node that `from` belongs to, or -1. */
static int64_t next_in_node(const RtObject *node, uint32_t bits, int64_t from) {
    int64_t end = ((from >> bits) + 1) << bits;
    if (node && bits == RT_PAGE_BITS) {
        for (; from < end; from++)
            if (((const RtPage *)node)->hashes[slot_in_page(from)]) return from;
    }
    for (uint32_t lower = bits - RT_FORK_BITS; node && from < end; from = ((from >> lower) + 1) << lower) {
        int64_t entry = next_in_node(((const RtFork *)node)->children[way_in_fork(from, bits)], lower, from);
        if (entry >= 0) return entry;
    }
    return -1;
}

RT_SLOW_PATH int64_t rt_tree_next(const RtMap *map, int64_t from) {
    const RtTree *tree = rt_tree_of(map);
    int64_t entry = from >> tree->bits ? -1 : next_in_node(tree->root, tree->bits, from);
    if (entry >= 0) return entry;
    return next_in_node(tree->last_page, RT_PAGE_BITS, from > tree->last_start ? from : tree->last_start);
}

/* ---- Writing ---- */

/* The page at `link`, which no other version shares. A missing one starts empty. */
static RtPage *own_page(RtObject **link, const RtObject *map) {
    RtPage *old = (RtPage *)*link;
    if (old && rt_is_unique(&old->object)) return old;
    const RtLayout *layout = rt_layout(map);
    RtPage *page = rt_alloc(rt_page_size(layout), map->layout);
    *link = &page->object;
    *page = (RtPage){page->object, .form = RT_TREE_PAGE};
    if (!old) return page;
    memcpy(page->hashes, old->hashes, sizeof page->hashes);
    for (unsigned slots = rt_page_slots(old); slots; slots &= slots - 1) {
        size_t offset = (size_t)__builtin_ctz(slots) * layout->size;
        rt_copy_bytes(page->entries + offset, old->entries + offset, layout->size);
        rt_retain_elements(layout, old->entries + offset, 1);
    }
    rt_release_shared(&old->object);
    return page;
}

/* Likewise for a fork. */
static RtFork *own_fork(RtObject **link, const RtObject *map) {
    RtFork *old = (RtFork *)*link;
    if (old && rt_is_unique(&old->object)) return old;
    RtFork *fork = rt_alloc(sizeof *fork, map->layout);
    *link = &fork->object;
    fork->form = RT_TREE_FORK;
    for (int i = 0; i < RT_FORK_WAYS; i++) rt_retain(fork->children[i] = old ? old->children[i] : NULL);
    if (old) rt_release_shared(&old->object);
    return fork;
}

/* Where the trie holds an entry's page, once no other version shares the way there. */
static RtObject **own_path(RtTree *tree, const RtObject *map, int64_t entry) {
    RtObject **link = &tree->root;
    for (uint32_t bits = tree->bits; bits > RT_PAGE_BITS; bits -= RT_FORK_BITS)
        link = &own_fork(link, map)->children[way_in_fork(entry, bits)];
    return link;
}

static RT_SLOW_PATH __attribute__((noinline)) RtPage *page_to_write(RtMap *map, int64_t entry) {
    RtTree *tree = rt_tree_of(map);
    return own_page(entry >= tree->last_start ? &tree->last_page : own_path(tree, &map->object, entry),
                    &map->object);
}

/* An entry that was just added lies on a page that is unique already. */
RT_SLOW_PATH char *rt_tree_entry_to_write(RtMap *map, int64_t entry, int64_t size) {
    RtPage *page = (RtPage *)rt_tree_of(map)->last_page;
    if (entry < rt_tree_of(map)->last_start || !rt_is_unique(&page->object)) page = page_to_write(map, entry);
    return page->entries + slot_in_page(entry) * size;
}

static void add_level(RtTree *tree, const RtObject *map) {
    RtObject *old_root = tree->root;
    tree->root = NULL;
    tree->bits += RT_FORK_BITS;
    if (old_root) own_fork(&tree->root, map)->children[0] = old_root;
}

static __attribute__((noinline)) void turn_page(RtTree *tree, const RtObject *map, int64_t entry) {
    while ((int64_t)tree->last_start >> tree->bits) add_level(tree, map);
    if (tree->last_page) *own_path(tree, map, tree->last_start) = tree->last_page;
    tree->last_page = NULL;
    tree->last_start = (uint32_t)(entry - slot_in_page(entry));
}

/* Moves the last page into the trie, if the entry lies past it. */
static void turn_page_for(RtTree *tree, const RtObject *map, int64_t entry) {
    if (entry >= (int64_t)tree->last_start + RT_PAGE_ENTRIES) turn_page(tree, map, entry);
}

/* The entry's number is higher than any before. */
static RtPage *add_entry(RtTree *tree, const RtObject *map, int64_t entry, uint32_t hash) {
    turn_page_for(tree, map, entry);
    RtPage *page = own_page(&tree->last_page, map);
    page->hashes[slot_in_page(entry)] = hash;
    rt_index_add(&tree->index, hash, entry);
    return page;
}

void rt_tree_make_room(RtMap *map) {
    turn_page_for(rt_tree_of(map), &map->object, map->end);
    rt_index_make_room(&rt_tree_of(map)->index);
}

void rt_tree_append(RtMap *map, uint32_t hash) {
    add_entry(rt_tree_of(map), &map->object, map->end++, hash);
    map->length++;
}

/* Frees the nodes on the way to a removed entry that hold no other. They are all unique. */
static void prune(RtObject **link, uint32_t bits, int64_t entry) {
    if (bits == RT_PAGE_BITS) {
        if (rt_page_slots((RtPage *)*link)) return;
    } else {
        RtObject **children = ((RtFork *)*link)->children;
        prune(&children[way_in_fork(entry, bits)], bits - RT_FORK_BITS, entry);
        for (int i = 0; i < RT_FORK_WAYS; i++)
            if (children[i]) return;
    }
    rt_release(*link);
    *link = NULL;
}

void rt_tree_remove(RtMap *map, int64_t entry) {
    RtTree *tree = rt_tree_of(map);
    uint32_t *hash = &page_to_write(map, entry)->hashes[slot_in_page(entry)];
    rt_index_remove(&tree->index, *hash, entry);
    *hash = 0;
    map->length--;
    if (entry >= tree->last_start)
        prune(&tree->last_page, RT_PAGE_BITS, entry);
    else
        prune(&tree->root, tree->bits, entry);
}

/* ---- Making trees ---- */

/* The table's bytes stay, since an object cannot move while it is shared. Only tables that have room for an
 * RtTree are worth changing. */
void rt_tree_from_table(RtMap *map) {
    const RtLayout *layout = rt_layout(&map->object);
    const uint32_t *hashes = rt_table_hashes(map);
    RtTree tree = {.bits = RT_PAGE_BITS};
    for (int64_t entry = 0; entry < map->end; entry++) {
        if (!(hashes[entry] & RT_HASH_MARK)) continue;
        RtPage *page = add_entry(&tree, &map->object, entry, hashes[entry]);
        memcpy(page->entries + slot_in_page(entry) * layout->size, map->entries + entry * layout->size,
               layout->size);
    }
    map->entries_size = rt_table_size(layout, map->capacity) - sizeof(RtMap);
    map->capacity = RT_TREE;
    memcpy(map->entries, &tree, sizeof tree);
    rt_tree_make_room(map);
}

RtMap *rt_tree_branch(RtMap *map) {
    RtMap *version = rt_alloc(sizeof(RtMap) + sizeof(RtTree), map->object.layout);
    *version = (RtMap){version->object, RT_TREE, map->end, map->length, .entries_size = sizeof(RtTree)};
    RtTree *tree = rt_tree_of(version);
    *tree = *rt_tree_of(map);
    rt_retain(tree->root);
    rt_retain(tree->last_page);
    rt_index_retain(&tree->index);
    map->changes = 0;
    rt_release_shared(&map->object);
    return version;
}
