#include "mir/passes/optimise/loops/innermost.h"

#include "mir/passes/optimise/fold.h"

static bool add_block(MirLoop *loop, MirBlock *block, uint32_t largest) {
    if (mir_is_in_loop(loop, block)) return true;
    if (!loop->may_nest && block != loop->header && mir_is_loop_header(loop->graph, block)) return false;
    if (loop->regions[block->id] || !mir_dominates(loop->graph, loop->header, block)) return false;
    loop->regions[block->id] = loop->header->id;
    PUSH(loop->graph->scratch, loop->blocks, block);
    EACH_INSTR (instr, block)
        if ((instr->unwind && !loop->may_unwind) || ++loop->size > largest) return false;
    return true;
}

static int compare_blocks(const void *a, const void *b) {
    return (int)(*(MirBlock *const *)a)->id - (int)(*(MirBlock *const *)b)->id;
}

static bool catches(const MirLoop *loop) {
    EACH (i, loop->blocks)
        EACH_INSTR (instr, loop->blocks.items[i])
            if (instr->unwind && mir_is_in_loop(loop, instr->unwind)) return true;
    return false;
}

bool mir_find_loop(MirLoop *loop, uint32_t largest) {
    if (!add_block(loop, loop->header, largest)) return false;
    EACH (i, loop->blocks) {
        MirBlocks from = mir_predecessors(loop->graph, loop->blocks.items[i]);
        EACH (j, from) {
            MirBlock *block = from.items[j];
            if (i == 0 && block->id < loop->header->id) continue;
            if (!add_block(loop, block, largest)) return false;
            if (i > 0) continue;
            PUSH(loop->graph->scratch, loop->latches, block);
            loop->spine_end =
                mir_common_dominator(loop->graph, block, loop->spine_end ? loop->spine_end : block);
        }
    }
    qsort((void *)loop->blocks.items, loop->blocks.count, sizeof(MirBlock *), compare_blocks);
    return !catches(loop);
}

void mir_forget_loop(const MirLoop *loop) {
    EACH (i, loop->blocks) loop->regions[loop->blocks.items[i]->id] = 0;
}

static int64_t step_between(const MirValue *before, const MirValue *after) {
    const MirInstr *made = mir_made_by(after, MIR_PRIM);
    if (!made || made->args.count != 2 || made->args.items[0] != before) return 0;
    const MirValue *amount = made->args.items[1];
    if (amount->kind != MIR_WORD || amount->integer < -INT32_MAX || amount->integer > INT32_MAX) return 0;
    if (made->prim == PRIM_INT_ADD || made->prim == PRIM_WRAP_ADD) return amount->integer;
    return made->prim == PRIM_INT_SUB || made->prim == PRIM_WRAP_SUB ? -amount->integer : 0;
}

int64_t mir_counter_step(const MirLoop *loop, uint32_t position) {
    int64_t step = 0;
    EACH (i, loop->latches) {
        int64_t here = step_between(loop->header->params.items[position],
                                    loop->latches.items[i]->last->args.items[position]);
        if (i > 0 && here != step) return 0;
        step = here;
    }
    return step;
}

/* The test has an arm that leaves the loop. The step is 0 if the test is no bound. */
static MirLoopBound bound_of(const MirLoop *loop, MirInstr *test) {
    const MirInstr *compare = mir_made_by(test->args.items[0], MIR_PRIM);
    if (!compare || (compare->prim != PRIM_INT_LT && compare->prim != PRIM_INT_LE) || test->arms.count != 2)
        return (MirLoopBound){0};
    bool stays_if_true = mir_is_in_loop(loop, mir_arm_for(test, true));
    MirLoopBound bound = {.test = test,
                          .stay = mir_arm_for(test, stays_if_true),
                          .exit = mir_arm_for(test, !stays_if_true),
                          .is_inclusive = stays_if_true == (compare->prim == PRIM_INT_LE)};
    if (bound.stay == bound.exit) return bound;
    /* The loop goes on while `low` is below `high`. */
    MirValue *low = compare->args.items[!stays_if_true];
    MirValue *high = compare->args.items[stays_if_true];
    EACH (i, loop->header->params) {
        const MirValue *param = loop->header->params.items[i];
        int64_t step = param == low || param == high ? mir_counter_step(loop, i) : 0;
        if (step == 0 || param != (step > 0 ? low : high)) continue;
        bound.position = i;
        bound.step = step;
        bound.limit = step > 0 ? high : low;
        break;
    }
    return bound;
}

static bool is_panic(const MirBlock *block) {
    const MirInstr *stop = block->last->previous;
    return block->last->op == MIR_UNREACHABLE && (!stop || mir_is_prim(stop, PRIM_PANIC));
}

MirLoopBounds mir_find_bounds(MirLoop *loop) {
    MirLoopBounds bounds = {0};
    for (uint32_t i = 0, count = loop->blocks.count; i < count; i++) {
        MirBlock *block = loop->blocks.items[i];
        EACH (j, block->last->arms) {
            MirBlock *target = block->last->arms.items[j].target;
            if (mir_is_in_loop(loop, target)) continue;
            MirLoopBound bound =
                mir_is_on_spine(loop, block) ? bound_of(loop, block->last) : (MirLoopBound){0};
            if (bound.step != 0)
                PUSH(loop->graph->scratch, bounds, bound);
            else if (!is_panic(target) || !add_block(loop, target, 2 * loop->size))
                return (MirLoopBounds){0};
        }
    }
    return bounds;
}

void mir_forget_copies(MirCloner *cloner, const MirLoop *loop) {
    EACH (i, loop->blocks) {
        const MirBlock *block = loop->blocks.items[i];
        cloner->blocks[block->id] = NULL;
        EACH (j, block->params) cloner->values[block->params.items[j]->id] = NULL;
        EACH_INSTR (instr, block)
            EACH (j, instr->results) cloner->values[instr->results.items[j]->id] = NULL;
    }
}
