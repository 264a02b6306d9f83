/* The dominators of a graph whose nodes are numbered from 1, with node 1 as its root. */
#ifndef MIR_VERIFY_DOMINATORS_H
#define MIR_VERIFY_DOMINATORS_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    uint32_t from, to;
} FlowEdge;

typedef VEC(FlowEdge) FlowEdges;

/* The nodes that one node dominates, as a range of a preorder. Empty if the root cannot reach the node. */
typedef struct {
    uint32_t start, size;
} Dominion;

/* Gives one for each node. Does not recurse, and takes O(edges * log nodes) on any graph. */
Dominion *find_dominions(Arena *arena, uint32_t last_node, FlowEdges edges);

static inline bool dominion_holds(Dominion outer, Dominion inner) {
    return inner.start - outer.start < outer.size;
}

#endif
