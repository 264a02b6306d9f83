/* Liveness of the variables that can hold a count: references and tokens. */
#ifndef MIR_PASSES_LIVENESS_H
#define MIR_PASSES_LIVENESS_H

#include "mir/graph.h"
#include "mir/passes/id_set.h"

/* A pass walks one block at a time, and a clock tells how far it is. Each instruction takes two ticks: on
 * the first it consumes arguments and may panic, and on the second it is done with those that it borrows. */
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

static inline bool mir_is_counted(const MirValue *value) {
    return value->kind == MIR_VARIABLE && value->type->kind >= MIR_TOKEN;
}

/* The object that a `field` or an `element` was read from, or a block parameter's lender. Else NULL. */
MirValue *mir_lender(const MirValue *value);
/* How far a search for an optimisation follows a chain of lenders. Giving up is always sound. */
enum { MIR_MAX_LENDERS = 32 };
/* Whether the value is the ancestor, or lent by it through a chain no longer than that. */
bool mir_descends_from(const MirValue *value, const MirValue *ancestor);
/* Whether the instruction takes a count from this argument. A parameter without a mode does. */
bool mir_consumes(const MirInstr *instr, uint32_t arg);

/* Lives in the graph's scratch arena. Variables that merely live through a block cost nothing there. */
Liveness liveness_of(const MirGraph *graph);
/* Sets the clock to the start of the block. */
void liveness_enter(Liveness *liveness, const MirBlock *block);

static inline void liveness_tick(Liveness *liveness) {
    liveness->now++;
}

/* As if the terminator borrowed it. */
void liveness_keep_to_end(Liveness *liveness, const MirValue *variable);

/* Whether anything from now on needs the variable, which must be defined by now. */
bool is_live(const Liveness *liveness, const MirValue *variable);
bool is_live_in(const Liveness *liveness, const MirBlock *block, const MirValue *variable);

/* What these two give lasts until the next call of either. */
/* The variables that another arm of the block's terminator needs, but not this one. */
MirValues liveness_lost_on_arm(Liveness *liveness, const MirBlock *block, const MirBlock *arm);
/* The variables that a handler of the current block needs, but nothing after the block. */
MirValues liveness_kept_for(Liveness *liveness, const MirBlock *handler);

#endif
