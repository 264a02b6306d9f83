#include "mir/passes/liveness.h"

#include "mir/passes/budgets.h"
#include "mir/passes/nesting.h"

MirValue *mir_lender(const MirValue *value) {
    if (value->kind != MIR_VARIABLE) return NULL;
    if (!value->def) return value->lender;
    return mir_reads_part(value->def) ? value->def->args.items[0] : NULL;
}

bool mir_descends_from(const MirValue *value, const MirValue *ancestor) {
    for (uint32_t step = 0; value && step < LENDER_STEPS; step++, value = mir_lender(value))
        if (value == ancestor) return true;
    return false;
}

bool mir_consumes(const MirInstr *instr, uint32_t arg) {
    switch (mir_ops[instr->op].consumes) {
    case CONSUMES_NONE: return false;
    case CONSUMES_FIRST: return arg == 0;
    case CONSUMES_SECOND: return arg == 1;
    case CONSUMES_ALL: return true;
    case CONSUMES_BY_ROW: return mir_prim_consumes(instr->prim, arg);
    case CONSUMES_BY_MODE: return mir_callee_signature(instr)->params.items[arg].mode != MIR_BORROW;
    case CONSUMES_BY_TARGET: return !mir_jump_target(instr)->params.items[arg]->borrowed;
    }
    g_assert_not_reached();
}

typedef struct {
    Liveness *liveness;
    const MirBlock **homes; /* by variable id */
    const IdSet **needed;   /* by block id: what is live into any of its successors */
} Solver;

static void note_definitions(Solver *solver, MirValues values, const MirBlock *block) {
    EACH (i, values) {
        solver->liveness->variables[values.items[i]->id] = values.items[i];
        solver->homes[values.items[i]->id] = block;
    }
}

static const IdSet *without(IdSpace space, const IdSet *live, MirValues values) {
    EACH (i, values)
        if (mir_is_countable(values.items[i])) live = id_set_put(space, live, values.items[i]->id, false);
    return live;
}

static const IdSet *live_at_start(const Solver *solver, const MirBlock *block) {
    IdSpace space = solver->liveness->space;
    const IdSet *live = without(space, solver->needed[block->id], block->params);
    EACH_INSTR (instr, block) {
        live = without(space, live, instr->results);
        EACH (i, instr->args) {
            const MirValue *arg = instr->args.items[i];
            if (mir_is_countable(arg) && solver->homes[arg->id] != block)
                live = id_set_put(space, live, arg->id, true);
        }
    }
    return live;
}

/* Tells whether more is live into the block than was known. */
static bool update(const Solver *solver, const MirBlock *block, bool is_first_time) {
    const Liveness *liveness = solver->liveness;
    MirBlocks successors = liveness->graph->nodes[block->id].successors;
    const IdSet *needed = solver->needed[block->id];
    EACH (i, successors)
        needed = id_set_union(liveness->space, needed, liveness->live_in[successors.items[i]->id]);
    if (needed == solver->needed[block->id] && !is_first_time) return false;
    solver->needed[block->id] = needed;
    const IdSet *known = liveness->live_in[block->id];
    liveness->live_in[block->id] = id_set_union(liveness->space, known, live_at_start(solver, block));
    return liveness->live_in[block->id] != known;
}

/* Tells whether more became live at the header of a loop, so that another sweep is needed. */
static bool sweep(const Solver *solver, bool is_first_time) {
    const MirGraph *graph = solver->liveness->graph;
    bool again = false;
    for (uint32_t id = graph->function->blocks.count; id-- > 0;) {
        const MirBlock *block = graph->function->blocks.items[id];
        again |= update(solver, block, is_first_time) && mir_is_loop_header(graph, block);
    }
    return again;
}

/* What is live into a loop is live all through it. Sweeps alone would take one for each level of nesting. */
static void fill_loops(Liveness *liveness) {
    EACH_BLOCK (block, liveness->graph->function) {
        const MirBlock *header = liveness->loops[block->id];
        const IdSet **live = &liveness->live_in[block->id];
        if (header) *live = id_set_union(liveness->space, *live, liveness->live_in[header->id]);
    }
}

