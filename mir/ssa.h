/* Mutable locals become block parameters.
 *
 * Needs:  a function whose `read` and `write` instructions use locals numbered below `local_count`. A block
 *         that a switch or an unwind edge goes to has no other predecessor, and an instruction with an
 *         unwind edge is followed by its block's terminator.
 * Gives:  the same function without them, and without its unreachable blocks. A read that no write reaches
 *         gives zero. Some of the new parameters may be unused.
 */
#ifndef MIR_SSA_H
#define MIR_SSA_H

#include "mir/mir.h"

void mir_build_ssa(MirProgram *program, MirFunction *function, uint32_t local_count);

#endif
