/* The steps that the optimiser's passes are made of. Each works on one function. A step that gives a bool
 * says whether it changed anything. */
#ifndef MIR_PASSES_OPTIMISE_STEPS_H
#define MIR_PASSES_OPTIMISE_STEPS_H

#include "mir/build.h"
#include "mir/forward.h"
#include "mir/graph.h"
#include "mir/passes/optimise/optimise.h"

/* Gives the function the shape that optimise.h describes. */
void mir_mend_shape(MirProgram *program, MirFunction *function);

/* Drops handlers that nothing can reach, needless parameters, dead code and needless jumps. Numbers blocks
 * and variables afresh, and resolves every `forward`. The second form also keeps the caller's graph up to
 * date; `is_stale` says that an edge has changed since the graph was made. */
void mir_tidy(MirProgram *program, MirFunction *function);
bool mir_tidy_graph(MirProgram *program, MirGraph **graph, bool is_stale);
bool mir_forward_trivial_params(const MirGraph *graph);
void mir_drop_dead_code(const MirGraph *graph);
/* Brings the list of functions, and what may panic, up to date. Ends a pass that changed calls or checks. */
void mir_settle(MirProgram *program);

/* A step needs a tidy function. If it changes the function, that needs tidying and a new graph. */
typedef bool MirStep(MirProgram *program, const MirGraph *graph);
MirStep mir_thread_jumps, mir_promote_cells, mir_unbox_params, mir_append_directly, mir_loop_self_calls;
MirStep mir_make_lists_static, mir_overwrite_lists, mir_drop_walked_lists, mir_flatten_loops,
    mir_drop_sure_checks, mir_peel_special_starts;
/* Runs the step, and tidies after it. */
bool mir_take_step(MirProgram *program, MirGraph **graph, MirStep *step);

/* These two are steps as well. The first gives the headers of the loops that it made, which the second
 * spares. */
MirBlocks mir_version_loops(MirProgram *program, const MirGraph *graph);
bool mir_peel_loops(MirProgram *program, const MirGraph *graph, MirBlocks spared);

/* Common subexpression elimination: of `field`s alone, or of everything and with folding. The function always
 * needs tidying afterwards. The second says whether it removed an edge. */
void mir_cse_fields(const MirGraph *graph);
bool mir_cse_and_fold(MirProgram *program, const MirGraph *graph);

/* Tidies, and repeats the steps that only shrink or straighten code until none applies. Sets `is_pure`. */
void mir_simplify_function(MirProgram *program, MirFunction *function);
/* Inlines and simplifies until nothing changes. */
void mir_inline_into(MirProgram *program, MirFunction *function);

/* A table, in the graph's arena, for mir_length_source: the earliest List that is sure to be as long. */
MirValue **mir_length_sources(const MirGraph *graph);
MirValue *mir_length_source(MirValue **sources, MirValue *list);

/* With its index and its arguments, this tells instructions of one operation apart. */
uint64_t mir_subject_of(const MirInstr *instr);
/* The block below which the results exist, or NULL. A handler does not have those of its instruction. */
MirBlock *mir_scope_of(const MirGraph *graph, MirBlock *block, const MirInstr *instr);
/* Whether running it again with the same arguments would do nothing but give the same results. */
bool mir_is_repeatable(const MirInstr *instr);
/* What the value is once the jump is taken: its argument, if it is a parameter of the target. */
MirValue *mir_after_jump(const MirInstr *jump, MirValue *value);
/* By variable id. The caller frees it. */
uint32_t *mir_count_uses(const MirFunction *function);
bool mir_has_loop(const MirFunction *function);
/* The instructions that cost something. Stops counting once it is past the limit. */
uint32_t mir_function_size(const MirFunction *function, uint32_t limit);
void mir_become_call(MirInstr *apply, MirFunction *callee);
/* Makes the tail call or tail apply that ends the builder's block an ordinary one and a return. */
void mir_untail(MirBuilder *builder, MirInstr *call);

static inline bool mir_is_call_of(const MirInstr *instr, const MirFunction *function) {
    return mir_is_direct_call(instr) && instr->callee == function;
}

#endif