static void solve(Solver *solver) {
    const MirGraph *graph = solver->liveness->graph;
    EACH_BLOCK (block, graph->function) {
        note_definitions(solver, block->params, block);
        EACH_INSTR (instr, block) note_definitions(solver, instr->results, block);
    }
    for (bool is_first_time = true; sweep(solver, is_first_time); is_first_time = false)
        fill_loops(solver->liveness);
}

Liveness liveness_of(const MirGraph *graph) {
    const MirFunction *function = graph->function;
    Arena *scratch = graph->scratch;
    Liveness liveness = {.graph = graph,
                         .loops = mir_enclosing_loops(graph),
                         .space = id_space(scratch, function->variable_count),
                         .variables = NEW_ARRAY(scratch, MirValue *, function->variable_count),
                         .live_in = NEW_ARRAY(scratch, const IdSet *, function->blocks.count),
                         .live_out = NEW_ARRAY(scratch, const IdSet *, function->blocks.count),
                         .until = NEW_ARRAY(scratch, uint32_t, function->variable_count)};
    solve(&(Solver){&liveness, NEW_ARRAY(scratch, const MirBlock *, function->variable_count),
                    NEW_ARRAY(scratch, const IdSet *, function->blocks.count)});
    EACH_BLOCK (block, function) {
        const IdSet **out = &liveness.live_out[block->id];
        EACH (i, block->last->arms)
            *out =
                id_set_union(liveness.space, *out, liveness.live_in[block->last->arms.items[i].target->id]);
    }
    return liveness;
}

static MirValues subtract(Liveness *liveness, const IdSet *a, const IdSet *b) {
    liveness->ids.count = liveness->found.count = 0;
    id_set_subtract(liveness->space, a, b, &liveness->ids);
    EACH (i, liveness->ids)
        PUSH(liveness->graph->scratch, liveness->found, liveness->variables[liveness->ids.items[i]]);
    return liveness->found;
}

MirValues liveness_lost_on_arm(Liveness *liveness, const MirBlock *block, const MirBlock *arm) {
    return subtract(liveness, liveness->live_out[block->id], liveness->live_in[arm->id]);
}

MirValues liveness_kept_for(Liveness *liveness, const MirBlock *handler) {
    return subtract(liveness, liveness->live_in[handler->id], liveness->live_out[liveness->block->id]);
}

static void need(Liveness *liveness, const MirValue *variable, uint32_t tick) {
    liveness->until[variable->id] = MAX(liveness->until[variable->id], tick);
}

/* The clock never goes back, so what earlier blocks left in `until` is in the past. */
void liveness_enter(Liveness *liveness, const MirBlock *block) {
    liveness->block = block;
    liveness->now = liveness->end;
    EACH_INSTR (instr, block) {
        uint32_t first = ++liveness->end;
        uint32_t second = ++liveness->end;
        EACH (i, instr->args)
            if (mir_is_countable(instr->args.items[i]))
                need(liveness, instr->args.items[i], mir_consumes(instr, i) ? first : second);
        MirValues kept = instr->unwind ? liveness_kept_for(liveness, instr->unwind) : (MirValues){0};
        EACH (i, kept) need(liveness, kept.items[i], second);
    }
}

bool is_live(const Liveness *liveness, const MirValue *variable) {
    return liveness->until[variable->id] > liveness->now ||
           id_set_has(liveness->space, liveness->live_out[liveness->block->id], variable->id);
}

bool is_held(const Liveness *liveness, const MirValue *value) {
    for (uint32_t step = 0; value && step < LENDER_STEPS; step++, value = mir_lender(value))
        if (mir_is_countable(value) && is_live(liveness, value)) return true;
    return false;
}

bool is_live_in(const Liveness *liveness, const MirBlock *block, const MirValue *variable) {
    return id_set_has(liveness->space, liveness->live_in[block->id], variable->id);
}
