/* Cleanup blocks: what a panic releases on its way out of a function.
 *
 * Each block releases one variable and goes on to the next, so places that own nearly the same share most of
 * their chain, and finding it takes time only in what changed since the last place.
 */
#ifndef MIR_PASSES_CLEANUP_H
#define MIR_PASSES_CLEANUP_H

#include "mir/graph.h"

typedef struct Cleanup Cleanup;
typedef struct CleanupChain CleanupChain;

Cleanup *cleanup_new(MirProgram *program, const MirGraph *graph);

/* Starts over at another place in the function, owning nothing yet. `near` is what cleanup_chain gave on the
 * way there: all that it releases must be acquired again. */
void cleanup_restart(Cleanup *cleanup, CleanupChain *near);
CleanupChain *cleanup_chain(const Cleanup *cleanup);

void cleanup_acquire(Cleanup *cleanup, MirValue *variable);
void cleanup_forget(Cleanup *cleanup, const MirValue *variable);
bool cleanup_owns(const Cleanup *cleanup, const MirValue *variable);

/* Releases all that is owned now, and unwinds. NULL if that is nothing. */
MirBlock *cleanup_block(Cleanup *cleanup);

#endif
