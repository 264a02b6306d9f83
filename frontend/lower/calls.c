/* Calls. A public function of the prelude is expanded in place: its panics and allocations are then the
 * caller's, and the caller's `catch` sees that an update cannot panic once its checks have passed. */
#include "frontend/lower/lowering.h"

#include <string.h>

enum { LONG_FUNCTION = 10000, BULKY_EXPANSION = 4 }; /* in variables */

MirValues flatten_arguments(LoweredBody *body, Arguments args) {
    MirValues words = {0};
    EACH (i, args) mir_values_append(body->lowering->arena, &words, args.items[i]);
    return words;
}

Shapes type_args_of(LoweredBody *body, const Term *name) {
    Shapes shapes = {0};
    EACH (i, name->name.type_args)
        PUSH(body->lowering->arena, shapes, shape_in_frame(body, name->name.type_args.items[i]));
    return shapes;
}

Decl *own_function(Decl *decl, Shapes *type_args) {
    if (decl->kind != DECL_METHOD) return decl->module->is_prelude || decl->foreign ? NULL : decl;
    const Shape *subject = type_args->items[0];
    const Decl *instance = class_instance(decl->owner, subject->decl);
    if (!instance) return NULL;
    *type_args = subject->args;
    return instance->methods.items[decl->method_index];
}

static Shape *result_of(LoweredBody *body, const Decl *decl, Shapes type_args) {
    return shape_of(body->shapes, decl->kind == DECL_FN ? type_resolve(decl->type)->result : decl->type,
                    type_args);
}

void lower_decl_body(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args, Destination to) {
    program_check_body(body->lowering->program, decl);
    SourceFrame *outer = body->frame;
    SourceFrame frame = {.decl = decl,
                         .type_args = type_args,
                         .slots = g_new0(LocalSlot, decl->local_count),
                         .result = result_of(body, decl, type_args),
                         .exit = to};
    body->frame = &frame;
    EACH (i, args) set_local(body, decl->params.items[i], args.items[i]);
    lower_into(body, decl->body, to);
    body->frame = outer;
    g_free(frame.slots);
}

static bool is_expanded(const Decl *decl) {
    return decl->kind == DECL_FN && decl->module->is_prelude && !decl->is_private && !decl->is_builtin;
}

/* In a very long function, expanding costs too much, so a prelude function is called instead. One that can
 * panic is still expanded, because its panic must name the caller's line. */
static bool is_better_called(const LoweredBody *body, const Decl *decl) {
    return body->at.function->variable_count > LONG_FUNCTION &&
           g_hash_table_contains(body->lowering->callable, decl);
}

/* Late reads and writing back look at one function, so they must see inside what is done with these. */
static bool is_about_slots(LoweredBody *body, const Decl *decl, Shapes type_args) {
    Shapes params = shape_of(body->shapes, decl->type, type_args)->args;
    BuiltinType subject = shape_kind(params.items[0]);
    return subject == BUILTIN_MAP || subject == BUILTIN_SET || subject == BUILTIN_REF ||
           subject == BUILTIN_OPTION;
}

static MirValues expand(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args) {
    uint32_t checks = body->check_count;
    uint32_t variables = body->at.function->variable_count;
    MirBlock *join = new_join(body, result_of(body, decl, type_args));
    lower_decl_body(body, decl, type_args, args, (Destination){.join = join});
    move_to(body, join);
    if (body->check_count == checks && body->at.function->variable_count - variables > BULKY_EXPANSION &&
        !is_about_slots(body, decl, type_args))
        g_hash_table_add(body->lowering->callable, decl);
    return join->params;
}

MirValues call_decl(LoweredBody *body, Decl *decl, Shapes type_args, Arguments args) {
    Decl *own = own_function(decl, &type_args);
    if (own) decl = own;
    if (decl->foreign) return call_extern(body, decl, args);
    if (decl->kind == DECL_METHOD || decl->is_builtin) return call_builtin(body, decl, type_args, args);
    if (is_expanded(decl) && !is_better_called(body, decl)) return expand(body, decl, type_args, args);
    return emit_call(body, request_function(body->lowering, body, decl, type_args)->function,
                     flatten_arguments(body, args));
}

