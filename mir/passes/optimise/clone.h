/* Copying code, within a function or from one into another. */
#ifndef MIR_PASSES_OPTIMISE_CLONE_H
#define MIR_PASSES_OPTIMISE_CLONE_H

#include "mir/build.h"

typedef struct {
    MirBuilder *builder; /* where the copies go */
    MirValue **values;   /* by the source's variable ids; NULL leaves a variable as it is */
} MirCloner;

/* Appends a copy with results of its own. Its arms and its unwind edge still go where the original's do. */
MirInstr *mir_clone_instr(MirCloner *cloner, const MirInstr *instr);

/* Copies a tidy function's blocks to the end of the builder's function, with the arguments in place of its
 * parameters. Gives the copy of its entry. */
MirBlock *mir_clone_body(MirBuilder *builder, const MirFunction *source, MirValues args);

/* A new block that only jumps to the target, which has no parameters. */
MirBlock *mir_edge_to(const MirBuilder *builder, MirBlock *target);

#endif
