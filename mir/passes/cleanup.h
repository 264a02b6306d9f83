/* Cleanup blocks, which release what a function owns when a panic or an early exit leaves it.
 *
 * Each block releases one variable and jumps to the next, so the blocks form chains. Two exits that own
 * nearly the same variables use mostly the same chain, and finding an exit's chain takes time only for
 * what has changed since the previous exit.
 */
#ifndef MIR_PASSES_CLEANUP_H
#define MIR_PASSES_CLEANUP_H

#include "mir/graph.h"
#include "mir/passes/trail.h"

typedef struct Cleanup Cleanup;

/* Nothing is owned at first. Every change is logged on the trail, so that the caller can undo it. */
Cleanup *cleanup_new(MirProgram *program, const MirGraph *graph, Trail *trail);

void cleanup_acquire(Cleanup *cleanup, MirValue *variable);
void cleanup_forget(Cleanup *cleanup, const MirValue *variable);
bool cleanup_owns(const Cleanup *cleanup, const MirValue *variable);
/* All that is owned now. The list is valid until the next call. */
MirValues cleanup_owned(Cleanup *cleanup);

/* Puts every owned variable into the chain. Call it before a branch, so that all arms extend one chain. */
void cleanup_settle(Cleanup *cleanup);
/* Releases all that is owned now, and unwinds. NULL if that is nothing. */
MirBlock *cleanup_block(Cleanup *cleanup);
/* Releases the variables in order, and passes its parameters on to the target. */
MirBlock *cleanup_before(Cleanup *cleanup, MirValues variables, MirBlock *target);
/* Releases all that is owned now, and returns its parameters. */
MirBlock *cleanup_returning(Cleanup *cleanup);

#endif
