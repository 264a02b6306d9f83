/* The steps that the optimiser's passes are made of. Each works on one function, and says if it gained. */
#ifndef MIR_PASSES_OPTIMISE_STEPS_H
#define MIR_PASSES_OPTIMISE_STEPS_H

#include "mir/build.h"
#include "mir/forward.h"
#include "mir/graph.h"
#include "mir/passes/optimise/optimise.h"

/* Drops idle handlers, needless parameters, dead code and needless jumps. Numbers blocks and variables
 * afresh, and resolves every `forward`. */
bool mir_tidy(MirProgram *program, MirFunction *function);
bool mir_forward_trivial_params(const MirGraph *graph);
void mir_drop_dead_code(const MirGraph *graph);
/* Brings the list of functions, and what may panic, up to date. Ends every pass. */
void mir_settle(MirProgram *program);

/* These may leave work for mir_tidy, which must come next if they gained. */
void mir_share_fields(MirFunction *function);
bool mir_share_and_fold(MirProgram *program, MirFunction *function);
bool mir_thread_jumps(MirProgram *program, MirFunction *function);
bool mir_promote_cells(MirProgram *program, MirFunction *function);
bool mir_unbox_params(MirProgram *program, MirFunction *function);
bool mir_append_directly(MirProgram *program, MirFunction *function);
bool mir_peel_loops(MirProgram *program, MirFunction *function);
bool mir_drop_sure_checks(MirFunction *function);
bool mir_loop_self_calls(MirProgram *program, MirFunction *function);

/* Moves instructions, and keeps the graph valid. */
void mir_vacate_slots(const MirGraph *graph);

/* Repeats the steps that only shrink or straighten code, while they gain. Sets `is_pure`. */
void mir_simplify_function(MirProgram *program, MirFunction *function);
/* Inlines and simplifies while that gains. */
void mir_inline_into(MirProgram *program, MirFunction *function);

/* A table, in the graph's arena, for mir_length_source: the earliest List that is sure to be as long. */
MirValue **mir_length_sources(const MirGraph *graph);
MirValue *mir_length_source(MirValue **sources, MirValue *list);

/* Whether running it again with the same arguments would do nothing but give the same results. */
bool mir_is_repeatable(const MirInstr *instr);
/* What the value is once the jump is taken: its argument, if it is a parameter of the target. */
MirValue *mir_after_jump(const MirInstr *jump, MirValue *value);
bool mir_has_loop(const MirFunction *function);
/* The instructions that cost something. Stops counting once it is past the limit. */
uint32_t mir_function_size(const MirFunction *function, uint32_t limit);
void mir_become_call(MirInstr *apply, MirFunction *callee);
/* Makes the tail call or tail apply that ends the builder's block an ordinary one and a return. */
void mir_untail(MirBuilder *builder, MirInstr *call);

static inline bool mir_is_direct_call(const MirInstr *instr) {
    return instr->op == MIR_CALL || instr->op == MIR_TAIL_CALL;
}

static inline bool mir_is_prim(const MirInstr *instr, MirPrim prim) {
    return instr->op == MIR_PRIM && instr->prim == prim;
}

static inline bool mir_is_apply(const MirInstr *instr) {
    return instr->op == MIR_APPLY || instr->op == MIR_TAIL_APPLY;
}

static inline MirBlock *mir_jump_target(const MirInstr *jump) {
    return jump->arms.items[0].target;
}

#endif
