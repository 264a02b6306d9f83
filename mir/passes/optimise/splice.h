/* Replacing a call with the callee's body. */
#ifndef MIR_PASSES_OPTIMISE_SPLICE_H
#define MIR_PASSES_OPTIMISE_SPLICE_H

#include "mir/build.h"

/* The call is in the builder's block, which afterwards jumps to the copy. The copy's blocks are added to the
 * function in the order in which they run. Gives the block that holds what followed the call, which is added
 * before them; NULL after a tail call. A call with an unwind edge leaves work for mir_mend_shape. */
MirBlock *mir_splice_call(MirBuilder *builder, MirInstr *call);

#endif
