/* Loops. This runs after inlining, which makes their whole bodies visible.
 *
 * Gives:  one loop where an iterator's `filter` left two; no index check that the loop's own test implies;
 *         no loop of a few constant iterations; a copy without checks of each counted loop that gains by one;
 *         other invariant work done once, in a peeled first iteration; and each counter stepped last.
 * Memory: a peeled iteration does what the first one did, and what CSE then drops follows the rule in cse.c.
 *         The other files of this folder have their own contracts.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/loops/motion.h"
#include "mir/passes/optimise/steps.h"

/* The loop that this header does nothing but start, if there is one. */
static MirBlock *inner_header(const MirGraph *graph, const MirBlock *outer) {
    if (outer->first->op != MIR_JUMP || !mir_is_loop_header(graph, outer)) return NULL;
    MirBlock *inner = mir_jump_target(outer->first);
    if (inner->id <= outer->id || !mir_is_loop_header(graph, inner)) return NULL;
    bool has_one_entrance = mir_predecessors(graph, inner).items[1]->id >= inner->id;
    return has_one_entrance && outer->params.count + inner->params.count <= MERGE_PARAMS ? inner : NULL;
}

/* The outer header takes the parameters of both. An iteration of the inner loop passes the outer's unchanged.
 */
static void merge_headers(Arena *arena, const MirGraph *graph, MirBlock *outer, MirBlock *inner) {
    MirBlocks from = mir_predecessors(graph, outer);
    EACH (i, from) {
        MirInstr *jump = from.items[i]->last;
        EACH (j, outer->first->args)
            PUSH(arena, jump->args, mir_after_jump(jump, outer->first->args.items[j]));
    }
    from = mir_predecessors(graph, inner);
    for (uint32_t i = 1; i < from.count; i++) {
        MirInstr *jump = from.items[i]->last;
        MirValues own = jump->args;
        jump->args = mir_values_copy(arena, outer->params);
        mir_values_append(arena, &jump->args, own);
        jump->arms.items[0].target = outer;
    }
    mir_values_append(arena, &outer->params, inner->params);
    inner->params = outer->first->args = NO_VALUES;
}

static bool merge_loops(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    bool *is_merged = NEW_ARRAY(graph->scratch, bool, function->blocks.count);
    bool gained = false;
    EACH_BLOCK (outer, function) {
        MirBlock *inner = is_merged[outer->id] ? NULL : inner_header(graph, outer);
        if (!inner) continue;
        merge_headers(program->arena, graph, outer, inner);
        gained = is_merged[inner->id] = true;
    }
    return gained;
}

static bool is_defined_above(const MirBlock *block, const MirInstr *before, const MirValue *value) {
    EACH (i, block->params)
        if (block->params.items[i] == value) return true;
    for (const MirInstr *instr = block->first; instr != before; instr = instr->next)
        EACH (i, instr->results)
            if (instr->results.items[i] == value) return true;
    return false;
}

/* Entering a loop always runs its header, so a length that the header reads can be read on the way in. That
 * serves the loops which are too large to peel, such as a bytecode interpreter's. */
static void hoist_lengths(const MirGraph *graph, MirBlock *header) {
    MirBlocks from = mir_predecessors(graph, header);
    MirBlock *entrance = from.items[0];
    if (from.items[1]->id < header->id || entrance->last->op != MIR_JUMP ||
        (entrance->last->previous && entrance->last->previous->unwind))
        return;
    uint32_t seen = 0;
    EACH_INSTR (instr, header) {
        if (++seen > HOIST_INSTRS) break;
        if (!is_length(instr) || is_defined_above(header, instr, instr->args.items[0])) continue;
        mir_remove(header, instr);
        mir_insert(entrance, entrance->last, instr);
    }
}

/* A counter's old and new values are then never both live, so the fast interpreter keeps them in one slot. */
static void step_counters_last(MirBuilder *builder) {
    MirInstr *jump = builder->before = builder->block->last;
    if (jump->op != MIR_JUMP || (jump->previous && jump->previous->unwind)) return;
    EACH (i, jump->args) {
        const MirInstr *step = mir_made_by(jump->args.items[i], MIR_PRIM);
        if (!step || step->prim != PRIM_WRAP_ADD || step->args.items[1]->kind != MIR_WORD) continue;
        if (step->args.items[0] != mir_jump_target(jump)->params.items[i]) continue;
        if (step->next && mir_is_prim(step->next, PRIM_CHECK_DEPTH)) continue;
        builder->site = step->site;
        jump->args.items[i] = mir_emit_prim(builder, PRIM_WRAP_ADD, step->args)->results.items[0];
    }
}

/* Takes a step that leaves constants to be folded. */
static bool reshape(MirProgram *program, MirGraph **graph, MirStep *step) {
    if (!mir_take_step(program, graph, step)) return false;
    mir_simplify_function(program, (*graph)->function);
    mir_graph_renew(graph);
    return true;
}

static void improve_loops(MirProgram *program, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    for (uint32_t i = 0; i < MERGE_ROUNDS && mir_take_step(program, &graph, merge_loops); i++) continue;
    reshape(program, &graph, mir_peel_special_starts);
    reshape(program, &graph, mir_drop_walked_lists);
    for (uint32_t i = 0; i < OVERWRITE_ROUNDS && mir_take_step(program, &graph, mir_overwrite_lists); i++)
        continue;
    for (uint32_t i = 0; i < FLATTEN_ROUNDS && reshape(program, &graph, mir_flatten_loops); i++) continue;
    EACH_BLOCK (block, function)
        if (mir_is_loop_header(graph, block)) hoist_lengths(graph, block);
    mir_take_step(program, &graph, mir_drop_sure_checks);
    MirBlocks fast_loops = mir_version_loops(program, graph);
    if (fast_loops.count > 0) mir_graph_renew(&graph);
    if (mir_peel_loops(program, graph, fast_loops) || fast_loops.count > 0)
        mir_simplify_function(program, function);
    EACH_BLOCK (block, function)
        step_counters_last(&(MirBuilder){.program = program, .function = function, .block = block});
    mir_tidy(program, function);
}

void mir_improve_loops(MirProgram *program) {
    bool any = false;
    EACH (i, program->functions) {
        if (mir_is_oversized(program->functions.items[i]) || !mir_has_loop(program->functions.items[i]))
            continue;
        improve_loops(program, program->functions.items[i]);
        any = true;
    }
    if (any) mir_settle(program);
}
