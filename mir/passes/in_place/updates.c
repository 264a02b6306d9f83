/* Two facts about each variable flow from its uses back to its definition. They are solved once for the whole
 * program, which settles them for every parameter, and again for a function each time that it has changed. */
#include "mir/passes/in_place/updates.h"

#include "mir/forward.h"
#include "mir/passes/horn.h"
#include "mir/passes/liveness.h"

/* Each holds if it does of the variable or of a part of it. */
typedef enum { UPDATED, RETURNED, USAGE_COUNT } Usage;

struct ProgramUpdates {
    Horn *horn;
    Fact *functions, *types; /* by id: the first fact of the first parameter */
};

struct Updates {
    const ProgramUpdates *program;
    const MirGraph *graph;
    Horn *horn;
    Fact first; /* of variable 0 */
    MirValues found;
};

static Fact nth(Fact first, uint32_t index, Usage usage) {
    return first + (index * USAGE_COUNT) + usage;
}

/* A closure's captures and a cell's content stay where they are, whoever holds the object. */
static Fact fact(const Updates *updates, const MirValue *value, Usage usage) {
    bool counts =
        mir_is_countable(value) && value->type->kind != MIR_CLOSURE && value->type->kind != MIR_CELL;
    return counts ? nth(updates->first, value->id, usage) : HORN_FALSE;
}

static Fact callee_fact(const Updates *updates, const MirInstr *call, uint32_t arg, Usage usage) {
    const ProgramUpdates *program = updates->program;
    Fact first = mir_is_direct_call(call) ? program->functions[call->callee->id]
                                          : program->types[call->args.items[0]->type->id];
    if (updates->horn == program->horn) return nth(first, arg, usage);
    return horn_holds(program->horn, nth(first, arg, usage)) ? HORN_TRUE : HORN_FALSE;
}

static bool works_in_place(const MirInstr *instr, uint32_t arg) {
    if (instr->op == MIR_PRIM) return mir_consumes(instr, arg) && instr->results.count > 0;
    return arg == 0 && mir_has_trait(instr, MIR_TRAIT_RECYCLES);
}

/* The record that a `with` changes, which the fields that it keeps were read from. Else NULL. */
static MirValue *changed_record(const MirInstr *instr) {
    for (uint32_t i = 0; instr->op == MIR_NEW && instr->is_with && i < instr->args.count; i++) {
        const MirInstr *read = mir_made_by(instr->args.items[i], MIR_FIELD);
        if (read && read->layout == instr->layout && read->index == i) return read->args.items[0];
    }
    return NULL;
}

static void state_call(const Updates *updates, const MirInstr *call, Usage usage) {
    Horn *horn = updates->horn;
    Fact of_results = usage == RETURNED && mir_is_tail_call(call) ? HORN_TRUE : horn_facts(horn, 1);
    EACH (i, call->results) horn_implies(horn, fact(updates, call->results.items[i], usage), of_results);
    EACH (i, call->args) {
        Fact of_arg = fact(updates, call->args.items[i], usage);
        horn_both_imply(horn, callee_fact(updates, call, i, RETURNED), of_results, of_arg);
        if (usage == UPDATED) horn_implies(horn, callee_fact(updates, call, i, UPDATED), of_arg);
    }
}

/* What makes the fact hold of an argument of anything but a call. */
static Fact cause(const Updates *updates, const MirInstr *instr, uint32_t arg, Usage usage) {
    if (instr->op == MIR_JUMP) return fact(updates, mir_jump_target(instr)->params.items[arg], usage);
    if (instr->op == MIR_NEW || mir_reads_part(instr)) return fact(updates, instr->results.items[0], usage);
    bool holds = usage == UPDATED ? works_in_place(instr, arg) : instr->op == MIR_RETURN;
    return holds ? HORN_TRUE : HORN_FALSE;
}

