/* The optimiser: the passes that run before any retain or release exists.
 *
 * Each needs, and gives, MIR in the shape that lowering gives: a block that a switch or an unwind edge goes
 * to has no other predecessor, and a jump or `unreachable` follows an instruction with an unwind edge.
 * Each leaves only the functions that can run, callees first, with their blocks in reverse postorder and
 * their `may_panic` set. `prune` comes first, and takes any shape. None drops or reorders a call, an action
 * or a check that may fail, and none uses a value past the point where it could have been updated in place.
 */
#ifndef MIR_PASSES_OPTIMISE_OPTIMISE_H
#define MIR_PASSES_OPTIMISE_OPTIMISE_H

#include "mir/mir.h"

void mir_prune(MirProgram *program);
void mir_simplify(MirProgram *program);
void mir_inline_early(MirProgram *program);
void mir_specialise(MirProgram *program);
void mir_inline_late(MirProgram *program);
void mir_schedule(MirProgram *program);
void mir_improve_loops(MirProgram *program);
void mir_unroll_recursion(MirProgram *program);

#endif
