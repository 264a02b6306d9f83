/* A path in the trie spells a key from its lowest bits: the hash, and then the entry's number, which parts
 * entries with equal hashes. So no recursion here is deeper than 64 / FORK_BITS. */
#include "runtime/map_index.h"

#include "runtime/heap.h"

#include <stdlib.h>

enum { FORK_BITS = 3, FORK_WAYS = 1 << FORK_BITS, HASH_BITS = 32, ALL_SLOTS = (1 << RT_BUCKET_SLOTS) - 1 };

typedef struct RtIndexNode {
    uint64_t count : 63, is_fork : 1;
    union {
        RtBucket bucket;
        struct RtIndexNode *children[FORK_WAYS];
    };
} IndexNode;

static uint64_t key_of(uint32_t hash, int64_t entry) {
    return (uint64_t)entry << HASH_BITS | hash;
}

static unsigned slots_with(const RtBucket *bucket, uint32_t hash) {
    return rt_hashes_equal_to(bucket->hashes, hash);
}

/* False if the bucket is full. */
static bool add_to_bucket(RtBucket *bucket, uint64_t key) {
    unsigned free_slots = slots_with(bucket, 0);
    if (!free_slots) return false;
    bucket->hashes[__builtin_ctz(free_slots)] = (uint32_t)key;
    bucket->entries[__builtin_ctz(free_slots)] = (uint32_t)(key >> HASH_BITS);
    return true;
}

/* False if the key is not there. */
static bool remove_from_bucket(RtBucket *bucket, uint64_t key) {
    for (unsigned slots = slots_with(bucket, (uint32_t)key); slots; slots &= slots - 1) {
        if (bucket->entries[__builtin_ctz(slots)] != key >> HASH_BITS) continue;
        bucket->hashes[__builtin_ctz(slots)] = 0;
        return true;
    }
    return false;
}

static IndexNode *obtain_index_node(void) {
    return RT_HEAP == RT_POOLED ? rt_take_cell(sizeof(IndexNode)) : rt_reallocate(NULL, sizeof(IndexNode));
}

static void release_index_node(IndexNode *node) {
    if (!node || --node->count) return;
    for (int i = 0; node->is_fork && i < FORK_WAYS; i++) release_index_node(node->children[i]);
    if (RT_HEAP == RT_POOLED)
        rt_return_cell(node, sizeof *node);
    else
        free(node);
}

/* The node at `link`, which no other version shares. A missing one starts as an empty bucket. */
static IndexNode *own_index_node(IndexNode **link) {
    IndexNode *old = *link;
    if (old && old->count == 1) return old;
    IndexNode *node = *link = obtain_index_node();
    *node = old ? *old : (IndexNode){0};
    node->count = 1;
    if (old) old->count--;
    for (int i = 0; node->is_fork && i < FORK_WAYS; i++)
        if (node->children[i]) node->children[i]->count++;
    return node;
}

static void insert_key(IndexNode **link, unsigned shift, uint64_t key);

static void insert_bucket(IndexNode **link, unsigned shift, RtBucket full) {
    for (int i = 0; i < RT_BUCKET_SLOTS; i++)
        insert_key(link, shift, key_of(full.hashes[i], full.entries[i]));
}

static void insert_key(IndexNode **link, unsigned shift, uint64_t key) {
    for (;; shift += FORK_BITS) {
        IndexNode *node = own_index_node(link);
        if (!node->is_fork) {
            if (add_to_bucket(&node->bucket, key)) return;
            RtBucket full = node->bucket;
            *node = (IndexNode){.count = 1, .is_fork = true, .children = {NULL}};
            insert_bucket(link, shift, full);
        }
        link = &node->children[(key >> shift) % FORK_WAYS];
    }
}

static bool is_empty_index_node(const IndexNode *node) {
    if (!node->is_fork) return slots_with(&node->bucket, 0) == ALL_SLOTS;
    for (int i = 0; i < FORK_WAYS; i++)
        if (node->children[i]) return false;
    return true;
}

static void remove_key(IndexNode **link, unsigned shift, uint64_t key) {
    IndexNode *node = own_index_node(link);
    if (node->is_fork)
        remove_key(&node->children[(key >> shift) % FORK_WAYS], shift + FORK_BITS, key);
    else
        remove_from_bucket(&node->bucket, key);
    if (!is_empty_index_node(node)) return;
    release_index_node(node);
    *link = NULL;
}

/* These two give the first entry with the hash once they have passed `*after`, which then becomes -1. */
static int64_t find_in_bucket(const RtBucket *bucket, uint32_t hash, int64_t *after) {
    for (unsigned slots = slots_with(bucket, hash); slots; slots &= slots - 1) {
        uint32_t entry = bucket->entries[__builtin_ctz(slots)];
        if (*after < 0) return entry;
        if (*after == entry) *after = -1;
    }
    return -1;
}

/* Below the forks that the hash decides, any child may hold it. */
static int64_t find_in_node(const IndexNode *node, unsigned shift, uint32_t hash, int64_t *after) {
    if (!node) return -1;
    if (!node->is_fork) return find_in_bucket(&node->bucket, hash, after);
    if (shift + FORK_BITS <= HASH_BITS)
        return find_in_node(node->children[(hash >> shift) % FORK_WAYS], shift + FORK_BITS, hash, after);
    int64_t found = -1;
    for (int i = 0; i < FORK_WAYS && found < 0; i++)
        found = find_in_node(node->children[i], shift, hash, after);
    return found;
}

RT_SLOW_PATH __attribute__((noinline)) int64_t rt_index_find_further(const RtIndex *index, uint32_t hash,
                                                                     int64_t after) {
    int64_t found = find_in_bucket(&index->newest, hash, &after);
    return found >= 0 ? found : find_in_node(index->root, 0, hash, &after);
}

/* The first candidate nearly always decides, so it is found without a call. */
RT_SLOW_PATH int64_t rt_index_find(const RtIndex *index, uint32_t hash) {
    int64_t after = -1;
    int64_t found = find_in_bucket(&index->newest, hash, &after);
    if (found >= 0) return found;
    const IndexNode *node = index->root;
    for (uint32_t rest = hash; node && node->is_fork; rest >>= FORK_BITS) {
        if (RT_UNLIKELY(rest < FORK_WAYS)) return rt_index_find_further(index, hash, -1);
        node = node->children[rest % FORK_WAYS];
    }
    return node ? find_in_bucket(&node->bucket, hash, &after) : -1;
}

void rt_index_make_room(RtIndex *index) {
    if (slots_with(&index->newest, 0)) return;
    insert_bucket(&index->root, 0, index->newest);
    index->newest = (RtBucket){0};
}

void rt_index_add(RtIndex *index, uint32_t hash, int64_t entry) {
    rt_index_make_room(index);
    add_to_bucket(&index->newest, key_of(hash, entry));
}

void rt_index_remove(RtIndex *index, uint32_t hash, int64_t entry) {
    if (!remove_from_bucket(&index->newest, key_of(hash, entry)))
        remove_key(&index->root, 0, key_of(hash, entry));
}

void rt_index_retain(const RtIndex *index) {
    if (index->root) index->root->count++;
}

void rt_index_release(const RtIndex *index) {
    release_index_node(index->root);
}
