/* Dead code: a value is live if something that must run uses it, or if it is passed to a live parameter. */
#include "mir/passes/optimise/steps.h"

typedef struct {
    bool is_live;
    uint32_t place; /* of a parameter, among those of `block` */
    MirBlock *block;
} Variable;

typedef struct {
    const MirGraph *graph;
    Variable *variables; /* by id */
    MirValues pending;
} Liveness;

static bool is_droppable(const MirInstr *instr) {
    switch (instr->op) {
    case MIR_PRIM: return mir_prims[instr->prim].effect <= PRIM_IS_FRESH;
    case MIR_NEW:
    case MIR_FIELD:
    case MIR_ELEMENT:
    case MIR_GLOBAL: return true;
    default: return false;
    }
}

static void mark(Liveness *liveness, MirValue *value) {
    if (value->kind != MIR_VARIABLE || liveness->variables[value->id].is_live) return;
    liveness->variables[value->id].is_live = true;
    PUSH(liveness->graph->scratch, liveness->pending, value);
}

static void mark_all(Liveness *liveness, MirValues values) {
    EACH (i, values) mark(liveness, values.items[i]);
}

static void mark_sources(Liveness *liveness, const MirValue *value) {
    if (value->def) {
        if (is_droppable(value->def)) mark_all(liveness, value->def->args);
        return;
    }
    Variable param = liveness->variables[value->id];
    MirBlocks from = mir_predecessors(liveness->graph, param.block);
    EACH (i, from) mark(liveness, from.items[i]->last->args.items[param.place]);
}

/* Keeps the values that stand where a live parameter does. */
static void keep_live(const Liveness *liveness, MirValues params, MirValues *values) {
    values->count = 0;
    EACH (i, params)
        if (liveness->variables[params.items[i]->id].is_live)
            values->items[values->count++] = values->items[i];
}

static void sweep(const Liveness *liveness, MirBlock *block) {
    MirBlocks from = mir_predecessors(liveness->graph, block);
    if (block->params.count > 0) {
        EACH (i, from) keep_live(liveness, block->params, &from.items[i]->last->args);
        keep_live(liveness, block->params, &block->params);
    }
    EACH_INSTR (instr, block)
        if (is_droppable(instr) && !liveness->variables[instr->results.items[0]->id].is_live)
            mir_remove(block, instr);
}

void mir_drop_dead_code(const MirGraph *graph) {
    const MirFunction *function = graph->function;
    Liveness liveness = {.graph = graph,
                         .variables = NEW_ARRAY(graph->scratch, Variable, function->variable_count)};
    mark_all(&liveness, function->blocks.items[0]->params);
    EACH_BLOCK (block, function) {
        EACH (i, block->params) {
            liveness.variables[block->params.items[i]->id].block = block;
            liveness.variables[block->params.items[i]->id].place = i;
        }
        EACH_INSTR (instr, block) {
            mir_resolve_args(instr);
            if (instr->op != MIR_JUMP && !is_droppable(instr)) mark_all(&liveness, instr->args);
        }
    }
    while (liveness.pending.count > 0)
        mark_sources(&liveness, liveness.pending.items[--liveness.pending.count]);
    EACH_BLOCK (block, function) sweep(&liveness, block);
}
