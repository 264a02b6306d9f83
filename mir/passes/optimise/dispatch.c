/* Dispatch: an `apply` in a recursion first tests for the closures whose functions are small leaves.
 *
 * Gives:  a direct call of each such function, for `inline-late` to inline.
 * Memory: the same calls run, with the same arguments.
 *
 *     r = apply f x    =>    switch f: constant -> r = call constant f x; else -> r = apply f x
 *
 * In a tree of closures, such as a compiled expression or a parser, about half of the nodes are leaves, and a
 * call costs more than their work. The closure type may also have to own an argument that they only read.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/call_graph.h"
#include "mir/passes/optimise/steps.h"

typedef VEC(MirLayout *) Leaves;

typedef struct {
    MirBuilder builder;
    const MirCallGraph *calls;
    Leaves *leaves; /* by the id of a closure type */
    uint32_t room;  /* how many more applies may be changed */
} Dispatcher;

static bool is_small_leaf(const MirFunction *function) {
    if (mir_function_size(function, INLINE_SMALL) > INLINE_SMALL) return false;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (mir_callee_signature(instr)) return false;
    return true;
}

/* Calls the leaf's function, or applies the closure if there is no leaf, and goes on to `after`. */
static void emit_call(MirBuilder *builder, const MirInstr *apply, const MirLayout *leaf, MirBlock *after) {
    MirInstr *call = mir_emit(builder, apply->op, apply->args);
    if (leaf) mir_become_call(call, leaf->function);
    EACH (i, apply->results) mir_add_result(builder, call, apply->results.items[i]->type);
    if (after) mir_emit_jump(builder, after, call->results);
}

/* Each leaf has a test of its own, which the fast interpreter runs faster than one wide switch. */
static void dispatch(MirBuilder *builder, MirBlock *block, MirInstr *apply, Leaves leaves) {
    MirBlock *after = mir_is_terminator(apply->op) ? NULL : mir_block_new(builder);
    if (after) mir_move_tail(block, apply->next, after);
    EACH (i, apply->results)
        apply->results.items[i]->forward = mir_block_param(builder, after, apply->results.items[i]->type);
    mir_remove(block, apply);
    builder->block = block;
    builder->site = apply->site;
    EACH (i, leaves) {
        MirInstr *test = mir_emit(builder, MIR_SWITCH, VALUES(apply->args.items[0]));
        builder->block = mir_block_new(builder);
        mir_add_arm(builder, test, leaves.items[i]->id, builder->block);
        emit_call(builder, apply, leaves.items[i], after);
        builder->block = mir_block_new(builder);
        mir_add_arm(builder, test, 0, builder->block);
    }
    emit_call(builder, apply, NULL, after);
}

static void dispatch_in(Dispatcher *dispatcher, MirFunction *function) {
    uint32_t room = dispatcher->room;
    dispatcher->builder.function = function;
    EACH_BLOCK (block, function) {
        EACH_INSTR_BACKWARD (instr, block) {
            if (!mir_is_apply(instr) || instr->unwind || !mir_may_recurse(dispatcher->calls, function, instr))
                continue;
            Leaves leaves = dispatcher->leaves[instr->args.items[0]->type->id];
            if (leaves.count == 0 || leaves.count > DISPATCH_LEAVES || dispatcher->room == 0) continue;
            dispatch(&dispatcher->builder, block, instr, leaves);
            dispatcher->room--;
        }
    }
    if (dispatcher->room < room) mir_tidy(dispatcher->builder.program, function);
}

void mir_dispatch_to_leaves(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    Dispatcher dispatcher = {
        {.program = program}, calls, NEW_ARRAY(calls->arena, Leaves, program->types.count), DISPATCH_APPLIES};
    EACH (i, program->layouts) {
        MirLayout *layout = program->layouts.items[i];
        if (layout->function && is_small_leaf(layout->function))
            PUSH(calls->arena, dispatcher.leaves[layout->type->id], layout);
    }
    EACH (i, program->functions)
        if (!mir_is_oversized(program->functions.items[i]))
            dispatch_in(&dispatcher, program->functions.items[i]);
    if (dispatcher.room < DISPATCH_APPLIES) mir_settle(program);
}
