/* The structural eq, compare, show and hash of a data type.
 *
 * They borrow the values, so that the comparisons a Map makes leave no trace in the counts. The last field is
 * a tail call, so that a long list takes no stack. */
#include "frontend/lower/lowering.h"

static const Destination RETURN = {0};

static bool is_binary(Derived derived) {
    return derived == DERIVED_EQ || derived == DERIVED_COMPARE;
}

static bool is_show(Derived derived) {
    return derived == DERIVED_SHOW || derived == DERIVED_SHOW_EXACTLY;
}

/* `eq` and `compare` take two values. `show` and `hash` take the text or the hash so far, then the value. */
void declare_derived(Lowering *lowering, LoweringJob *job) {
    static const char *const names[] = {"eq", "compare", "show", "hash", "show_exactly"};
    MirProgram *mir = lowering->mir;
    MirType *result = is_show(job->derived) ? mir->str_type : mir->int_type;
    job->function = mir_function_new(
        mir, applied_name(lowering->shapes, names[job->derived], SHAPES(job->derived_for)), NULL);
    PUSH(mir->arena, job->function->signature.results, result);
    if (is_binary(job->derived))
        add_params(lowering, job->function, job->derived_for, MIR_BORROW);
    else
        mir_function_param(mir, job->function, result, MIR_OWN);
    add_params(lowering, job->function, job->derived_for, MIR_BORROW);
}

typedef struct {
    LoweredBody *body;
    Shape *shape;
    Derived derived;
    MirValues first, second; /* the parameters */
    MirBlock *differ;        /* where a binary one goes if the constructors do */
} Method;

typedef void LowerCtor(const Method *method, uint32_t ctor);

static void for_each_ctor(const Method *method, MirValues value, LowerCtor *lower) {
    LoweredBody *body = method->body;
    uint32_t count = method->shape->decl->ctors.count;
    MirInstr *choice = count > 1 ? emit_switch(body, value.items[0]) : NULL;
    for (uint32_t ctor = 0; ctor < count; ctor++) {
        if (choice) enter_arm(body, choice, ctor_key(body, method->shape, ctor));
        lower(method, ctor);
    }
}

static void compare_fields(const Method *method, uint32_t index) {
    LoweredBody *body = method->body;
    const CtorShape *ctor = shape_ctor(body->shapes, method->shape, index);
    bool is_eq = method->derived == DERIVED_EQ;
    int64_t undecided = is_eq ? true : ORDER_EQ;
    guard_ctor(body, method->shape, index, method->second, method->differ);
    MirValue *verdict = int_value(body, undecided);
    EACH (i, ctor->fields) {
        if (i > 0) {
            MirInstr *choice = emit_switch(body, verdict);
            enter_arm(body, choice, undecided);
            MirBlock *next = body->at.block;
            enter_arm(body, choice, 0);
            deliver(body, RETURN, VALUES(verdict));
            move_to(body, next);
        }
        MirValues left = read_field(body, ctor, i, method->first);
        MirValues right = read_field(body, ctor, i, method->second);
        verdict = (is_eq ? emit_eq : emit_compare)(body, ctor->fields.items[i], left, right);
    }
    deliver_tail(body, RETURN, VALUES(verdict));
}

static void give_index(const Method *method, uint32_t ctor) {
    emit_jump(method->body, method->differ, VALUES(int_value(method->body, ctor)));
}

static MirValues ctor_index(Method method, MirValues value) {
    if (!method.shape->is_boxed) return mir_values_slice(value, 0, 1);
    method.differ = new_join(method.body, method.body->lowering->int_shape);
    for_each_ctor(&method, value, give_index);
    move_to(method.body, method.differ);
    return method.differ->params;
}

static void lower_binary(Method *method) {
    LoweredBody *body = method->body;
    method->differ = new_block(body);
    for_each_ctor(method, method->first, compare_fields);
    move_to(body, method->differ);
    if (method->derived == DERIVED_EQ) {
        deliver(body, RETURN, VALUES(int_value(body, false)));
    } else if (method->shape->decl->ctors.count > 1) {
        MirValues left = ctor_index(*method, method->first);
        MirValues right = ctor_index(*method, method->second);
        deliver(body, RETURN, VALUES(emit_compare(body, body->lowering->int_shape, left, right)));
    }
}

static void hash_fields(const Method *method, uint32_t index) {
    LoweredBody *body = method->body;
    const CtorShape *ctor = shape_ctor(body->shapes, method->shape, index);
    MirValues fields = read_ctor(body, method->shape, index, method->second);
    MirValue *hash = method->first.items[0];
    if (method->shape->decl->ctors.count > 1)
        hash = emit_prim(body, PRIM_HASH_INT, VALUES(hash, int_value(body, index)));
    EACH (i, ctor->fields) hash = emit_hash(body, ctor->fields.items[i], hash, field_words(ctor, i, fields));
    deliver_tail(body, RETURN, VALUES(hash));
}

static MirValue *append_text(LoweredBody *body, MirValue *out, const char *text) {
    return emit_prim(body, PRIM_STR_CONCAT, VALUES(out, text_value(body, text)));
}

static void show_fields(const Method *method, uint32_t index) {
    LoweredBody *body = method->body;
    const CtorShape *ctor = shape_ctor(body->shapes, method->shape, index);
    MirValues fields = read_ctor(body, method->shape, index, method->second);
    const char *opening =
        arena_printf(body->at.program->arena, "%s%s", method->shape->decl->ctors.items[index]->ident.name,
                     ctor->fields.count ? "(" : "");
    MirValue *out = append_text(body, method->first.items[0], opening);
    EACH (i, ctor->fields) {
        out = emit_show_onto(body, ctor->fields.items[i], out, field_words(ctor, i, fields));
        out = append_text(body, out, i + 1 < ctor->fields.count ? ", " : ")");
    }
    deliver(body, RETURN, VALUES(out));
}

void lower_derived(LoweredBody *body) {
    MirValues params = body->at.block->params;
    Derived derived = body->job->derived;
    uint32_t split = is_binary(derived) ? params.count / 2 : 1;
    Method method = {.body = body,
                     .shape = body->job->derived_for,
                     .derived = derived,
                     .first = mir_values_slice(params, 0, split),
                     .second = mir_values_slice(params, split, params.count)};
    /* Only the exact `show` of a collection comes here. It is the plain one, expanded in this job. */
    const char *shown_by = method_in_prelude(DERIVED_SHOW, method.shape);
    if (shown_by)
        deliver(body, RETURN,
                expand_prelude(body, shown_by, method.shape->args, ARGUMENTS(method.first, method.second)));
    else if (is_binary(derived))
        lower_binary(&method);
    else
        for_each_ctor(&method, method.second, is_show(derived) ? show_fields : hash_fields);
}
