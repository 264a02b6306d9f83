/* Pruning: the least tidying that the ownership passes count on, at every level.
 *
 * Needs:  MIR that is not counted, in any shape.
 * Gives:  no function that cannot run, no handler on a call that cannot panic, no unused or trivial block
 *         parameter, and no unused read or `new`. A field is not read where an earlier read is in reach.
 *
 * Required: the last, so that in `with r (items (list_push (get r items) x))` the record dies before the
 * push.
 */
#include "mir/passes/calls.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/steps.h"

enum { MOST_CACHED_VARIABLES = 40000 };

static bool has_handler(const MirFunction *function) {
    EACH_BLOCK (block, function)
        if (block->last->previous && block->last->previous->unwind) return true;
    return false;
}

void mir_settle(MirProgram *program) {
    mir_order_functions(program);
    mir_infer_panics(program);
    EACH (i, program->functions)
        if (has_handler(program->functions.items[i])) mir_tidy(program, program->functions.items[i]);
}

/* Lowering leaves a function strewn among what it threw away. Once that outgrows the processor's caches,
 * every later walk waits for memory at each instruction, unless they lie side by side and in order. */
static void compact(MirProgram *program, MirFunction *function) {
    MirFunction strewn = *function;
    function->blocks = (MirBlocks){0};
    function->variable_count = 0;
    Arena *scratch = arena_new();
    MirBuilder builder = {.program = program, .function = function};
    MirCloner cloner = mir_cloner(scratch, &builder, &strewn);
    EACH_BLOCK (block, &strewn) mir_clone_start(&cloner, block);
    EACH_BLOCK (block, &strewn) mir_clone_code(&cloner, block);
    arena_free(scratch);
}

void mir_prune(MirProgram *program) {
    mir_order_functions(program);
    mir_infer_panics(program);
    EACH (i, program->functions) {
        mir_mend_shape(program, program->functions.items[i]);
        g_autoptr(MirGraph) graph = mir_graph_new(program->functions.items[i]);
        /* Nothing is dropped yet: `with` reads the fields that it replaces only for a later `get` to share.
         */
        mir_forward_trivial_params(graph);
        mir_share_fields(graph);
        mir_tidy_graph(program, &graph, false);
        if (graph->function->variable_count > MOST_CACHED_VARIABLES) compact(program, graph->function);
    }
    mir_settle(program);
}
