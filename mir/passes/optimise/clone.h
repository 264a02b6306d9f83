/* Copying code, within a function or from one into another. */
#ifndef MIR_PASSES_OPTIMISE_CLONE_H
#define MIR_PASSES_OPTIMISE_CLONE_H

#include "mir/build.h"

/* The tables go by the source's ids. NULL leaves a variable or a target as it is. */
typedef struct {
    MirBuilder *builder; /* where the copies go */
    MirValue **values;
    MirBlock **blocks;
} MirCloner;

MirCloner mir_cloner(Arena *scratch, MirBuilder *builder, const MirFunction *source);
/* Appends a copy with results of its own. */
void mir_clone_instr(MirCloner *cloner, const MirInstr *instr);
/* Call the first on every block, which copies its parameters. Then call the second on each in order, which
 * copies its code and gives the copy. */
void mir_clone_start(MirCloner *cloner, const MirBlock *block);
MirBlock *mir_clone_code(MirCloner *cloner, const MirBlock *block);

/* Copies a tidy function's blocks to the end of the builder's function, with the arguments instead of its
 * parameters. Gives the copy of its entry. */
MirBlock *mir_clone_body(MirBuilder *builder, const MirFunction *source, MirValues args);

/* A new block that only jumps to the target, which has no parameters. */
MirBlock *mir_edge_to(const MirBuilder *builder, MirBlock *target);

#endif
