/* Scheduling: moves instructions to where they allocate less.
 *
 * Gives:  each `new` in the branch that uses it, where inlining has left one that other branches only read.
 * Memory: a `new` never moves into a loop. Until it runs, its fields hold what the object would have.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/steps.h"

typedef struct {
    MirBlock *home;  /* of a `new` that may move */
    MirBlock *users; /* the common dominator of its uses so far */
} Object;

/* Without a loop's header on the way, the lower block runs at most once for each run of the upper. */
static bool is_straight_below(const MirGraph *graph, const MirBlock *top, const MirBlock *block) {
    for (uint32_t steps = 0; block != top; block = graph->nodes[block->id].dominator)
        if (++steps > SCHEDULE_DISTANCE || mir_is_loop_header(graph, block)) return false;
    return true;
}

static void note_uses(const MirGraph *graph, Object *objects, MirBlock *block, const MirInstr *instr) {
    EACH (i, instr->args) {
        if (!mir_made_by(instr->args.items[i], MIR_NEW)) continue;
        Object *object = &objects[instr->args.items[i]->id];
        if (!object->home) continue;
        if (is_straight_below(graph, object->home, block))
            object->users = mir_common_dominator(graph, block, object->users ? object->users : block);
        else
            object->home = NULL;
    }
}

/* Backwards, so that all uses come first, and an object follows the one that holds it. */
static void delay_objects(const MirGraph *graph) {
    MirBlocks blocks = graph->function->blocks;
    Object *objects = NEW_ARRAY(graph->scratch, Object, graph->function->variable_count);
    EACH_BLOCK (block, graph->function)
        EACH_INSTR (instr, block)
            if (instr->op == MIR_NEW) objects[instr->results.items[0]->id].home = block;
    for (uint32_t i = blocks.count; i-- > 0;) {
        EACH_INSTR_BACKWARD (instr, blocks.items[i]) {
            MirBlock *block = blocks.items[i];
            Object object = instr->op == MIR_NEW ? objects[instr->results.items[0]->id] : (Object){0};
            if (object.home && object.users && object.users != block) {
                mir_remove(block, instr);
                block = object.users;
                mir_insert(block, block->first, instr);
            }
            note_uses(graph, objects, block, instr);
        }
    }
}

void mir_schedule(MirProgram *program) {
    EACH (i, program->functions) {
        if (mir_is_oversized(program->functions.items[i])) continue;
        g_autoptr(MirGraph) graph = mir_graph_new(program->functions.items[i]);
        delay_objects(graph);
    }
}
