/* Finding a small innermost loop, and the counters that say how often it runs. */
#ifndef MIR_PASSES_OPTIMISE_LOOPS_INNERMOST_H
#define MIR_PASSES_OPTIMISE_LOOPS_INNERMOST_H

#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/steps.h"

/* The spine of a loop is the blocks that every whole iteration runs. */
typedef struct {
    const MirGraph *graph;
    uint32_t *regions; /* by block id: the id of the header of the loop that it was found in */
    MirBlock *header;
    bool may_nest;     /* whether it may have another loop inside it */
    bool may_unwind;   /* whether an instruction may have an unwind edge that leaves the loop */
    MirBlocks blocks;  /* in order */
    MirBlocks latches; /* those that jump back to the header */
    MirBlock *spine_end;
    uint32_t size;
} MirLoop;

/* The members up to `may_unwind` are set. Fails on a loop that has more than `largest` instructions, or has
 * what those two forbid. Either way `regions` keeps the blocks until mir_forget_loop. */
bool mir_find_loop(MirLoop *loop, uint32_t largest);
void mir_forget_loop(const MirLoop *loop);

static inline bool mir_is_in_loop(const MirLoop *loop, const MirBlock *block) {
    return loop->regions[block->id] == loop->header->id;
}

static inline bool mir_is_on_spine(const MirLoop *loop, const MirBlock *block) {
    return mir_dominates(loop->graph, block, loop->spine_end);
}

/* What each iteration adds to this parameter of the header, or 0 if that is not one small constant. */
int64_t mir_counter_step(const MirLoop *loop, uint32_t position);

/* A test on the spine that ends the loop once a counter has reached a limit, or has passed it. */
typedef struct {
    MirInstr *test;
    MirBlock *stay, *exit;
    uint32_t position; /* of the counter */
    int64_t step;
    MirValue *limit;   /* it may vary */
    bool is_inclusive; /* the loop goes on at the limit itself */
} MirLoopBound;

typedef VEC(MirLoopBound) MirLoopBounds;

/* The loop's bounds, if its only other ways out are panics, whose blocks then join the loop. Else none. */
MirLoopBounds mir_find_bounds(MirLoop *loop);

/* Lets the cloner forget the copies of the loop's blocks and variables. */
void mir_forget_copies(MirCloner *cloner, const MirLoop *loop);

#endif
