#include "aot/effort.h"

enum {
    LARGEST_SMALL_PROGRAM = 4000, /* in instructions */
    LONGEST_OPTIMISED = 10000,
    WIDEST_OPTIMISED = 2000, /* arms of one switch; LLVM is quadratic in the ways into a block */
    MANY_RUNS = 32,
    LONGEST_SELF_INLINED = 400, /* all copies together */
};

typedef struct {
    const MirFunction *callee;
    bool is_in_loop;
} CallEdge;

typedef struct {
    VEC(CallEdge) calls;
    uint32_t length, width, self_calls;
    bool *is_in_loop; /* by block */
    bool has_loop;
    uint32_t uncounted_calls; /* of this function; some stay so in or below a recursion */
    uint32_t most_runs;       /* stops at MANY_RUNS */
} Survey;

/* Takes every block from a loop's header to the jump back for a part of the loop. */
static void find_loops(const MirFunction *function, Survey *survey) {
    uint32_t header = UINT32_MAX;
    for (uint32_t id = function->blocks.count; id-- > 0;) {
        const MirInstr *last = function->blocks.items[id]->last;
        EACH (i, last->arms) header = MIN(header, last->arms.items[i].target->id);
        survey->is_in_loop[id] = header <= id;
        survey->has_loop |= header <= id;
    }
}

static void survey_function(Arena *arena, const MirFunction *function, Survey *surveys) {
    Survey *survey = &surveys[function->id];
    survey->is_in_loop = NEW_ARRAY(arena, bool, function->blocks.count);
    find_loops(function, survey);
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            survey->length++;
            survey->width = MAX(survey->width, instr->arms.count);
            if (instr->op != MIR_CALL && instr->op != MIR_TAIL_CALL) continue;
            survey->self_calls += instr->op == MIR_CALL && instr->callee == function;
            PUSH(arena, survey->calls, ((CallEdge){instr->callee, survey->is_in_loop[block->id]}));
            surveys[instr->callee->id].uncounted_calls++;
        }
    }
}

/* Visits each function after all of its callers. */
static void count_runs(Arena *arena, const MirProgram *program, Survey *surveys) {
    VEC(const Survey *) counted = {0};
    surveys[program->main->id].most_runs = 1;
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function)
            surveys[program->layouts.items[i]->function->id].most_runs = MANY_RUNS;
    EACH (i, program->functions)
        if (!surveys[i].uncounted_calls) PUSH(arena, counted, &surveys[i]);
    EACH (i, counted) {
        const Survey *caller = counted.items[i];
        EACH (j, caller->calls) {
            CallEdge call = caller->calls.items[j];
            Survey *callee = &surveys[call.callee->id];
            callee->most_runs =
                call.is_in_loop ? MANY_RUNS : MIN(MANY_RUNS, callee->most_runs + caller->most_runs);
            if (!--callee->uncounted_calls) PUSH(arena, counted, callee);
        }
    }
}

Effort *effort_decide(Arena *arena, const MirProgram *program) {
    Survey *surveys = NEW_ARRAY(arena, Survey, program->functions.count);
    size_t total_length = 0;
    EACH (i, program->functions) {
        survey_function(arena, program->functions.items[i], surveys);
        total_length += surveys[i].length;
    }
    count_runs(arena, program, surveys);

    Effort *efforts = NEW_ARRAY(arena, Effort, program->functions.count);
    EACH (i, program->functions) {
        const Survey *survey = &surveys[i];
        bool is_hot = total_length <= LARGEST_SMALL_PROGRAM || survey->uncounted_calls ||
                      survey->most_runs == MANY_RUNS;
        Effort *effort = &efforts[i];
        effort->is_quick = survey->length > LONGEST_OPTIMISED || survey->width > WIDEST_OPTIMISED ||
                           !(is_hot || survey->has_loop);
        effort->inlines_itself = !effort->is_quick && survey->self_calls &&
                                 (uint64_t)survey->self_calls * survey->length <= LONGEST_SELF_INLINED;
        effort->is_hot = NEW_ARRAY(arena, bool, program->functions.items[i]->blocks.count);
        EACH (id, program->functions.items[i]->blocks)
            effort->is_hot[id] = !effort->is_quick && (is_hot || survey->is_in_loop[id]);
        EACH (j, survey->calls)
            efforts[survey->calls.items[j].callee->id].is_called_by_quick |= effort->is_quick;
    }
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function)
            efforts[program->layouts.items[i]->function->id].is_called_by_quick = true;
    return efforts;
}
