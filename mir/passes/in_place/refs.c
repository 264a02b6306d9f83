/* Three sets of cell types, each the least that its edges allow: those that a type may hold, those that a
 * callee may use, and those that a `catch` around a callee may keep. */
#include "mir/passes/in_place/refs.h"

#include "mir/build.h"
#include "mir/passes/liveness.h"

typedef struct CellSet {
    const IdSet *members; /* the ids of cell types */
    VEC(struct CellSet *) supersets;
} CellSet;

struct Refs {
    Arena *arena;
    const MirProgram *program;
    IdSpace space;
    CellSet *held;        /* by type id */
    CellSet *used, *kept; /* by callee: the functions by their ids, and then the closure types */
    uint32_t first_type;
    VEC(CellSet *) grown; /* a worklist */
};

static void grow(Refs *refs, CellSet *set, const IdSet *more) {
    const IdSet *members = id_set_union(refs->space, set->members, more);
    if (members != set->members) PUSH(refs->arena, refs->grown, set);
    set->members = members;
}

static void include(Refs *refs, CellSet *superset, CellSet *subset) {
    PUSH(refs->arena, subset->supersets, superset);
}

static void solve(Refs *refs) {
    EACH (i, refs->grown) {
        const CellSet *set = refs->grown.items[i];
        EACH (j, set->supersets) grow(refs, set->supersets.items[j], set->members);
    }
    refs->grown.count = 0;
}

static void find_held(Refs *refs) {
    EACH (i, refs->program->layouts) {
        const MirLayout *layout = refs->program->layouts.items[i];
        CellSet *held = &refs->held[layout->type->id];
        if (layout->type->kind == MIR_CELL)
            grow(refs, held, id_set_put(refs->space, NULL, layout->type->id, true));
        EACH (j, layout->fields) include(refs, held, &refs->held[layout->fields.items[j].type->id]);
    }
    solve(refs);
}

static const IdSet *held_by(const Refs *refs, MirValues values) {
    const IdSet *held = NULL;
    EACH (i, values) held = id_set_union(refs->space, held, refs->held[values.items[i]->type->id].members);
    return held;
}

static bool passes_cells(const Refs *refs, const MirInstr *instr) {
    for (uint32_t i = 0; mir_callee_signature(instr) && i < instr->args.count; i++)
        if (refs->held[instr->args.items[i]->type->id].members) return true;
    return false;
}

static uint32_t callee_of(const Refs *refs, const MirInstr *call) {
    return mir_is_direct_call(call) ? call->callee->id : refs->first_type + call->args.items[0]->type->id;
}

static void link_call(Refs *refs, uint32_t caller, uint32_t callee) {
    include(refs, &refs->used[caller], &refs->used[callee]);
    include(refs, &refs->kept[callee], &refs->kept[caller]);
}

/* After a `catch`, a cell can be reached from what the handler needs, or by the function's callers. */
static const IdSet *kept_by_handlers(const Refs *refs, const MirGraph *graph, MirBlocks handlers) {
    Liveness liveness = liveness_of(graph);
    const IdSet *live = NULL;
    EACH (i, handlers) live = id_set_union(liveness.space, live, liveness.live_in[handlers.items[i]->id]);
    Ids ids = {0};
    id_set_subtract(liveness.space, live, NULL, &ids);
    MirValues reachable = mir_values_copy(graph->scratch, graph->function->blocks.items[0]->params);
    EACH (i, ids) PUSH(graph->scratch, reachable, liveness.variables[ids.items[i]]);
    return held_by(refs, reachable);
}

static void note_function(Refs *refs, MirFunction *function) {
    MirBlocks handlers = {0};
    Ids guarded = {0};
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (instr->op == MIR_LOAD || instr->op == MIR_SWAP)
                grow(refs, &refs->used[function->id], refs->held[instr->layout->type->id].members);
            if (!passes_cells(refs, instr)) continue;
            link_call(refs, function->id, callee_of(refs, instr));
            if (!instr->unwind) continue;
            PUSH(refs->arena, handlers, instr->unwind);
            PUSH(refs->arena, guarded, callee_of(refs, instr));
        }
    }
    if (handlers.count == 0) return;
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    const IdSet *kept = kept_by_handlers(refs, graph, handlers);
    EACH (i, guarded) grow(refs, &refs->kept[guarded.items[i]], kept);
}

Refs *refs_new(Arena *arena, const MirProgram *program) {
    Refs *refs = NEW(arena, Refs);
    uint32_t callee_count = program->functions.count + program->types.count;
    *refs = (Refs){.arena = arena,
                   .program = program,
                   .space = id_space(arena, program->types.count),
                   .held = NEW_ARRAY(arena, CellSet, program->types.count),
                   .used = NEW_ARRAY(arena, CellSet, callee_count),
                   .kept = NEW_ARRAY(arena, CellSet, callee_count),
                   .first_type = program->functions.count};
    find_held(refs);
    EACH (i, program->functions) note_function(refs, program->functions.items[i]);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function) link_call(refs, refs->first_type + layout->type->id, layout->function->id);
    }
    solve(refs);
    return refs;
}

bool refs_are_among(const Refs *refs, MirValues values, const MirType *cell) {
    EACH (i, values)
        if (id_set_has(refs->space, refs->held[values.items[i]->type->id].members, cell->id)) return true;
    return false;
}

bool refs_are_used_by(const Refs *refs, const MirInstr *call, const MirType *cell) {
    return id_set_has(refs->space, refs->used[callee_of(refs, call)].members, cell->id) &&
           refs_are_among(refs, call->args, cell);
}

bool refs_may_change(const Refs *refs, const MirInstr *instr) {
    return instr->op == MIR_SWAP || (passes_cells(refs, instr) && refs->used[callee_of(refs, instr)].members);
}

bool refs_may_change_word(const Refs *refs, const MirInstr *instr, const MirInstr *access) {
    if (instr->op == MIR_SWAP) return instr->layout == access->layout && instr->index == access->index;
    return mir_callee_signature(instr) && refs_are_used_by(refs, instr, access->layout->type);
}

bool refs_outlive_panic(const Refs *refs, const MirFunction *function, const MirType *cell) {
    return id_set_has(refs->space, refs->kept[function->id].members, cell->id);
}
