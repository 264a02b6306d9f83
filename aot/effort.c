#include "aot/effort.h"

#include "aot/budgets.h"
#include "aot/pieces.h"

typedef struct {
    const MirFunction *callee;
    bool is_in_loop;
} CallEdge;

typedef struct {
    VEC(CallEdge) calls;
    uint32_t uncounted_calls; /* of this function; in or below a recursion, some are never counted */
    uint32_t most_runs;       /* stops at HOT_RUNS */
} CallSurvey;

/* Kosaraju's algorithm: in reverse postorder, the new blocks that can reach a block lie on a cycle with it.
 */
bool *effort_find_loops(Arena *arena, const MirGraph *graph) {
    bool *is_in_loop = NEW_ARRAY(arena, bool, graph->function->blocks.count);
    MirBlocks pending = {0};
    EACH_BLOCK (header, graph->function) {
        if (!is_in_loop[header->id]) PUSH(graph->scratch, pending, header);
        while (pending.count > 0) {
            MirBlocks from = mir_predecessors(graph, pending.items[--pending.count]);
            EACH (i, from) {
                if (from.items[i]->id < header->id || is_in_loop[from.items[i]->id]) continue;
                is_in_loop[from.items[i]->id] = true;
                PUSH(graph->scratch, pending, from.items[i]);
            }
        }
    }
    return is_in_loop;
}

static void survey_calls(Arena *arena, const MirFunction *function, const bool *is_in_loop,
                         CallSurvey *surveys) {
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (!mir_is_direct_call(instr)) continue;
            PUSH(arena, surveys[function->id].calls, ((CallEdge){instr->callee, is_in_loop[block->id]}));
            surveys[instr->callee->id].uncounted_calls++;
        }
    }
}

/* Visits each function after all of its callers. A closure may run any number of times. */
static void count_runs(Arena *arena, const MirProgram *program, CallSurvey *surveys) {
    VEC(const CallSurvey *) counted = {0};
    surveys[program->main->id].most_runs = 1;
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function)
            surveys[program->layouts.items[i]->function->id].most_runs = HOT_RUNS;
    EACH (i, program->functions)
        if (!surveys[i].uncounted_calls) PUSH(arena, counted, &surveys[i]);
    EACH (i, counted) {
        const CallSurvey *caller = counted.items[i];
        EACH (j, caller->calls) {
            CallEdge call = caller->calls.items[j];
            CallSurvey *callee = &surveys[call.callee->id];
            callee->most_runs =
                call.is_in_loop ? HOT_RUNS : MIN(HOT_RUNS, callee->most_runs + caller->most_runs);
            if (!--callee->uncounted_calls) PUSH(arena, counted, callee);
        }
    }
}

void effort_mark_hot_functions(const MirProgram *program, bool *const *is_hot) {
    Arena *scratch = arena_new();
    CallSurvey *surveys = NEW_ARRAY(scratch, CallSurvey, program->functions.count);
    uint64_t weight = 0;
    EACH (i, program->functions) {
        survey_calls(scratch, program->functions.items[i], is_hot[i], surveys);
        EACH_BLOCK (block, program->functions.items[i]) weight += piece_weigh(block);
    }
    count_runs(scratch, program, surveys);
    EACH (i, program->functions)
        if (weight <= WHOLE_PROGRAM_WEIGHT || surveys[i].uncounted_calls || surveys[i].most_runs == HOT_RUNS)
            EACH (id, program->functions.items[i]->blocks) is_hot[i][id] = true;
    arena_free(scratch);
}
