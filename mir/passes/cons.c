/* Tail recursion modulo cons. The function becomes a loop with more parameters: the result so far (`root`),
 * the field of it that is still to be filled (`hole`), and perhaps the depth (see depth.h). */
#include "mir/graph.h"
#include "mir/passes/budgets.h"
#include "mir/passes/call_graph.h"
#include "mir/passes/depth.h"
#include "mir/passes/passes.h"

/* `call` gives field `index` of `inner`, which is, or ends up inside, the function's result `outer`. */
typedef struct {
    MirBlock *block;
    MirInstr *call, *inner;
    uint32_t index;
    MirValue *outer;
} WrappedCall;

typedef struct {
    MirBuilder builder;
    MirBlock *header;
    MirValue *root, *hole, *depth;
} ConsLoop;

static bool returns_at_once(const MirInstr *end, const MirValue *value) {
    for (uint32_t jumps = 0; end->op == MIR_JUMP && jumps < CONS_JUMPS; jumps++) {
        const MirBlock *target = end->arms.items[0].target;
        const MirValue *passed = value;
        EACH (i, end->args)
            if (end->args.items[i] == passed) value = target->params.items[i];
        end = target->first;
    }
    return end->op == MIR_RETURN && end->args.items[0] == value;
}

static bool may_run_early(const MirInstr *instr) {
    if (instr->op == MIR_PRIM) return mir_prims[instr->prim].effect == MIR_EFFECT_PURE;
    return instr->op == MIR_NEW || instr->op == MIR_FIELD;
}

/* Follows the call's result through the `new`s that wrap it, and fails at any other use. `spine` holds the
 * result and each object around it so far. */
static bool wraps(WrappedCall *wrapped, MirInstr *instr, GHashTable *spine) {
    EACH (i, instr->args) {
        if (!g_hash_table_contains(spine, instr->args.items[i])) continue;
        if (instr->op != MIR_NEW || instr->args.items[i] != wrapped->outer) return false;
        if (!wrapped->inner) {
            wrapped->inner = instr;
            wrapped->index = i;
        }
        wrapped->outer = instr->results.items[0];
        g_hash_table_add(spine, wrapped->outer);
    }
    return true;
}

static bool find_wrapped_call(const MirFunction *function, MirBlock *block, WrappedCall *wrapped) {
    MirInstr *call = block->last->previous;
    while (call && may_run_early(call)) call = call->previous;
    if (!call || call->op != MIR_CALL || call->callee != function || call->unwind) return false;
    *wrapped = (WrappedCall){.block = block, .call = call, .outer = call->results.items[0]};
    g_autoptr(GHashTable) spine = g_hash_table_new(NULL, NULL);
    g_hash_table_add(spine, wrapped->outer);
    for (MirInstr *instr = call->next; instr != block->last; instr = instr->next)
        if (!wraps(wrapped, instr, spine)) return false;
    return wrapped->inner && returns_at_once(block->last, wrapped->outer);
}

static ConsLoop open_loop(MirProgram *program, MirFunction *function) {
    ConsLoop loop = {.builder = {.program = program, .function = function}};
    MirType *result = function->signature.results.items[0];
    MirInstr *start = mir_open_recursion(&loop.builder, &loop.depth);
    loop.header = start->arms.items[0].target;
    loop.root = mir_block_param(&loop.builder, loop.header, result);
    loop.hole = mir_block_param(&loop.builder, loop.header, program->hole_type);
    mir_values_append(program->arena, &start->args,
                      VALUES(mir_word(program, result, 0), mir_word(program, program->hole_type, 0)));
    return loop;
}

static MirValue *emit_link(ConsLoop *loop, MirValue *value) {
    MirInstr *link = mir_emit(&loop->builder, MIR_LINK, VALUES(loop->root, loop->hole, value));
    return mir_add_result(&loop->builder, link, loop->root->type);
}

static void emit_at(ConsLoop *loop, MirBlock *block, MirInstr *before, const MirSite *site) {
    loop->builder.block = block;
    loop->builder.before = before;
    loop->builder.site = site;
}

static void close_loop(ConsLoop *loop, WrappedCall wrapped) {
    MirBuilder *builder = &loop->builder;
    MirProgram *program = builder->program;
    wrapped.inner->args.items[wrapped.index] = mir_word(program, loop->root->type, 0);
    emit_at(loop, wrapped.block, wrapped.inner->next, wrapped.call->site);
    MirInstr *open = mir_emit(builder, MIR_OPEN, wrapped.inner->results);
    open->layout = wrapped.inner->layout;
    open->index = wrapped.index;
    MirValue *hole = mir_add_result(builder, open, program->hole_type);

    mir_remove(wrapped.block, wrapped.call);
    mir_remove(wrapped.block, wrapped.block->last);
    builder->before = NULL;
    MirValue *root = emit_link(loop, wrapped.outer);
    if (loop->depth) PUSH(program->arena, wrapped.call->args, mir_emit_deeper(builder, loop->depth));
    MirInstr *jump = mir_emit_jump(builder, loop->header, wrapped.call->args);
    mir_values_append(program->arena, &jump->args, VALUES(root, hole));
}

/* A tail call must stay one, and could not if its result had to be linked in. */
static bool is_eligible(const MirFunction *function) {
    MirTypes results = function->signature.results;
    if (results.count != 1 || results.items[0]->kind != MIR_DATA) return false;
    EACH_BLOCK (block, function)
        if (mir_callee_signature(block->last)) return false;
    return true;
}

/* A function that builds a tree from nothing would stay recursive, and have to count its depth as well. Its
 * plain calls are faster, once they are unrolled. */
static bool branches_without_data(const MirFunction *function, uint32_t wrapped_calls) {
    uint32_t calls = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) calls += instr->op == MIR_CALL && instr->callee == function;
    return calls > wrapped_calls && !mir_recursion_must_end(function);
}

static void rewrite(MirProgram *program, MirFunction *function, Arena *scratch) {
    VEC(WrappedCall) calls = {0};
    WrappedCall wrapped;
    EACH_BLOCK (block, function)
        if (find_wrapped_call(function, block, &wrapped)) PUSH(scratch, calls, wrapped);
    if (calls.count == 0 || branches_without_data(function, calls.count)) return;
    ConsLoop loop = open_loop(program, function);
    EACH (i, calls) close_loop(&loop, calls.items[i]);
    EACH_BLOCK (block, function) {
        MirInstr *end = block->last;
        if (end->op != MIR_RETURN) continue;
        emit_at(&loop, block, end, end->site);
        end->args.items[0] = emit_link(&loop, end->args.items[0]);
    }
    mir_order_blocks(function);
}

void mir_loop_constructor_recursion(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    EACH (i, program->functions) {
        MirFunction *function = program->functions.items[i];
        if (is_eligible(function) && !mir_may_be_caught(calls, function))
            rewrite(program, function, calls->arena);
    }
}
