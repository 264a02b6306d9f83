/* Clears up after the other steps, so that they may leave empty blocks, copies and dead code behind. */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

static bool drop_idle_handlers(MirFunction *function) {
    bool dropped = false;
    EACH_BLOCK (block, function) {
        MirInstr *guarded = block->last->previous;
        if (!guarded || !guarded->unwind || mir_may_panic(guarded)) continue;
        guarded->unwind = NULL;
        dropped = true;
    }
    return dropped;
}

/* The one value, other than itself, that the parameter is passed. NULL if there are several. */
static MirValue *only_argument(MirBlocks from, const MirValue *param, uint32_t position) {
    MirValue *only = NULL;
    EACH (i, from) {
        MirValue *value = mir_resolve(from.items[i]->last->args.items[position]);
        if (value == param) continue;
        if (only && !mir_same_value(only, value)) return NULL;
        only = value;
    }
    return only;
}

static bool forward_params(const MirGraph *graph, const MirBlock *block) {
    bool forwarded = false;
    EACH (i, block->params) {
        MirValue *param = block->params.items[i];
        if (param->forward) continue;
        param->forward = only_argument(mir_predecessors(graph, block), param, i);
        forwarded |= param->forward != NULL;
    }
    return forwarded;
}

/* Sweeps alternate in direction: a chain of joins resolves forwards, and a nest of loops backwards. */
bool mir_forward_trivial_params(const MirGraph *graph) {
    MirBlocks blocks = graph->function->blocks;
    for (uint32_t sweep = 0;; sweep++) {
        bool forwarded = false;
        EACH (i, blocks)
            forwarded |= forward_params(graph, blocks.items[sweep % 2 ? blocks.count - 1 - i : i]);
        if (!forwarded) return sweep > 0;
    }
}

/* A block that is merged into another is left without instructions. */
static bool merge_successors(const MirGraph *graph, MirBlock *block) {
    const MirInstr *ending = block->last;
    while (block->last->op == MIR_JUMP) {
        MirInstr *jump = block->last;
        MirBlock *next = mir_jump_target(jump);
        if (mir_predecessors(graph, next).count > 1 || (jump->previous && jump->previous->unwind)) break;
        mir_remove(block, jump);
        mir_move_tail(next, next->first, block);
    }
    return block->last != ending;
}

/* Whether jumps to the block can go straight to its target. No other block may use its parameters. */
static bool only_passes_on(const MirGraph *graph, const MirBlock *block) {
    const MirNode *node = &graph->nodes[block->id];
    return block->first->op == MIR_JUMP && block->first->args.count <= BYPASS_ARGS &&
           !mir_is_loop_header(graph, block) && (block->params.count == 0 || node->leave == node->enter + 1);
}

static bool bypass(MirProgram *program, const MirGraph *graph, MirInstr *jump) {
    MirBlock *passage = mir_jump_target(jump);
    if (!only_passes_on(graph, passage)) return false;
    MirValues args = mir_values_copy(program->arena, passage->first->args);
    EACH (i, args) args.items[i] = mir_after_jump(jump, args.items[i]);
    jump->args = args;
    jump->arms.items[0].target = mir_jump_target(passage->first);
    return true;
}

static bool same_jump(const MirInstr *a, const MirInstr *b) {
    if (a->op != MIR_JUMP || b->op != MIR_JUMP || mir_jump_target(a) != mir_jump_target(b)) return false;
    EACH (i, a->args)
        if (!mir_same_value(a->args.items[i], b->args.items[i])) return false;
    return true;
}

static bool drop_idle_switch(MirInstr *test) {
    MirBlock *first = test->arms.items[0].target;
    EACH (i, test->arms)
        if (!same_jump(first->first, test->arms.items[i].target->first)) return false;
    mir_become_jump(test, first);
    return true;
}

/* From the last block up, so that a chain of empty blocks goes in one sweep. */
static bool shorten_paths(MirProgram *program, const MirGraph *graph) {
    bool shortened = false;
    for (uint32_t i = graph->function->blocks.count; i-- > 0;) {
        MirInstr *last = graph->function->blocks.items[i]->last;
        if (last && last->op == MIR_SWITCH) shortened |= drop_idle_switch(last);
        if (last && last->op == MIR_JUMP) shortened |= bypass(program, graph, last);
    }
    return shortened;
}

static void number_variables(MirFunction *function) {
    uint32_t count = 0;
    EACH_BLOCK (block, function) {
        EACH (i, block->params) block->params.items[i]->id = count++;
        EACH_INSTR (instr, block)
            EACH (i, instr->results) instr->results.items[i]->id = count++;
    }
    function->variable_count = count;
}

bool mir_tidy_graph(MirProgram *program, MirGraph **graph, bool is_stale) {
    MirFunction *function = (*graph)->function;
    if (drop_idle_handlers(function) || is_stale) mir_graph_renew(graph);
    bool gained = mir_forward_trivial_params(*graph);
    mir_drop_dead_code(*graph);
    bool merged = false;
    EACH_BLOCK (block, function)
        if (block->last) merged |= merge_successors(*graph, block);
    bool shortened = shorten_paths(program, *graph);
    if (merged || shortened) mir_graph_renew(graph);
    number_variables(function);
    return gained || shortened;
}

void mir_tidy(MirProgram *program, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    mir_tidy_graph(program, &graph, false);
}
