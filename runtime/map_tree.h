/* A Map as a tree, whose versions share all that they have in common.
 *
 * The entries lie in small pages, which are the leaves of a trie over the entries' numbers. A change copies
 * one page and the forks above it, and only those that another version holds. The last page hangs from the
 * Map itself, so that adding an entry seldom copies a fork. Empty pages and forks are dropped.
 *
 * Pages and forks are counted objects with the Map's layout id. Their first word says what they are.
 */
#ifndef RUNTIME_MAP_TREE_H
#define RUNTIME_MAP_TREE_H

#include "runtime/map_index.h"
#include "runtime/object.h"

/* What stands where a table has its capacity. */
enum { RT_TREE = -1, RT_TREE_FORK = -2, RT_TREE_PAGE = -3 };
enum {
    RT_PAGE_BITS = 3,
    RT_PAGE_ENTRIES = 1 << RT_PAGE_BITS,
    RT_FORK_BITS = 4,
    RT_FORK_WAYS = 1 << RT_FORK_BITS
};

typedef struct {
    RtObject object;
    int64_t form;
    uint32_t hashes[RT_PAGE_ENTRIES]; /* 0 where there is no entry */
    char entries[];
} RtPage;

typedef struct {
    RtObject object;
    int64_t form;
    RtObject *children[RT_FORK_WAYS]; /* forks, or pages; null where there is no entry */
} RtFork;

/* Lies in the `entries` of its RtMap. */
typedef struct {
    RtObject *root, *last_page; /* either may be null */
    uint32_t last_start;        /* the first number on the last page */
    uint32_t bits;              /* the root has room for numbers of this many bits */
    RtIndex index;
} RtTree;

/* Changes a table into a tree where it lies, for all that hold it. The entries keep their numbers. */
void rt_tree_from_table(RtMap *map);
/* Gives up a shared tree for a new version of it. */
RT_ALLOCATES RtMap *rt_tree_branch(RtMap *map);
/* Leaves the content as it is, so the tree may be shared, but makes the next rt_tree_append cheap. */
void rt_tree_make_room(RtMap *map);
/* Of a tree, a fork or a page. */
size_t rt_tree_size(const RtObject *part);

/* These answer for map.h. */
RT_SLOW_PATH RT_READS_ONLY int64_t rt_tree_next(const RtMap *map, int64_t from);
RT_SLOW_PATH RT_READS_ONLY char *rt_tree_entry(const RtMap *map, int64_t entry, int64_t size);
uint32_t rt_tree_hash(const RtMap *map, int64_t entry);

/* These change a unique tree. */
RT_SLOW_PATH char *rt_tree_entry_to_write(RtMap *map, int64_t entry, int64_t size);
void rt_tree_append(RtMap *map, uint32_t hash);
/* The caller has released the entry's references. */
void rt_tree_remove(RtMap *map, int64_t entry);

RT_INLINE RtTree *rt_tree_of(const RtMap *map) {
    return (RtTree *)map->entries;
}

RT_INLINE size_t rt_page_size(const RtLayout *layout) {
    return sizeof(RtPage) + (size_t)RT_PAGE_ENTRIES * layout->size;
}

/* A bit for each entry that the page has. */
RT_INLINE unsigned rt_page_slots(const RtPage *page) {
    _Static_assert(sizeof page->hashes == sizeof(uint32_t[RT_BUCKET_SLOTS]),
                   "they are compared as a bucket's are");
    return rt_hashes_equal_to(page->hashes, 0) ^ ((1 << RT_PAGE_ENTRIES) - 1);
}

/* Of any object with a Map's layout id: a table's capacity, or one of the forms above. */
RT_INLINE int64_t rt_map_form(const RtObject *object) {
    return *(const int64_t *)(object + 1);
}

#endif
