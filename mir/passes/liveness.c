#include "mir/passes/liveness.h"

#include <stdlib.h>

MirValue *mir_lender(const MirValue *value) {
    if (value->kind != MIR_VARIABLE) return NULL;
    if (!value->def) return value->lender;
    bool is_read = value->def->op == MIR_FIELD || value->def->op == MIR_ELEMENT;
    return is_read ? value->def->args.items[0] : NULL;
}

bool mir_consumes(const MirInstr *instr, uint32_t arg) {
    const MirSignature *signature = mir_callee_signature(instr);
    if (signature) return signature->params.items[arg].mode != MIR_BORROW;
    switch (instr->op) {
    case MIR_PRIM: return mir_prim_consumes(instr->prim, arg);
    case MIR_JUMP: return !instr->arms.items[0].target->params.items[arg]->borrowed;
    case MIR_UNPACK: return arg == 0;
    case MIR_SWAP: return arg == 1;
    case MIR_NEW:
    case MIR_REUSE:
    case MIR_TAKE:
    case MIR_STORE:
    case MIR_LINK:
    case MIR_SWAP_GLOBAL:
    case MIR_RELEASE:
    case MIR_RETURN: return true;
    default: return false;
    }
}

typedef struct {
    MirValue *variable;
    const MirBlock *home;
    MirBlocks needed_in; /* a worklist, which starts with the other blocks that use it */
} Range;

static void note_definitions(Range *ranges, MirValues values, const MirBlock *block) {
    EACH (i, values) ranges[values.items[i]->id] = (Range){.variable = values.items[i], .home = block};
}

/* In reverse postorder a definition comes before its uses. */
static Range *find_ranges(const MirGraph *graph) {
    Range *ranges = NEW_ARRAY(graph->scratch, Range, graph->function->variable_count);
    EACH_BLOCK (block, graph->function) {
        note_definitions(ranges, block->params, block);
        EACH_INSTR (instr, block) {
            EACH (i, instr->args) {
                if (!mir_is_counted(instr->args.items[i])) continue;
                Range *range = &ranges[instr->args.items[i]->id];
                if (range->home != block) PUSH(graph->scratch, range->needed_in, block);
            }
            note_definitions(ranges, instr->results, block);
        }
    }
    return ranges;
}

/* Walks back from the uses to the definition. Variables come in order, so each `live_in` ends up sorted. */
static void spread(Liveness *liveness, Range *range, MirBlocks *work) {
    Arena *scratch = liveness->graph->scratch;
    EACH (i, range->needed_in) PUSH(scratch, *work, range->needed_in.items[i]);
    while (work->count > 0) {
        const MirBlock *block = work->items[--work->count];
        MirValues *live = &liveness->live_in[block->id];
        if (block == range->home || (live->count > 0 && live->items[live->count - 1] == range->variable))
            continue;
        PUSH(scratch, *live, range->variable);
        MirBlocks from = mir_predecessors(liveness->graph, block);
        EACH (i, from) PUSH(scratch, *work, from.items[i]);
    }
}

Liveness liveness_of(const MirGraph *graph) {
    const MirFunction *function = graph->function;
    Liveness liveness = {.graph = graph,
                         .live_in = NEW_ARRAY(graph->scratch, MirValues, function->blocks.count),
                         .until = NEW_ARRAY(graph->scratch, uint32_t, function->variable_count)};
    Range *ranges = find_ranges(graph);
    MirBlocks work = {0};
    for (uint32_t id = 0; id < function->variable_count; id++) spread(&liveness, &ranges[id], &work);
    return liveness;
}

static void need(Liveness *liveness, const MirValue *variable, uint32_t tick) {
    liveness->until[variable->id] = MAX(liveness->until[variable->id], tick);
}

static void need_live_in(Liveness *liveness, const MirBlock *target, uint32_t tick) {
    MirValues live = liveness->live_in[target->id];
    EACH (i, live) need(liveness, live.items[i], tick);
}

/* The clock never goes back, so what earlier blocks left in `until` is in the past. */
void liveness_enter(Liveness *liveness, const MirBlock *block) {
    liveness->now = liveness->end;
    EACH_INSTR (instr, block) {
        uint32_t first = ++liveness->end;
        uint32_t second = ++liveness->end;
        EACH (i, instr->args)
            if (mir_is_counted(instr->args.items[i]))
                need(liveness, instr->args.items[i], mir_consumes(instr, i) ? first : second);
        if (instr->unwind) need_live_in(liveness, instr->unwind, second);
        EACH (i, instr->arms) need_live_in(liveness, instr->arms.items[i].target, second);
    }
}

static int compare_ids(const void *variable, const void *item) {
    uint32_t a = ((const MirValue *)variable)->id;
    uint32_t b = (*(MirValue *const *)item)->id;
    return (a > b) - (a < b);
}

bool is_live_in(const Liveness *liveness, const MirBlock *block, const MirValue *variable) {
    MirValues live = liveness->live_in[block->id];
    return live.count > 0 &&
           bsearch(variable, (void *)live.items, live.count, sizeof(MirValue *), compare_ids);
}
