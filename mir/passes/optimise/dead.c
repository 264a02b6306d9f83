/* Dead code: a value is live if something that must run uses it, or if it is passed to a live parameter. */
#include "mir/passes/optimise/steps.h"

typedef struct {
    bool is_live;
    uint32_t position; /* of a parameter, among those of `block` */
    MirBlock *block;
} UseState;

typedef struct {
    const MirGraph *graph;
    UseState *variables; /* by id */
    MirValues pending;
} DeadCode;

/* Without such a store the slot stays null, which is safe to release. A slot that was just added is not. */
static bool refills_taken_slot(const MirInstr *instr) {
    const MirInstr *take = instr->op == MIR_STORE ? mir_made_by(instr->args.items[0], MIR_TAKE) : NULL;
    return take && take->index == instr->index && mir_same_value(take->args.items[1], instr->args.items[1]);
}

static bool is_droppable(const MirInstr *instr) {
    return refills_taken_slot(instr) || mir_effect_rules(mir_effect(instr)).is_droppable;
}

static void mark(DeadCode *search, MirValue *value) {
    if (value->kind != MIR_VARIABLE || search->variables[value->id].is_live) return;
    search->variables[value->id].is_live = true;
    PUSH(search->graph->scratch, search->pending, value);
}

static void mark_all(DeadCode *search, MirValues values) {
    EACH (i, values) mark(search, values.items[i]);
}

static void mark_sources(DeadCode *search, const MirValue *value) {
    if (value->def) {
        if (is_droppable(value->def)) mark_all(search, value->def->args);
        return;
    }
    UseState param = search->variables[value->id];
    MirBlocks from = mir_predecessors(search->graph, param.block);
    EACH (i, from) mark(search, from.items[i]->last->args.items[param.position]);
}

/* Keeps the values that stand where a live parameter does. */
static void keep_live(const DeadCode *search, MirValues params, MirValues *values) {
    values->count = 0;
    EACH (i, params)
        if (search->variables[params.items[i]->id].is_live) values->items[values->count++] = values->items[i];
}

static bool any_is_live(const DeadCode *search, MirValues variables) {
    EACH (i, variables)
        if (search->variables[variables.items[i]->id].is_live) return true;
    return false;
}

static void sweep(const DeadCode *search, MirBlock *block) {
    MirBlocks from = mir_predecessors(search->graph, block);
    if (block->params.count > 0) {
        EACH (i, from) keep_live(search, block->params, &from.items[i]->last->args);
        keep_live(search, block->params, &block->params);
    }
    EACH_INSTR (instr, block)
        if (is_droppable(instr) && !any_is_live(search, instr->results)) mir_remove(block, instr);
}

void mir_drop_dead_code(const MirGraph *graph) {
    const MirFunction *function = graph->function;
    DeadCode search = {.graph = graph,
                       .variables = NEW_ARRAY(graph->scratch, UseState, function->variable_count)};
    mark_all(&search, function->blocks.items[0]->params);
    EACH_BLOCK (block, function) {
        EACH (i, block->params) {
            search.variables[block->params.items[i]->id].block = block;
            search.variables[block->params.items[i]->id].position = i;
        }
        EACH_INSTR (instr, block) {
            mir_resolve_args(instr);
            if (instr->op != MIR_JUMP && !is_droppable(instr)) mark_all(&search, instr->args);
        }
    }
    while (search.pending.count > 0) mark_sources(&search, search.pending.items[--search.pending.count]);
    EACH_BLOCK (block, function) sweep(&search, block);
}
