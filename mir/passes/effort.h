/* Which functions the optional passes work on. */
#ifndef MIR_PASSES_EFFORT_H
#define MIR_PASSES_EFFORT_H

#include "mir/mir.h"

/* Such a function, some 40,000 lines, outgrows the processor's caches, so each walk over it costs more for
 * each instruction. It is simplified once, and the passes that only tune code leave it alone. */
static inline bool mir_is_oversized(const MirFunction *function) {
    return function->variable_count > 100000;
}

#endif
