/* A function's control flow: the order of its blocks, their predecessors and their dominators.
 *
 * Unwind edges count like any other. Nothing here recurses, and time is close to linear.
 */
#ifndef MIR_GRAPH_H
#define MIR_GRAPH_H

#include "mir/mir.h"

typedef struct {
    MirBlocks successors;   /* one for each edge: unwind edges in order, then the terminator's arms */
    MirBlocks predecessors; /* one for each edge, in the order of their ids */
    MirBlock *dominator;    /* the immediate one; NULL for the entry */
    MirBlock *skip;         /* a dominator further up, so that any is reached in logarithmic time */
    uint32_t enter, leave;  /* the blocks that this one dominates are preorder[enter..leave) */
} MirNode;

/* Valid until an edge changes. */
typedef struct {
    Arena *scratch; /* freed with the graph, and there for its user's tables too */
    MirFunction *function;
    MirNode *nodes;     /* by block id */
    MirBlocks preorder; /* of the dominator tree; siblings are in the order of their ids */
} MirGraph;

/* Appends the targets of the block's edges. */
void mir_successors(Arena *arena, const MirBlock *block, MirBlocks *successors);

/* Drops the unreachable blocks, and numbers the rest in reverse postorder. An edge then goes to a higher id
 * unless it closes a loop. */
void mir_order_blocks(MirFunction *function);

/* Orders the function's blocks first. */
MirGraph *mir_graph_new(MirFunction *function);
void mir_graph_free(MirGraph *graph);
/* Replaces the graph after an edge has changed. */
void mir_graph_renew(MirGraph **graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MirGraph, mir_graph_free)

static inline MirBlocks mir_predecessors(const MirGraph *graph, const MirBlock *block) {
    return graph->nodes[block->id].predecessors;
}

static inline bool mir_blocks_include(MirBlocks blocks, const MirBlock *block) {
    EACH (i, blocks)
        if (blocks.items[i] == block) return true;
    return false;
}

/* A block dominates itself. */
static inline bool mir_dominates(const MirGraph *graph, const MirBlock *above, const MirBlock *below) {
    uint32_t entered = graph->nodes[below->id].enter;
    return graph->nodes[above->id].enter <= entered && entered < graph->nodes[above->id].leave;
}

static inline bool mir_is_loop_header(const MirGraph *graph, const MirBlock *block) {
    MirBlocks from = mir_predecessors(graph, block);
    return from.count > 0 && from.items[from.count - 1]->id >= block->id;
}

MirBlock *mir_common_dominator(const MirGraph *graph, MirBlock *a, const MirBlock *b);

#endif
