/* The pass `in-place`. Both of its steps need to know when two reads are of the same thing, so equal
 * computations are first made one. Reads then move up, and slots are emptied last: a read that has moved in
 * front of an update no longer keeps a slot's content alive. */
#include "mir/forward.h"
#include "mir/passes/call_graph.h"
#include "mir/passes/in_place/purity.h"
#include "mir/passes/in_place/steps.h"
#include "mir/passes/optimise/steps.h"
#include "mir/passes/passes.h"

typedef struct {
    MirProgram *program;
    const ProgramUpdates *updates;
    const Refs *refs;
    Speculation speculation;
    const bool *is_determined;
} InPlace;

static bool has_updates(const MirGraph *graph, Updates *updates) {
    EACH_BLOCK (block, graph->function)
        EACH_INSTR (instr, block)
            if (updated_by(updates, instr).count > 0) return true;
    return false;
}

static void improve_function(InPlace *pass, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    Updates *updates = updates_new(pass->updates, graph);
    if (!has_updates(graph, updates)) return;
    mir_forward_loads(pass->refs, graph);
    mir_number_values(pass->program, graph, updates, pass->is_determined);
    mir_tidy_graph(pass->program, &graph, true);
    /* Numbering may have shown that two Refs are one, as when a field is read twice. */
    if (mir_forward_loads(pass->refs, graph)) {
        mir_resolve_function(function);
        mir_number_values(pass->program, graph, updates_new(pass->updates, graph), pass->is_determined);
        mir_tidy_graph(pass->program, &graph, true);
    }

    Survey survey = survey_of(pass->updates, graph);
    bool is_paired = false;
    for (; mir_pair_joins(pass->program, &survey); is_paired = true) {
        mir_graph_renew(&graph);
        survey = survey_of(pass->updates, graph);
    }
    if (mir_hoist_late_reads(&pass->speculation, &survey) || is_paired) {
        mir_tidy_graph(pass->program, &graph, true);
        survey = survey_of(pass->updates, graph);
    }
    if (mir_empty_dead_slots(pass->program, pass->refs, &survey)) mir_tidy_graph(pass->program, &graph, true);
}

static bool is_const_of_numbers(const MirFunction *function) {
    bool is_const = false;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            is_const |= instr->op == MIR_SWAP_GLOBAL;
            EACH (i, instr->results)
                if (mir_is_reference(instr->results.items[i]->type)) return false;
        }
    }
    return is_const;
}

/* A `const` cannot be evaluated early for a late read, since that may panic. One that folds need not be. */
static void fold_consts(MirProgram *program) {
    g_autoptr(MirCallGraph) calls = mir_call_graph_new(program);
    EACH (i, calls->groups) {
        MirFunctions functions = calls->groups.items[i]->functions;
        EACH (j, functions)
            if (is_const_of_numbers(functions.items[j])) mir_simplify_function(program, functions.items[j]);
    }
}

void mir_update_in_place(MirProgram *program) {
    fold_consts(program);
    Arena *scratch = arena_new();
    InPlace pass = {program, program_updates_new(scratch, program), refs_new(scratch, program),
                    speculation_new(scratch, program), find_determined_functions(scratch, program)};
    EACH (i, program->functions) improve_function(&pass, program->functions.items[i]);
    arena_free(scratch);
    mir_settle(program);
}
