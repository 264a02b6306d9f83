/* How a function's loops lie inside one another. A loop is the blocks that its header dominates and that lead
 * back to it. */
#ifndef MIR_PASSES_NESTING_H
#define MIR_PASSES_NESTING_H

#include "mir/graph.h"

/* By block id, the header of the innermost loop around it, other than its own. NULL outside any loop. */
const MirBlock **mir_enclosing_loops(const MirGraph *graph);

#endif
