/* Early exits in which releasing can wait. */
#ifndef MIR_PASSES_EXITS_H
#define MIR_PASSES_EXITS_H

#include "mir/graph.h"
#include "mir/passes/call_graph.h"

/* Whether the blocks that this one dominates are few, do not recurse, are left only by returns and jumps, and
 * update only what they have made themselves. Keeping other variables alive through them then causes no copy,
 * holds no dead values at each level of a recursion, and delays no closing that they could notice. */
bool mir_is_plain_exit(const MirProgram *program, const MirCallGraph *calls, const MirGraph *graph,
                       const MirBlock *first);

#endif
