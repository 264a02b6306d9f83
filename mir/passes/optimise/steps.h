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
void mir_drop_dead_code(const MirGraph *graph);
/* Brings the list of functions, and what may panic, up to date. Ends every pass. */
void mir_settle(MirProgram *program);

/* These may leave work for mir_tidy, which must come next if they gained. */
void mir_share_fields(MirFunction *function);
bool mir_share_and_fold(MirProgram *program, MirFunction *function);
bool mir_thread_jumps(MirProgram *program, MirFunction *function);
bool mir_promote_cells(MirProgram *program, MirFunction *function);
bool mir_unbox_params(MirProgram *program, MirFunction *function);
bool mir_loop_self_calls(MirProgram *program, MirFunction *function);

/* Repeats the steps above while they gain. */
void mir_simplify_function(MirProgram *program, MirFunction *function);
/* Inlines and simplifies while that gains. `uses` is NULL, or counts by function id the calls and closures.
 */
void mir_inline_into(MirProgram *program, MirFunction *function, uint32_t *uses);

/* The instructions that cost something. Stops counting once it is past the limit. */
uint32_t mir_function_size(const MirFunction *function, uint32_t limit);
void mir_become_call(MirInstr *apply, MirFunction *callee);
/* Makes the tail call or tail apply that ends the builder's block an ordinary one and a return. */
void mir_untail(MirBuilder *builder, MirInstr *call);

static inline bool mir_is_direct_call(const MirInstr *instr) {
    return instr->op == MIR_CALL || instr->op == MIR_TAIL_CALL;
}

static inline bool mir_is_apply(const MirInstr *instr) {
    return instr->op == MIR_APPLY || instr->op == MIR_TAIL_APPLY;
}

static inline MirBlock *mir_jump_target(const MirInstr *jump) {
    return jump->arms.items[0].target;
}

#endif
