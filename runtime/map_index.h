/* The index of a Map in tree form: which entries have a hash. Versions of the Map share its nodes.
 *
 * It is a trie over the bits of the hashes, whose leaves are buckets. The newest entries wait in a bucket
 * outside the trie, so that most new versions copy no node.
 *
 * The trie's shape depends on the hash seed, which no counter may. So its nodes are not objects: they have
 * counts of their own, and the counters do not see them.
 */
#ifndef RUNTIME_MAP_INDEX_H
#define RUNTIME_MAP_INDEX_H

#include "runtime/options.h"

enum { RT_BUCKET_SLOTS = 8 };

typedef struct {
    uint32_t hashes[RT_BUCKET_SLOTS]; /* 0 in a free slot */
    uint32_t entries[RT_BUCKET_SLOTS];
} RtBucket;

/* All zeros is an empty index. */
typedef struct {
    struct RtIndexNode *root;
    RtBucket newest;
} RtIndex;

/* The entries with this hash, whose top bit is set, in some order: the first, and the one that follows
 * `after`; then -1. */
RT_SLOW_PATH RT_READS_ONLY int64_t rt_index_find(const RtIndex *index, uint32_t hash);
RT_SLOW_PATH RT_READS_ONLY int64_t rt_index_find_further(const RtIndex *index, uint32_t hash, int64_t after);
/* Leaves the content as it is, but makes the next rt_index_add cheap. */
void rt_index_make_room(RtIndex *index);
/* The number is not in the index yet. */
void rt_index_add(RtIndex *index, uint32_t hash, int64_t entry);
void rt_index_remove(RtIndex *index, uint32_t hash, int64_t entry);
/* A copy of an RtIndex is retained, and each is released. */
void rt_index_retain(const RtIndex *index);
void rt_index_release(const RtIndex *index);

/* A bit for each of RT_BUCKET_SLOTS hashes that is this one. */
RT_INLINE unsigned rt_hashes_equal_to(const uint32_t *first, uint32_t hash) {
    typedef uint32_t Hashes __attribute__((ext_vector_type(RT_BUCKET_SLOTS)));
    typedef bool Matches __attribute__((ext_vector_type(RT_BUCKET_SLOTS)));
    Hashes hashes;
    __builtin_memcpy(&hashes, first, sizeof hashes);
    Matches matches = __builtin_convertvector(hashes == hash, Matches);
    uint8_t slots = 0;
    __builtin_memcpy(&slots, &matches, sizeof slots);
    return slots;
}

#endif
