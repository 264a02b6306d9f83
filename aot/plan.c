#include "aot/plan.h"

#include "aot/budgets.h"
#include "aot/choices.h"
#include "aot/crossing.h"
#include "aot/effort.h"
#include "aot/parts.h"

/* A build for the debugger keeps its functions whole where it can, so that stepping stays in one frame. */
static CutLimits cut_limits(const AotOptions *options) {
    CutLimits limits = {WHOLE_FUNCTION_WEIGHT, PIECE_WEIGHT, SWITCH_ARMS, SWITCH_GROUP_ARMS};
    if (options->llvm_level == 0 && !options->debug_info)
        limits.whole = limits.piece = UNOPTIMISED_PIECE_WEIGHT;
    if (options->cuts_finely)
        limits = (CutLimits){FINE_PIECE_WEIGHT, FINE_PIECE_WEIGHT, FINE_SWITCH_ARMS, FINE_SWITCH_ARMS};
    return limits;
}

static Shortcuts find_shortcuts(Arena *arena, const Plan *plan, const MirGraph *graph) {
    const Partition *partition = &plan->partitions[graph->function->id];
    uint32_t count = graph->function->blocks.count;
    if (plan->options->llvm_level < 2)
        return (Shortcuts){NEW_ARRAY(arena, VectorLoop *, count), NEW_ARRAY(arena, MirBlocks, count),
                           NEW_ARRAY(arena, Lookahead, count)};
    return (Shortcuts){lanes_find_loops(arena, graph, partition), choices_find(arena, graph, partition),
                       lookahead_find(arena, graph)};
}

static void plan_function(Arena *arena, Plan *plan, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    plan->is_hot[function->id] = effort_find_loops(arena, graph);
    Partition *partition = &plan->partitions[function->id];
    *partition = pieces_cut(arena, graph, &plan->conventions, cut_limits(plan->options));
    crossing_decide(arena, graph, partition);
    plan->shortcuts[function->id] = find_shortcuts(arena, plan, graph);
    if (partition->pieces.count > 1)
        convention_of_function(&plan->conventions, function)->has_tail_calls = true;
    EACH (i, partition->pieces) {
        partition->pieces.items[i]->id = plan->pieces.count;
        PUSH(arena, plan->pieces, partition->pieces.items[i]);
    }
}

Plan plan_decide(Arena *arena, const MirProgram *program, const AotOptions *options) {
    MirFunctions functions = program->functions;
    EACH (i, functions) {
        pieces_prepare((MirProgram *)program, functions.items[i], cut_limits(options));
        mir_order_blocks(functions.items[i]);
    }
    bool always_unwinds = !aot_is_release(options) || mir_uses_prim(program, PRIM_HANDLE_NEW);
    Plan plan = {.program = program,
                 .options = options,
                 .conventions = conventions_decide(arena, program, always_unwinds),
                 .partitions = NEW_ARRAY(arena, Partition, functions.count),
                 .is_hot = NEW_ARRAY(arena, bool *, functions.count),
                 .shortcuts = NEW_ARRAY(arena, Shortcuts, functions.count)};
    EACH (i, functions) plan_function(arena, &plan, functions.items[i]);
    effort_mark_hot_functions(program, plan.is_hot);
    parts_decide(&plan);
    return plan;
}