MirValues call_prelude(LoweredBody *body, const char *name, Shapes type_args, Arguments args) {
    return call_decl(body, prelude_find(body->lowering->program, SPACE_VALUE, name), type_args, args);
}

MirValues expand_prelude(LoweredBody *body, const char *name, Shapes type_args, Arguments args) {
    return expand(body, prelude_find(body->lowering->program, SPACE_VALUE, name), type_args, args);
}

static void mark_prelude_use(LoweredBody *body, const Term *name) {
    if (name->kind == TERM_GLOBAL && name->name.decl->module->is_prelude &&
        !body->frame->decl->module->is_prelude)
        emit_mark(body, name->name.decl->ident.name);
}

static MirValues call_name(LoweredBody *body, Term *name, Arguments args) {
    Shapes type_args = type_args_of(body, name);
    mark_prelude_use(body, name);
    if (name->kind == TERM_GLOBAL) return call_decl(body, name->name.decl, type_args, args);
    const Ctor *ctor = name->name.ctor;
    return make_ctor(body, shape_make(body->shapes, ctor->data, type_args), ctor->index,
                     flatten_arguments(body, args));
}

/* A structural method gets a plain call, not a tail call, which could make it own its arguments. It would
 * then release them at each comparison of a Map's keys, and the counts would depend on the hash seed. */
void tail_call_name(LoweredBody *body, Term *name, Arguments args, Destination to) {
    Shapes type_args = type_args_of(body, name);
    Decl *decl = name->kind == TERM_GLOBAL ? name->name.decl : NULL;
    if (decl && is_expanded(decl)) {
        mark_prelude_use(body, name);
        lower_decl_body(body, decl, type_args, args, (Destination){.join = to.join});
    } else if (decl && own_function(decl, &type_args)) {
        deliver_tail(body, to, call_name(body, name, args));
    } else {
        deliver(body, to, call_name(body, name, args));
    }
}

static bool is_named_function(const Term *term) {
    return term->kind == TERM_CTOR || (term->kind == TERM_GLOBAL && term->name.decl->kind != DECL_CONST);
}

static Arguments lower_arguments(LoweredBody *body, Term *call) {
    Arguments args = {0};
    EACH (i, call->call.args) PUSH(body->lowering->arena, args, lower_value(body, call->call.args.items[i]));
    blame(body, call);
    return args;
}

MirValue *lower_callee(LoweredBody *body, Term *callee) {
    return is_named_function(callee) ? NULL : lower_word(body, callee);
}

MirValues call_callee(LoweredBody *body, Term *callee, MirValue *closure, Arguments args) {
    if (!closure) return call_name(body, callee, args);
    return emit_apply(body, shape_in_frame(body, callee->type), closure, flatten_arguments(body, args));
}

MirValues lower_call(LoweredBody *body, Term *term) {
    if (joins_yield(term)) return lower_joined_yield(body, term);
    if (calls_prelude(term, "collect")) return lower_collect(body, term);
    MirValue *closure = lower_callee(body, term->call.callee);
    return call_callee(body, term->call.callee, closure, lower_arguments(body, term));
}

void lower_tail_call(LoweredBody *body, Term *term, Destination to) {
    if (is_named_function(term->call.callee))
        tail_call_name(body, term->call.callee, lower_arguments(body, term), to);
    else
        deliver_tail(body, to, lower_call(body, term));
}

bool calls_prelude(const Term *term, const char *name) {
    const Term *callee = term_is_call(term) ? term->call.callee : NULL;
    return callee && callee->kind == TERM_GLOBAL && callee->name.decl->module->is_prelude &&
           strcmp(callee->name.decl->ident.name, name) == 0;
}
