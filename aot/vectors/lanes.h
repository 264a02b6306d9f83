/* Which loops can run several iterations at once, and how each of their values differs between those.
 *
 * A *batch* is a few iterations in a row, and each of them is a *lane* of the processor's vectors.
 */
#ifndef AOT_VECTORS_LANES_H
#define AOT_VECTORS_LANES_H

#include "aot/pieces.h"
#include "mir/passes/optimise/loops/innermost.h"

typedef enum {
    LANES_EQUAL, /* in all iterations. An update in place gives the same List, so that is equal too */
    LANES_COUNT, /* an int that grows by `step` in each iteration */
    LANES_VARY,
    LANES_SUM, /* a parameter of the header and what was added to it. Each lane keeps a sum of its own */
} LaneKind;

typedef struct {
    const MirBlock *header; /* of the loop that defines the value */
    LaneKind kind;
    int64_t step;
    const MirValue *origin; /* of an equal value, the first that it is a copy of; of a sum, the parameter */
} LaneShape;

typedef struct {
    MirLoop loop;         /* once it is found, only its header and its blocks are set */
    bool *is_on_spine;    /* in the order of the blocks */
    MirLoopBounds bounds; /* the first one's limit is known before the loop */
    int64_t direction;    /* 1 or -1: the step of every bound, and of every index that changes */
    MirValues inputs;  /* the header's parameters, and then the variables from outside that the loop uses */
    LaneShape *shapes; /* by variable id */
    bool checks_sums;  /* whether some sum may panic by overflow */
} VectorLoop;

/* By the id of its header, each such loop of the counted function that lies in one piece. Others are NULL. */
VectorLoop **lanes_find_loops(Arena *arena, const MirGraph *graph, const Partition *partition);

LaneShape lanes_shape(const VectorLoop *vector, const MirValue *value);

/* A lane that comes here is about to panic. */
static inline bool lanes_stop_at(const MirBlock *block) {
    return block->last->op == MIR_UNREACHABLE;
}

/* Whether it reads one word at a fixed position of its first argument. */
static inline bool lanes_reads_word(const MirInstr *instr) {
    return instr->op == MIR_FIELD || mir_is_prim(instr, PRIM_LIST_LEN) || mir_is_prim(instr, PRIM_STR_LEN);
}

#endif
