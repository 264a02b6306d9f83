/* Pruning: the least tidying that the ownership passes depend on, at every level.
 *
 * Needs:  MIR that is not counted, in any shape.
 * Gives:  no function that cannot run, no handler on a call that cannot panic, no unused or trivial block
 *         parameter, and no unused read or `new`. A field that has been read is not read again.
 *
 * The last point is required. In `with r (items (list_push (get r items) x))`, it lets the record die before
 * the push, which is then in place.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/calls.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/steps.h"
#include "mir/passes/resources.h"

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

/* Copies the function, so that its instructions lie side by side in memory and in order. Lowering leaves them
 * scattered, and in a very large function every later walk would miss the cache at each one. */
static void compact(MirProgram *program, MirFunction *function) {
    MirFunction scattered = *function;
    function->blocks = (MirBlocks){0};
    function->variable_count = 0;
    Arena *scratch = arena_new();
    MirBuilder builder = {.program = program, .function = function};
    MirCloner cloner = mir_cloner(scratch, &builder, &scattered);
    EACH_BLOCK (block, &scattered) mir_clone_start(&cloner, block);
    EACH_BLOCK (block, &scattered) mir_clone_code(&cloner, block);
    arena_free(scratch);
}

void mir_prune(MirProgram *program) {
    mir_order_functions(program);
    mir_mark_resource_holders(program);
    mir_infer_panics(program);
    EACH (i, program->functions) {
        mir_mend_shape(program, program->functions.items[i]);
        g_autoptr(MirGraph) graph = mir_graph_new(program->functions.items[i]);
        /* Dead code goes last: `with` reads the fields that it replaces only so that a later `get` can use
         * the read. */
        mir_forward_trivial_params(graph);
        mir_cse_fields(graph);
        mir_tidy_graph(program, &graph, false);
        if (graph->function->variable_count > COMPACTED_VARIABLES) compact(program, graph->function);
    }
    mir_settle(program);
}
