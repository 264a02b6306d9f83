/* Where each variable of a function is live.
 *
 * Positions count through the blocks in order: one for a block's parameters, then one for each instruction.
 * An edge uses whatever is live in its target.
 */
#ifndef INTERP_FAST_LIVENESS_H
#define INTERP_FAST_LIVENESS_H

#include "mir/mir.h"

typedef struct UsePoint UsePoint;
struct UsePoint {
    const MirBlock *block;
    const MirInstr *instr;
    uint32_t position;
    const UsePoint *more;
};

typedef struct {
    uint32_t variable;
    uint32_t until; /* its last use in this block */
} Life;

typedef struct {
    uint32_t position;
    const UsePoint *edges; /* that come here */
    VEC(Life) entering;
} BlockLife;

typedef struct {
    const MirBlock *block; /* that defines it */
    const UsePoint *uses;
    uint32_t until; /* its last use in that block, or 0 */
    bool unknown;   /* following it took too long, so it must be taken as live everywhere */
} VariableLife;

typedef struct {
    BlockLife *blocks;
    VariableLife *variables;
} LiveRanges;

/* Takes linear time. Arguments that the instruction's node never reads are no uses. */
LiveRanges liveness_find(Arena *arena, const MirFunction *function);

#endif
