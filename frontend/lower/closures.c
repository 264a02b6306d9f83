/* A `lam`, or a named function used as a value, becomes a function and a layout of its closure type. */
#include "frontend/lower/lowering.h"

typedef struct {
    LoweredBody body;
    SourceFrame frame;
    MirValue *self;
    Arguments args;
} Closure;

static void open_closure(Closure *closure, LoweredBody *outer, Shape *shape, const char *name) {
    Lowering *lowering = outer->lowering;
    MirType *type = shape_type(outer->shapes, shape);
    const MirSite *site =
        outer->at.site ? mir_site_new(lowering->mir, outer->at.site->position, name, NULL) : NULL;
    MirFunction *function = mir_function_new(lowering->mir, name, site);
    EACH (i, type->signature.results)
        PUSH(lowering->mir->arena, function->signature.results, type->signature.results.items[i]);

    *closure = (Closure){.body = body_open(lowering, outer->job, function),
                         .frame = {.decl = outer->frame->decl,
                                   .type_args = outer->frame->type_args,
                                   .slots = outer->frame->slots,
                                   .lam_depth = outer->frame->lam_depth + 1,
                                   .result = shape_result(shape)},
                         .self = mir_function_param(lowering->mir, function, type, MIR_UNDECIDED)};
    closure->body.frame = &closure->frame;
    closure->body.blame = outer->blame;
    for (uint32_t i = 0; i + 1 < shape->args.count; i++)
        PUSH(lowering->arena, closure->args,
             add_params(lowering, function, shape->args.items[i], MIR_UNDECIDED));
}

static MirLayout *closure_layout(const Closure *closure, MirFields fields) {
    MirFunction *function = closure->body.at.function;
    MirLayout *layout = mir_layout_new(closure->body.at.program, closure->self->type, function->name, fields);
    layout->function = function;
    return layout;
}

typedef struct {
    LocalSlot *slot;
    MirValues outside;
    const Local *local;
} Capture;

typedef struct {
    LoweredBody *outer;
    const Term *lam;
    VEC(Capture) list;
    MirValues words; /* the variables among them; a constant needs no capturing */
    MirFields fields;
} Captures;

static void find_captures(Term *term, void *context) {
    Captures *captures = context;
    LoweredBody *outer = captures->outer;
    term_each_child(term, find_captures, captures);
    if (term->kind != TERM_LOCAL || term->name.local->lam_depth > outer->frame->lam_depth) return;
    LocalSlot *slot = &outer->frame->slots[term->name.local->index];
    if (slot->captured_by == captures->lam) return;
    slot->captured_by = captures->lam;
    PUSH(outer->lowering->arena, captures->list, ((Capture){slot, slot->words, term->name.local}));
    MirFields fields = shape_words(outer->shapes, shape_in_frame(outer, term->name.local->type));
    EACH (i, slot->words) {
        if (slot->words.items[i]->kind != MIR_VARIABLE) continue;
        PUSH(outer->lowering->arena, captures->words, slot->words.items[i]);
        PUSH(outer->lowering->arena, captures->fields, fields.items[i]);
    }
}

static void read_captures(Closure *closure, const Captures *captures, MirLayout *layout) {
    uint32_t field = 0;
    EACH (i, captures->list) {
        LocalSlot *slot = captures->list.items[i].slot;
        slot->words = mir_values_copy(closure->body.lowering->arena, slot->words);
        EACH (j, slot->words)
            if (slot->words.items[j]->kind == MIR_VARIABLE)
                slot->words.items[j] =
                    mir_emit_access(&closure->body.at, MIR_FIELD, layout, field++, VALUES(closure->self));
        name_words(&closure->body, captures->list.items[i].local, slot->words);
    }
}

static const char *lam_name(LoweredBody *body) {
    const Decl *decl = body->frame->decl;
    const char *owner = decl->module->is_prelude ? decl->ident.name : body->job->function->name;
    return arena_printf(body->at.program->arena, "%s.lam", owner);
}

MirValues lower_lam(LoweredBody *body, Term *term) {
    blame(body, term);
    Captures captures = {.outer = body, .lam = term};
    find_captures(term->lam.body, &captures);

    Closure closure;
    open_closure(&closure, body, shape_in_frame(body, term->type), lam_name(body));
    closure.body.at.function->is_adapter = body->frame->decl->module->is_prelude;
    MirLayout *layout = closure_layout(&closure, captures.fields);
    read_captures(&closure, &captures, layout);
    EACH (i, term->lam.params) bind_pattern(&closure.body, term->lam.params.items[i], closure.args.items[i]);
    lower_into(&closure.body, term->lam.body, closure.frame.exit);
    body_close(&closure.body);

    EACH (i, captures.list) captures.list.items[i].slot->words = captures.list.items[i].outside;
    return one_word(body, captures.words.count ? mir_emit_new(&body->at, layout, captures.words)
                                               : mir_object(body->at.program, layout, NO_VALUES));
}

/* All uses of one of the program's own functions as a value get the same closure. A prelude function or a
 * constructor gets one for each use, so that a panic in it names that use. */
MirValue *lower_function_value(LoweredBody *body, Term *name) {
    Shapes type_args = type_args_of(body, name);
    Decl *own = name->kind == TERM_GLOBAL ? own_function(name->name.decl, &type_args) : NULL;
    LoweringJob *job = own ? request_function(body->lowering, body, own, type_args) : NULL;
    if (job && job->as_value) return job->as_value;

    Closure closure;
    const char *text = arena_printf(body->at.program->arena, "%s.value", name->name.text);
    open_closure(&closure, body, shape_in_frame(body, name->type), text);
    MirValue *value = mir_object(body->at.program, closure_layout(&closure, (MirFields){0}), NO_VALUES);
    tail_call_name(&closure.body, name, closure.args, closure.frame.exit);
    body_close(&closure.body);
    if (job) job->as_value = value;
    return value;
}
