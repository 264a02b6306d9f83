/* A recursion that becomes a loop counts its depth, so that a runaway one still runs out of stack. */
#ifndef MIR_PASSES_DEPTH_H
#define MIR_PASSES_DEPTH_H

#include "mir/build.h"

/* Whether every call of the function by itself goes into a part of its data. */
bool mir_recursion_must_end(const MirFunction *function);
/* Makes the builder's function a loop, as mir_make_entry_a_loop does. `depth` becomes the header's new last
 * parameter, or NULL if the recursion must end. */
MirInstr *mir_open_recursion(MirBuilder *builder, MirValue **depth);
/* Emits the step to the next level, and the check of it. */
MirValue *mir_emit_deeper(MirBuilder *builder, MirValue *depth);

#endif
