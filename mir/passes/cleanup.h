/* Cleanup blocks: what a panic releases on its way out of a function, and what a crowded exit does.
 *
 * Each block releases one variable and goes on to the next, so places that own nearly the same share most of
 * their chain, and finding it takes time only in what changed since the last place.
 */
#ifndef MIR_PASSES_CLEANUP_H
#define MIR_PASSES_CLEANUP_H

#include "mir/graph.h"
#include "mir/passes/trail.h"

typedef struct Cleanup Cleanup;

/* Owns nothing yet. Every change to what it owns goes on the trail. */
Cleanup *cleanup_new(MirProgram *program, const MirGraph *graph, Trail *trail);

void cleanup_acquire(Cleanup *cleanup, MirValue *variable);
void cleanup_forget(Cleanup *cleanup, const MirValue *variable);
bool cleanup_owns(const Cleanup *cleanup, const MirValue *variable);
/* Lasts until the next call. */
MirValues cleanup_owned(Cleanup *cleanup);

/* Call this before a branch, so that its arms start from one chain. */
void cleanup_settle(Cleanup *cleanup);
/* Releases all that is owned now, and unwinds. NULL if that is nothing. */
MirBlock *cleanup_block(Cleanup *cleanup);
/* Releases the variables in order, and passes its parameters on to the target. */
MirBlock *cleanup_before(Cleanup *cleanup, MirValues variables, MirBlock *target);
/* A target that returns its parameters. */
MirBlock *cleanup_returning(Cleanup *cleanup);

#endif