static void state_instr(const Updates *updates, const MirInstr *instr, Usage usage) {
    if (mir_callee_signature(instr)) {
        state_call(updates, instr, usage);
        return;
    }
    EACH (i, instr->args)
        horn_implies(updates->horn, cause(updates, instr, i, usage),
                     fact(updates, instr->args.items[i], usage));
    const MirValue *record = changed_record(instr);
    if (record && usage == UPDATED) horn_assert(updates->horn, fact(updates, record, usage));
}

static void state_function(Updates *updates, const MirFunction *function) {
    updates->first = horn_facts(updates->horn, function->variable_count * USAGE_COUNT);
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            for (Usage usage = 0; usage < USAGE_COUNT; usage++) state_instr(updates, instr, usage);
}

static void summarise(const ProgramUpdates *summary, const MirFunction *function) {
    Updates updates = {.program = summary, .horn = summary->horn};
    state_function(&updates, function);
    MirValues params = function->blocks.items[0]->params;
    EACH (i, params)
        for (Usage usage = 0; usage < USAGE_COUNT; usage++)
            horn_implies(summary->horn, fact(&updates, params.items[i], usage),
                         nth(summary->functions[function->id], i, usage));
}

ProgramUpdates *program_updates_new(Arena *arena, const MirProgram *program) {
    ProgramUpdates *summary = NEW(arena, ProgramUpdates);
    Horn *horn = summary->horn = horn_new(arena);
    summary->functions = NEW_ARRAY(arena, Fact, program->functions.count);
    summary->types = NEW_ARRAY(arena, Fact, program->types.count);
    EACH (i, program->functions)
        summary->functions[i] =
            horn_facts(horn, program->functions.items[i]->signature.params.count * USAGE_COUNT);
    EACH (i, program->types)
        summary->types[i] = horn_facts(horn, program->types.items[i]->signature.params.count * USAGE_COUNT);
    EACH (i, program->functions) summarise(summary, program->functions.items[i]);
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        uint32_t count = layout->function ? layout->function->signature.params.count * USAGE_COUNT : 0;
        for (uint32_t j = 0; j < count; j++)
            horn_implies(horn, summary->functions[layout->function->id] + j,
                         summary->types[layout->type->id] + j);
    }
    return summary;
}

Updates *updates_new(const ProgramUpdates *program, const MirGraph *graph) {
    Updates *updates = NEW(graph->scratch, Updates);
    *updates = (Updates){.program = program, .graph = graph, .horn = horn_new(graph->scratch)};
    state_function(updates, graph->function);
    return updates;
}

bool is_updated(const Updates *updates, const MirValue *variable) {
    return horn_holds(updates->horn, fact(updates, variable, UPDATED));
}

static bool updates_arg(const Updates *updates, const MirInstr *instr, uint32_t arg, bool result_is_updated) {
    if (!is_updated(updates, instr->args.items[arg]) || !mir_consumes(instr, arg)) return false;
    if (mir_callee_signature(instr))
        return callee_fact(updates, instr, arg, UPDATED) == HORN_TRUE ||
               (result_is_updated && callee_fact(updates, instr, arg, RETURNED) == HORN_TRUE);
    if (instr->op == MIR_JUMP && !mir_is_loop_header(updates->graph, mir_jump_target(instr))) return false;
    return horn_holds(updates->horn, cause(updates, instr, arg, UPDATED));
}

MirValues updated_by(Updates *updates, const MirInstr *instr) {
    Arena *scratch = updates->graph->scratch;
    bool result_is_updated = false;
    EACH (i, instr->results) result_is_updated |= is_updated(updates, instr->results.items[i]);
    updates->found.count = 0;
    EACH (i, instr->args)
        if (updates_arg(updates, instr, i, result_is_updated))
            PUSH(scratch, updates->found, instr->args.items[i]);
    MirValue *record = changed_record(instr);
    if (record && mir_is_countable(record)) PUSH(scratch, updates->found, record);
    return updates->found;
}
