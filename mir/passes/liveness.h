/* Liveness of the variables that can hold a count: references and tokens. */
#ifndef MIR_PASSES_LIVENESS_H
#define MIR_PASSES_LIVENESS_H

#include "mir/graph.h"
#include "mir/passes/id_set.h"

/* A pass walks one block at a time, and a clock tells how far it has come. Each instruction has two halves,
 * of one tick each. In the first it consumes arguments, and may panic. In the second it finishes with the
 * arguments that it borrows. */
typedef struct {
    const MirGraph *graph;
    const MirBlock **loops; /* as mir_enclosing_loops gives them */
    IdSpace space;
    MirValue **variables;              /* by id */
    const IdSet **live_in, **live_out; /* by block id: without its parameters, and past its terminator */
    const MirBlock *block;
    uint32_t *until; /* by variable id: the tick of its last use in this block */
    uint32_t now, end;
    Ids ids; /* these two are buffers */
    MirValues found;
} Liveness;

static inline bool mir_is_countable(const MirValue *value) {
    return value->kind == MIR_VARIABLE && mir_has_counts(value->type);
}

/* Whether its results are usable throughout the function, as a global is. */
static inline bool mir_gives_lasting(const MirInstr *instr) {
    return mir_ops[instr->op].result == RESULT_LASTING;
}

/* The object that a `field` or an `element` was read from, or a block parameter's lender. Else NULL. */
MirValue *mir_lender(const MirValue *value);
/* Whether the value is the ancestor, or lent by it through a chain of at most LENDER_STEPS. */
bool mir_descends_from(const MirValue *value, const MirValue *ancestor);
/* Whether the instruction takes a count from this argument. A parameter without a mode does. */
bool mir_consumes(const MirInstr *instr, uint32_t arg);

/* The result is in the graph's scratch arena. A variable costs nothing in a block that it only lives through.
 */
Liveness liveness_of(const MirGraph *graph);
/* Sets the clock to the start of the block. */
void liveness_enter(Liveness *liveness, const MirBlock *block);

/* Moves the clock past the first half of the next instruction. */
static inline void liveness_pass_consumed(Liveness *liveness) {
    liveness->now++;
}

/* Moves it past the second half. */
static inline void liveness_pass_borrowed(Liveness *liveness) {
    liveness->now++;
}

static inline void liveness_skip_instruction(Liveness *liveness) {
    liveness->now += 2;
}

/* Whether anything from now on needs the variable, which must be defined by now. */
bool is_live(const Liveness *liveness, const MirValue *variable);
/* Whether the value, or anything that it was read from, is live. */
bool is_held(const Liveness *liveness, const MirValue *value);
bool is_live_in(const Liveness *liveness, const MirBlock *block, const MirValue *variable);

/* The lists that the next two give are valid until either is called again. */
/* The variables that another arm of the block's terminator needs, but not this one. */
MirValues liveness_lost_on_arm(Liveness *liveness, const MirBlock *block, const MirBlock *arm);
/* The variables that a handler of the current block needs, but nothing after the block. */
MirValues liveness_kept_for(Liveness *liveness, const MirBlock *handler);

#endif
