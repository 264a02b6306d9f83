/* Jump threading: a jump that decides the switch at the end of a short block gets its own copy of that block,
 * without the switch. So does a jump to a block that only returns.
 *
 *     a: jump j(1, x)    b: jump j(0, 0)                a: jump some(x)    b: jump none
 *     j(tag, v): switch tag 0 -> none, some       =>
 *
 * This is what removes the Options between the steps of an iterator, and the Bools of `and` and `or`.
 * A loop's header is never copied, since that would give the loop a second entrance.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/facts.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/regions.h"
#include "mir/passes/optimise/steps.h"
#include "mir/ssa.h"

typedef struct {
    MirInstr *jump;
    MirBlock *outcome; /* where the switch will go; NULL if the block returns */
} Thread;

typedef struct {
    MirBuilder builder;
    const MirGraph *graph;
    VEC(Thread) threads;
    uint32_t *regions; /* by block id: that id, if the block is to be copied */
    uint32_t *carried; /* by such an id: its parameters, and those of the copied blocks that lead up to it */
} Threading;

static bool is_short(const MirBlock *block) {
    const MirInstr *instr = block->first;
    for (uint32_t i = 0; instr && i < THREAD_INSTRS; i++) instr = instr->next;
    return !instr && block->params.count <= THREAD_PARAMS && block->last->arms.count <= THREAD_ARMS;
}

static bool is_defined_in(const MirBlock *block, const MirValue *value) {
    EACH_INSTR (instr, block)
        if (instr == value->def) return true;
    return false;
}

/* What the target's switch will see, in terms of what the jump can see. NULL if that is not known. */
static MirValue *subject_after(MirProgram *program, const MirInstr *jump) {
    const MirBlock *target = mir_jump_target(jump);
    MirValue *subject = target->last->args.items[0];
    if (subject->kind != MIR_VARIABLE || !is_defined_in(target, subject))
        return mir_after_jump(jump, subject);
    const MirInstr *def = subject->def;
    if (def->op == MIR_FIELD) {
        MirKnown object = mir_known_object(mir_after_jump(jump, def->args.items[0]));
        return object.layout == def->layout ? object.fields.items[def->index] : NULL;
    }
    if (def->op != MIR_PRIM || def->args.count != 2) return NULL;
    return mir_fold_prim(
        program, def->prim,
        VALUES(mir_after_jump(jump, def->args.items[0]), mir_after_jump(jump, def->args.items[1])));
}

static void consider(Threading *threading, MirFacts *facts, MirInstr *jump) {
    MirBlock *target = mir_jump_target(jump);
    if (mir_predecessors(threading->graph, target).count == 1) return;
    Thread thread = {.jump = jump};
    if (target->first->op != MIR_RETURN) {
        if (target->last->op != MIR_SWITCH || mir_is_loop_header(threading->graph, target) ||
            !is_short(target))
            return;
        const MirValue *subject = subject_after(threading->builder.program, jump);
        thread.outcome = subject ? mir_facts_decide(facts, target->last, subject) : NULL;
        if (!thread.outcome) return;
    }
    /* In a long row of copied joins, each would need a parameter for every value that the earlier ones
     * define. */
    uint32_t inherited = threading->carried[threading->graph->nodes[target->id].dominator->id];
    if (thread.outcome && inherited > THREAD_PARAMS) return;
    threading->carried[target->id] = inherited + target->params.count;
    threading->regions[target->id] = target->id;
    PUSH(threading->graph->scratch, threading->threads, thread);
}

static void find_threads(Threading *threading) {
    MirFacts *facts = mir_facts_new(threading->graph);
    EACH (i, threading->graph->preorder) {
        MirBlock *block = threading->graph->preorder.items[i];
        mir_facts_enter(facts, block);
        if (block->last->op == MIR_JUMP) consider(threading, facts, block->last);
        mir_facts_leave(facts, block);
    }
}

static void copy_target(Threading *threading, MirCloner *cloner, Thread thread) {
    const MirBlock *target = mir_jump_target(thread.jump);
    MirBuilder *builder = &threading->builder;
    builder->block = mir_block_new(builder);
    EACH (i, target->params) cloner->values[target->params.items[i]->id] = thread.jump->args.items[i];
    EACH_INSTR (instr, target)
        if (instr->op != MIR_SWITCH) mir_clone_instr(cloner, instr);
    if (thread.outcome) mir_emit_jump(builder, thread.outcome, NO_VALUES);
    thread.jump->args = NO_VALUES;
    thread.jump->arms.items[0].target = builder->block;
}

/* The block and its copies will all lead to the arms, and the target of a switch may have only one
 * predecessor. */
static void split_arms(Threading *threading, MirInstr *test) {
    EACH (i, test->arms)
        test->arms.items[i].target = mir_edge_to(&threading->builder, test->arms.items[i].target);
}

bool mir_thread_jumps(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    Threading threading = {.builder = {.program = program, .function = function},
                           .graph = graph,
                           .regions = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count),
                           .carried = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count)};
    find_threads(&threading);
    if (threading.threads.count == 0) return false;

    uint32_t local_count = mir_isolate_regions(program, function, threading.regions);
    EACH_BLOCK (block, function)
        if (threading.regions[block->id]) split_arms(&threading, block->last);
    MirCloner cloner = mir_cloner(graph->scratch, &threading.builder, function);
    EACH (i, threading.threads) copy_target(&threading, &cloner, threading.threads.items[i]);
    if (local_count > 0) mir_build_ssa(program, function, local_count);
    return true;
}
