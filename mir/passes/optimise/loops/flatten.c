/* Flattening: a small loop that runs a small, constant number of times becomes that many copies of its body.
 * The loop around it may then be an innermost one, whose indices can be proved.
 *
 * Memory: the same instructions run in the same order.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/loops/innermost.h"

/* Beside either, the loop's own test costs nothing. */
static bool calls_or_allocates(const MirLoop *loop) {
    EACH (i, loop->blocks)
        EACH_INSTR (instr, loop->blocks.items[i])
            if (instr->op != MIR_MARK && (mir_effect(instr) == MIR_EFFECT_ACTS || instr->op == MIR_NEW))
                return true;
    return false;
}

/* Gives 0 unless they are few. */
static uint32_t iterations_of(const MirLoop *loop, MirLoopBound bound, const MirValue *start) {
    int64_t distance = 0;
    if (start->kind != MIR_WORD || bound.limit->kind != MIR_WORD || ABS(bound.step) != 1) return 0;
    if (__builtin_sub_overflow(bound.limit->integer, start->integer, &distance)) return 0;
    if (distance < -FLATTEN_ITERATIONS || distance > FLATTEN_ITERATIONS) return 0;
    /* A counter that wraps never passes the limit. */
    if (bound.is_inclusive && bound.limit->integer == (bound.step > 0 ? INT64_MAX : INT64_MIN)) return 0;
    int64_t count = (distance * bound.step) + bound.is_inclusive;
    return count > 0 && count <= FLATTEN_ITERATIONS && count * loop->size <= FLATTEN_INSTRS ? (uint32_t)count
                                                                                            : 0;
}

/* Puts a copy of the body, without its test, in front of `next`. Gives the copy's header. */
static MirBlock *copy_iteration(MirCloner *cloner, const MirLoop *loop, MirLoopBound bound, MirBlock *next) {
    EACH (i, loop->blocks) mir_clone_start(cloner, loop->blocks.items[i]);
    EACH (i, loop->blocks) mir_clone_code(cloner, loop->blocks.items[i]);
    EACH (i, loop->latches) cloner->blocks[loop->latches.items[i]->id]->last->arms.items[0].target = next;
    MirBlock *header = cloner->blocks[loop->header->id];
    mir_become_jump(header->last, cloner->blocks[bound.stay->id]);
    return header;
}

static bool flatten(MirCloner *cloner, MirLoop *loop) {
    MirLoopBounds bounds = mir_find_bounds(loop);
    MirBlocks from = mir_predecessors(loop->graph, loop->header);
    if (bounds.count != 1 || bounds.items[0].test != loop->header->last ||
        from.count != loop->latches.count + 1)
        return false;
    MirLoopBound bound = bounds.items[0];
    MirInstr *entry = from.items[0]->last;
    uint32_t count = iterations_of(loop, bound, entry->args.items[bound.position]);
    if (count == 0) return false;
    while (count-- > 0)
        entry->arms.items[0].target = copy_iteration(cloner, loop, bound, mir_jump_target(entry));
    mir_forget_copies(cloner, loop);
    mir_become_jump(bound.test, bound.exit);
    return true;
}

bool mir_flatten_loops(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    MirBuilder builder = {.program = program, .function = function};
    MirCloner cloner = mir_cloner(graph->scratch, &builder, function);
    uint32_t *regions = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count);
    bool gained = false;
    EACH_BLOCK (block, function) {
        if (!mir_is_loop_header(graph, block)) continue;
        MirLoop loop = {.graph = graph, .regions = regions, .header = block};
        gained |=
            mir_find_loop(&loop, FLATTEN_INSTRS) && !calls_or_allocates(&loop) && flatten(&cloner, &loop);
        mir_forget_loop(&loop);
    }
    return gained;
}
