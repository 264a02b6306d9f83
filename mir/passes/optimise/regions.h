/* Readying parts of a function to be copied within it.
 *
 * Once a region has a copy, its definitions no longer dominate their uses outside. So those values go through
 * locals, which mir_build_ssa turns into parameters when the copying is done.
 */
#ifndef MIR_PASSES_OPTIMISE_REGIONS_H
#define MIR_PASSES_OPTIMISE_REGIONS_H

#include "mir/mir.h"

/* `regions` has each block's region by its id, or 0 for none. The blocks must be in reverse postorder. Gives
 * the number of locals. */
uint32_t mir_isolate_regions(MirProgram *program, MirFunction *function, const uint32_t *regions);

#endif
