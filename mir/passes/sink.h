/* Unpacking late. The token of a shared object is an allocation, wasted on a path that does not reuse it. */
#ifndef MIR_PASSES_SINK_H
#define MIR_PASSES_SINK_H

#include "mir/graph.h"

typedef struct {
    MirBlock *block;
    MirInstr *reuse;
} MirTokenUse;

typedef struct {
    MirBlock *block;
    MirInstr *unpack;
    VEC(MirTokenUse) uses;
} MirToken;

/* Moves the `unpack` into the branches that use its token, but past nothing that could tell that the object
 * is still there. */
void mir_sink_unpack(MirProgram *program, const MirGraph *graph, MirToken token);

#endif
