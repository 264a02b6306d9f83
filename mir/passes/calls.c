#include "mir/passes/calls.h"

/* A function in the depth-first search, with those that it refers to. */
typedef struct {
    MirFunction *function;
    MirFunctions untried;
} ReachFrame;

typedef struct {
    Arena *scratch;
    bool *met;        /* by function id */
    bool *met_static; /* by static id */
    bool *is_made;    /* by layout id */
    VEC(ReachFrame) stack;
    MirValues objects; /* statics whose fields are still to be looked at */
    MirFunctions order;
} Reach;

static void note_layout(Reach *reach, ReachFrame *frame, const MirLayout *layout) {
    if (!layout->function) return;
    reach->is_made[layout->id] = true;
    PUSH(reach->scratch, frame->untried, layout->function);
}

static void note_statics(Reach *reach, MirValues values) {
    EACH (i, values) {
        MirValue *value = values.items[i];
        if (value->kind != MIR_OBJECT || reach->met_static[value->id]) continue;
        reach->met_static[value->id] = true;
        PUSH(reach->scratch, reach->objects, value);
    }
}

static void enter(Reach *reach, MirFunction *function) {
    if (!function || reach->met[function->id]) return;
    reach->met[function->id] = true;
    ReachFrame frame = {.function = function};
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (mir_is_direct_call(instr)) PUSH(reach->scratch, frame.untried, instr->callee);
            if (instr->op == MIR_NEW || instr->op == MIR_REUSE) note_layout(reach, &frame, instr->layout);
            note_statics(reach, instr->args);
        }
    }
    while (reach->objects.count > 0) {
        MirValue *object = reach->objects.items[--reach->objects.count];
        note_layout(reach, &frame, object->layout);
        note_statics(reach, object->fields);
    }
    PUSH(reach->scratch, reach->stack, frame);
}

static void reach_from(Reach *reach, MirFunction *root) {
    enter(reach, root);
    while (reach->stack.count > 0) {
        ReachFrame *top = &reach->stack.items[reach->stack.count - 1];
        if (top->untried.count > 0) {
            enter(reach, top->untried.items[--top->untried.count]);
        } else {
            PUSH(reach->scratch, reach->order, top->function);
            reach->stack.count--;
        }
    }
}

void mir_order_functions(MirProgram *program) {
    Arena *scratch = arena_new();
    Reach reach = {.scratch = scratch,
                   .met = NEW_ARRAY(scratch, bool, program->functions.count),
                   .met_static = NEW_ARRAY(scratch, bool, program->statics.count),
                   .is_made = NEW_ARRAY(scratch, bool, RT_FIRST_LAYOUT + program->layouts.count)};
    reach_from(&reach, program->main);
    reach_from(&reach, program->finish);
    program->functions.count = reach.order.count;
    EACH (i, reach.order) {
        program->functions.items[i] = reach.order.items[i];
        program->functions.items[i]->id = i;
    }
    EACH (i, program->layouts)
        if (!reach.is_made[RT_FIRST_LAYOUT + i]) program->layouts.items[i]->function = NULL;
    arena_free(scratch);
}

/* ---- Panics ---- */

/* Functions are numbered by their ids, and closure types after them. */
typedef struct {
    MirSignature *signature;
    VEC(uint32_t) exposed; /* those that may panic if this does */
} PanicSource;

typedef struct {
    Arena *scratch;
    PanicSource *sources;
    uint32_t first_type;
    VEC(uint32_t) panicking; /* some more than once */
} Spread;

static void note_escape(Spread *spread, const MirFunction *function, const MirInstr *instr) {
    if (instr->unwind) return;
    if (mir_callee_signature(instr)) {
        bool is_direct = mir_is_direct_call(instr);
        uint32_t callee = is_direct ? instr->callee->id : spread->first_type + instr->args.items[0]->type->id;
        PUSH(spread->scratch, spread->sources[callee].exposed, function->id);
        if (mir_is_terminator(instr->op))
            PUSH(spread->scratch, spread->sources[function->id].exposed, callee);
    } else if (instr->op == MIR_UNWIND || mir_may_panic(instr)) {
        PUSH(spread->scratch, spread->panicking, function->id);
    }
}

void mir_infer_panics(MirProgram *program) {
    Spread spread = {.scratch = arena_new(), .first_type = program->functions.count};
    uint32_t count = spread.first_type + program->types.count;
    spread.sources = NEW_ARRAY(spread.scratch, PanicSource, count);
    EACH (i, program->functions) {
        MirFunction *function = program->functions.items[i];
        spread.sources[i].signature = &function->signature;
        EACH_BLOCK (block, function)
            EACH_INSTR (instr, block) note_escape(&spread, function, instr);
    }
    EACH (i, program->types)
        spread.sources[spread.first_type + i].signature = &program->types.items[i]->signature;
    EACH (i, program->layouts) {
        const MirLayout *layout = program->layouts.items[i];
        if (layout->function)
            PUSH(spread.scratch, spread.sources[layout->function->id].exposed,
                 spread.first_type + layout->type->id);
    }
    for (uint32_t i = 0; i < count; i++) spread.sources[i].signature->may_panic = false;
    EACH (i, spread.panicking) {
        PanicSource *source = &spread.sources[spread.panicking.items[i]];
        if (source->signature->may_panic) continue;
        source->signature->may_panic = true;
        EACH (j, source->exposed) PUSH(spread.scratch, spread.panicking, source->exposed.items[j]);
    }
    arena_free(spread.scratch);
}
