/* Dead code: a value is live if something that must run uses it, or if it is passed to a live parameter. */
#include "mir/passes/optimise/steps.h"

typedef struct {
    bool is_live;
    bool refills;      /* it is the result of a store that refills_taken_slot */
    uint32_t position; /* of a parameter, among those of `block` */
    MirBlock *block;
} UseState;

typedef struct {
    const MirGraph *graph;
    UseState *variables; /* by id */
    MirValues pending;
} DeadCode;

static bool is_taken(const MirInstr *store, const MirValue *collection, const MirValue *index) {
    const MirInstr *take = mir_made_by(collection, MIR_TAKE);
    return take && take->index == store->index && mir_same_value(take->args.items[1], index);
}

/* Without such a store the slot stays null, which is safe to release. A slot that was just added is not.
 * The slot may have been taken in each of the branches that lead to a join. */
static bool refills_taken_slot(const DeadCode *search, const MirInstr *store) {
    MirValue *collection = store->args.items[0], *index = store->args.items[1];
    if (collection->kind != MIR_VARIABLE || collection->def) return is_taken(store, collection, index);
    UseState param = search->variables[collection->id];
    MirBlocks from = mir_predecessors(search->graph, param.block);
    EACH (i, from) {
        const MirInstr *jump = from.items[i]->last;
        if (!is_taken(store, jump->args.items[param.position], mir_after_jump(jump, index))) return false;
    }
    return from.count > 0 && !mir_is_loop_header(search->graph, param.block);
}

static bool is_droppable(const DeadCode *search, const MirInstr *instr) {
    return instr->op == MIR_STORE ? search->variables[instr->results.items[0]->id].refills
                                  : mir_effect_rules(mir_effect(instr)).is_droppable;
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
        if (is_droppable(search, value->def)) mark_all(search, value->def->args);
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
        if (is_droppable(search, instr) && !any_is_live(search, instr->results)) mir_remove(block, instr);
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
            if (instr->op == MIR_STORE)
                search.variables[instr->results.items[0]->id].refills = refills_taken_slot(&search, instr);
            if (instr->op != MIR_JUMP && !is_droppable(&search, instr)) mark_all(&search, instr->args);
        }
    }
    while (search.pending.count > 0) mark_sources(&search, search.pending.items[--search.pending.count]);
    EACH_BLOCK (block, function) sweep(&search, block);
}
