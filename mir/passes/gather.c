/* Gathering reads. A record has one layout, so any field of it can be read wherever another is. */
#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/budgets.h"
#include "mir/passes/liveness.h"
#include "mir/passes/passes.h"

typedef struct {
    MirBlock *home;  /* of its definition */
    bool used_whole; /* it has a use other than `field`, so reading its fields early would not end its life */
    MirValue *anchor; /* a field of it that is consumed; later reads move up to the read of that field */
} GatherState;

typedef struct {
    const MirGraph *graph;
    GatherState *variables; /* by id */
} Gatherer;

static MirValue *record_of(const MirValue *part) {
    const MirInstr *read = mir_made_by(part, MIR_FIELD);
    MirValue *object = read ? read->args.items[0] : NULL;
    bool is_record = object && object->kind == MIR_VARIABLE && object->type->kind == MIR_DATA &&
                     object->type->layouts.count == 1;
    return is_record ? object : NULL;
}

static bool anchor_reaches(const Gatherer *gatherer, const GatherState *record, const MirBlock *block) {
    return record->anchor &&
           mir_dominates(gatherer->graph, gatherer->variables[record->anchor->id].home, block);
}

static void give_away(Gatherer *gatherer, const MirBlock *block, MirValue *part) {
    for (uint32_t depth = 0; depth < GATHER_DEPTH && record_of(part); depth++, part = record_of(part)) {
        GatherState *record = &gatherer->variables[record_of(part)->id];
        if (!record->used_whole && !anchor_reaches(gatherer, record, block)) record->anchor = part;
    }
}

static void gather(Gatherer *gatherer, MirBlock *block, MirInstr *read) {
    GatherState *part = &gatherer->variables[read->results.items[0]->id];
    part->home = block;
    const MirValue *object = record_of(read->results.items[0]);
    const GatherState *record = object ? &gatherer->variables[object->id] : NULL;
    if (!record || !anchor_reaches(gatherer, record, block)) return;
    part->home = gatherer->variables[record->anchor->id].home;
    mir_remove(block, read);
    mir_insert(part->home, record->anchor->def, read);
}

static void gather_function(MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    Gatherer gatherer = {graph, NEW_ARRAY(graph->scratch, GatherState, function->variable_count)};
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            EACH (i, instr->args)
                if (instr->op != MIR_FIELD && mir_is_countable(instr->args.items[i]))
                    gatherer.variables[instr->args.items[i]->id].used_whole = true;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (instr->op == MIR_FIELD) gather(&gatherer, block, instr);
            EACH (i, instr->args)
                if (mir_is_countable(instr->args.items[i]) && mir_consumes(instr, i))
                    give_away(&gatherer, block, instr->args.items[i]);
        }
    }
}

void mir_gather_reads(MirProgram *program) {
    EACH (i, program->functions)
        if (!mir_is_oversized(program->functions.items[i])) gather_function(program->functions.items[i]);
}
