/* Simplification: all that can be gained inside each function, without copying code from another.
 *
 * Gives:  constants folded, common subexpressions removed, known switches and applies resolved, jumps
 *         threaded, self tail calls as loops, and cells and objects that do not escape as plain values.
 *         An `apply` of a type that has only one function calls it. A function that nothing enters by a tail
 *         call makes no tail call itself.
 * Memory: a reference only replaces a read from something that held it until then (cse.c), or a step of an
 *         append that copied it (appends.c). A static is copied by its first update, which costs what making
 *         it did. A declared `borrow` that -O0 would override is forgotten before its reason can go.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/modes.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

/* Whether the instruction makes the function impure. A panic does not: if a call has returned once, an equal
 * call would return too. */
static bool acts(const MirFunction *function, const MirInstr *instr) {
    if (mir_is_direct_call(instr)) return instr->callee != function && !instr->callee->is_pure;
    return mir_effect_rules(mir_effect(instr)).is_impure && !mir_has_trait(instr, MIR_TRAIT_ONLY_STOPS);
}

static bool is_pure(const MirFunction *function) {
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (acts(function, instr)) return false;
    return true;
}

/* If the function of a `const` only stores constants, reads of those globals fold to the constants. One of
 * them is the flag that says that the `const` is evaluated, so the function is then never called. */
static void fix_constant_globals(const MirProgram *program, const MirFunction *function) {
    const MirBlock *entry = function->blocks.items[0];
    if (function == program->finish || function == program->main) return;
    EACH_INSTR (instr, entry)
        if (instr->op != MIR_RETURN &&
            (instr->op != MIR_SWAP_GLOBAL || instr->args.items[0]->kind == MIR_VARIABLE))
            return;
    EACH_INSTR (instr, entry)
        if (instr->op == MIR_SWAP_GLOBAL) instr->global->constant = instr->args.items[0];
}

/* A switch on `a <= b` becomes the opposite one on `b < a`, so that one comparison has one spelling. */
static void orient_test(MirBuilder *builder) {
    MirInstr *test = builder->before = builder->block->last;
    if (test->op != MIR_SWITCH || test->arms.count != 2) return;
    const MirInstr *compare = mir_made_by(test->args.items[0], MIR_PRIM);
    if (!compare || compare->prim != PRIM_INT_LE || compare != test->previous) return;
    MirBlock *holds = mir_arm_for(test, 1);
    MirBlock *fails = mir_arm_for(test, 0);
    if (holds == fails) return;
    builder->site = compare->site;
    test->args.items[0] =
        mir_emit_prim(builder, PRIM_INT_LT, VALUES(compare->args.items[1], compare->args.items[0]))
            ->results.items[0];
    test->arms.items[0] = (MirArm){0, holds};
    test->arms.items[1] = (MirArm){.target = fails};
}

void mir_simplify_function(MirProgram *program, MirFunction *function) {
    static MirStep *const steps[] = {mir_promote_cells,   mir_thread_jumps,      mir_unbox_params,
                                     mir_append_directly, mir_make_lists_static, mir_loop_self_calls};
    EACH_BLOCK (block, function)
        orient_test(&(MirBuilder){.program = program, .function = function, .block = block});
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    mir_tidy_graph(program, &graph, false);
    uint32_t rounds = function->blocks.count > SIMPLIFY_LONG_BLOCKS ? SIMPLIFY_LONG_ROUNDS : SIMPLIFY_ROUNDS;
    for (bool gained = true; gained && rounds > 0; rounds--) {
        gained = mir_cse_and_fold(program, graph);
        gained |= mir_tidy_graph(program, &graph, gained);
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) gained |= mir_take_step(program, &graph, steps[i]);
    }
    function->is_pure = is_pure(function);
    fix_constant_globals(program, function);
}

/* What is known of a closure type. */
typedef struct {
    MirFunction *function; /* any one of them */
    uint32_t function_count;
    bool is_tail_applied;
} Closures;

static void call_only_functions(MirProgram *program, Closures *types) {
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (!layout->function) continue;
        types[layout->type->id].function = layout->function;
        types[layout->type->id].function_count++;
    }
    EACH (i, program->functions) {
        EACH_BLOCK (block, program->functions.items[i]) {
            EACH_INSTR (instr, block) {
                if (!mir_is_apply(instr)) continue;
                Closures *closures = &types[instr->args.items[0]->type->id];
                if (closures->function_count == 1) mir_become_call(instr, closures->function);
                closures->is_tail_applied |= instr->op == MIR_TAIL_APPLY;
            }
        }
    }
}

static void untail_function(MirProgram *program, MirFunction *function) {
    EACH_BLOCK (block, function) {
        MirInstr *call = block->last;
        if (mir_is_tail_call(call))
            mir_untail(&(MirBuilder){.program = program, .function = function, .block = block}, call);
    }
}

/* Turns tail calls into plain calls in each function that is not itself tail-called. It can only be the start
 * of a chain of tail calls, so this costs one frame. In return it may lend its arguments, which a tail call
 * would have to hand over. */
static void untail_chain_starts(MirProgram *program, const Closures *types) {
    g_autofree bool *is_tail_called = g_new0(bool, program->functions.count);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function && types[layout->type->id].is_tail_applied)
            is_tail_called[layout->function->id] = true;
    }
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i])
            if (block->last->op == MIR_TAIL_CALL) is_tail_called[block->last->callee->id] = true;
    EACH (i, program->functions)
        if (!is_tail_called[i]) untail_function(program, program->functions.items[i]);
}

void mir_simplify(MirProgram *program) {
    g_autofree Closures *types = g_new0(Closures, program->types.count);
    mir_forget_overridden_borrows(program);
    call_only_functions(program, types);
    EACH (i, program->functions) mir_simplify_function(program, program->functions.items[i]);
    untail_chain_starts(program, types);
    mir_settle(program);
}
