/* The optimiser: the passes that run before any retain or release exists.
 *
 * `prune` takes any code, and gives it the shape that the others need and keep:
 * - A block that a switch or an unwind edge goes to has no other predecessor.
 * - An instruction with an unwind edge is followed by a jump or by `unreachable`.
 * - Only functions that can run are left, callees first, each with its `may_panic` set and its blocks in
 *   reverse postorder.
 *
 * No pass drops or reorders a call, an action or a check that may fail.
 *
 * Memory: no pass makes an object live longer, or allocates more often, than the code that it replaces. So a
 * value is never used after the point where it could have been freed or updated in place. Each pass's file
 * says how it keeps to that.
 */
#ifndef MIR_PASSES_OPTIMISE_OPTIMISE_H
#define MIR_PASSES_OPTIMISE_OPTIMISE_H

#include "mir/mir.h"

void mir_prune(MirProgram *program);
void mir_simplify(MirProgram *program);
void mir_inline_early(MirProgram *program);
void mir_specialise(MirProgram *program);
void mir_dispatch_to_leaves(MirProgram *program);
void mir_inline_late(MirProgram *program);
void mir_build_texts_onto(MirProgram *program);
void mir_schedule(MirProgram *program);
void mir_improve_loops(MirProgram *program);
void mir_unroll_recursion(MirProgram *program);

#endif
