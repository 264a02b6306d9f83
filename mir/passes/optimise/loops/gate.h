/* The gate between a loop and its fast copy: the code that proves how many iterations need no checks.
 *
 * It runs after a whole iteration of the checked loop, so it can use all that the spine has computed. A
 * linear value passed its checks in that iteration. If it will pass them in the last one too, it does in
 * between.
 */
#ifndef MIR_PASSES_OPTIMISE_LOOPS_GATE_H
#define MIR_PASSES_OPTIMISE_LOOPS_GATE_H

#include "mir/passes/optimise/loops/motion.h"

typedef struct {
    MirBuilder passed; /* the end of the block that is reached if every test holds */
    MirValues next;    /* the parameters of the next iteration */
    MirValue *count;   /* how many iterations are proved: at least one */
    MirValue *end;     /* what the first bound's counter is after them */
} Gate;

/* Makes the loop's latches go to a new gate, which goes back to the header if a test fails. `finals` is a
 * table by variable id, for the gate's own use. */
Gate gate_new(MirBuilder builder, const Motions *motions, MirLoopBounds bounds, MirValue **finals);

/* Whether the gate makes sure that this instruction of the spine cannot panic. */
bool gate_proves(const Motions *motions, const MirInstr *instr);

/* The operation that gives the same as `int_add`, `int_sub` or `int_mul` where that does not overflow. */
MirPrim unchecked_prim(MirPrim prim);

static inline MirValue *emit_binary(MirBuilder *builder, MirPrim prim, MirValue *a, MirValue *b) {
    return mir_emit_prim(builder, prim, VALUES(a, b))->results.items[0];
}

#endif
