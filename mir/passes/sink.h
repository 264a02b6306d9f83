/* Unpacking late. If the object is shared, `unpack` allocates its token, which is wasted on a path without a
 * `reuse`. */
#ifndef MIR_PASSES_SINK_H
#define MIR_PASSES_SINK_H

#include "mir/graph.h"
#include "mir/passes/call_graph.h"

typedef struct {
    MirBlock *block;
    MirInstr *reuse;
} MirTokenUse;

typedef struct {
    MirBlock *block;
    MirInstr *unpack;
    VEC(MirTokenUse) uses;
} MirToken;

/* Moves the `unpack` into the branches that use its token. It stops before anything that could find a part of
 * the object shared, or that could allocate much, while the object is still alive. If a path from there still
 * has no `reuse`, the `unpack` becomes lazy. */
void mir_sink_unpack(MirProgram *program, const MirCallGraph *calls, const MirGraph *graph, MirToken token);

#endif
