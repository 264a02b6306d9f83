/* `at`, `assign` and `update`.
 *
 * A place is a path from a `var` to one of its parts. Storing there opens the path from the outside in: each
 * step checks its index, makes its collection unique, and moves the part out. Then the steps are closed in
 * the opposite order, and each puts its new part back. Nothing else holds a part in between, so the update is
 * in place whatever the optimiser does.
 *
 * A `catch` may read the variable after a panic. So each open step has a handler of its own, which puts the
 * old part back and goes on to the handler of the step before. Only the innermost part is then still needed
 * while the function runs. `prune` drops these handlers where nothing can panic or nothing reads the
 * variable.
 */
#include "frontend/lower/lowering.h"

#include "mir/forward.h"

/* One `get` or `at` of a place. */
typedef struct {
    const Term *term;
    Shape *shape; /* of the whole that it selects from */
    MirValues index, fallback;
    Mutable whole, part;
    /* While it is open. */
    MirValues rest;     /* a record's fields, or the collection without the part */
    MirValue *position; /* the index or the entry */
    MirValue *length;   /* of a Map, before a default was inserted */
    MirBlock *outer_handler;
} PlaceStep;

typedef struct {
    VEC(PlaceStep) steps; /* the outermost first */
    Mutable variable;
} Place;

static PlaceStep lower_operands(LoweredBody *body, const Term *term) {
    PlaceStep step = {.term = term, .shape = shape_in_frame(body, term_whole(term)->type)};
    if (term->kind != TERM_AT) return step;
    step.index = lower_value(body, term->at.index);
    if (term->at.fallback) step.fallback = lower_value(body, term->at.fallback);
    return step;
}

MirValues lower_at(LoweredBody *body, Term *term) {
    MirValues whole = lower_value(body, term->at.subject);
    PlaceStep step = lower_operands(body, term);
    Shapes types = step.shape->args;
    blame(body, term);
    if (term->at.fallback)
        return expand_prelude(body, "map_at_or", types, ARGUMENTS(whole, step.index, step.fallback));
    const char *name = shape_kind(step.shape) == BUILTIN_LIST ? "list_get" : "str_byte";
    return expand_prelude(body, shape_kind(step.shape) == BUILTIN_MAP ? "map_at" : name, types,
                          ARGUMENTS(whole, step.index));
}

/* Evaluates the indices, keys and defaults from left to right, and does not read the variable yet. */
static Place lower_place(LoweredBody *body, const Term *term) {
    if (term->kind == TERM_LOCAL)
        return (Place){.variable = body->frame->slots[term->name.local->index].mutable};
    Place place = lower_place(body, term_whole(term));
    PlaceStep step = lower_operands(body, term);
    PUSH(body->lowering->arena, place.steps, step);
    return place;
}

static MirValues pair_field(LoweredBody *body, Shape *first, Shape *second, uint32_t field, MirValues pair) {
    Shape *shape = shape_builtin(body->shapes, BUILTIN_PAIR, SHAPES(first, second));
    return read_field(body, shape_ctor(body->shapes, shape, 0), field, pair);
}

static MirValues open_field(LoweredBody *body, PlaceStep *step, MirValues record) {
    step->rest = read_ctor(body, step->shape, 0, record);
    return field_words(shape_ctor(body->shapes, step->shape, 0), step->term->record.fields.items[0].index,
                       step->rest);
}

static MirValues open_element(LoweredBody *body, PlaceStep *step, MirValues list) {
    step->position = step->index.items[0];
    emit_prim(body, PRIM_CHECK_INDEX, VALUES(step->position, emit_prim(body, PRIM_LIST_LEN, list)));
    MirValues taken = take_slot(body, emit_prim(body, PRIM_LIST_UNSHARE, list),
                                (ElementSlot){step->shape, 0, step->position});
    step->rest = mir_values_slice(taken, 0, 1);
    return mir_values_slice(taken, 1, taken.count);
}

static MirValues open_byte(LoweredBody *body, PlaceStep *step, MirValues text) {
    step->position = step->index.items[0];
    step->rest = text;
    return expand_prelude(body, "str_byte", NO_SHAPES, ARGUMENTS(text, step->index));
}

static MirValues open_entry(LoweredBody *body, PlaceStep *step, MirValues map) {
    Shapes types = step->shape->args;
    Shape *integer = body->lowering->int_shape;
    step->length = call_prelude(body, "map_len", types, ARGUMENTS(map)).items[0];
    MirValues claimed =
        step->term->at.fallback
            ? expand_prelude(body, "map_claim_or", types, ARGUMENTS(map, step->index, step->fallback))
            : expand_prelude(body, "map_claim", types, ARGUMENTS(map, step->index));
    Shape *opened = shape_builtin(body->shapes, BUILTIN_PAIR, SHAPES(step->shape, types.items[1]));
    MirValues taken = pair_field(body, integer, opened, 1, claimed);
    step->position = pair_field(body, integer, opened, 0, claimed).items[0];
    step->rest = pair_field(body, step->shape, types.items[1], 0, taken);
    return pair_field(body, step->shape, types.items[1], 1, taken);
}

/* Takes the whole apart, and gives the part. */
static MirValues take_part(LoweredBody *body, PlaceStep *step, MirValues whole) {
    if (step->term->kind == TERM_GET) return open_field(body, step, whole);
    if (shape_kind(step->shape) == BUILTIN_LIST) return open_element(body, step, whole);
    return shape_kind(step->shape) == BUILTIN_STR ? open_byte(body, step, whole)
                                                  : open_entry(body, step, whole);
}

static MirValues with_field(LoweredBody *body, const PlaceStep *step, MirValues part) {
    MirValues fields = mir_values_copy(body->lowering->arena, step->rest);
    uint32_t start =
        shape_ctor(body->shapes, step->shape, 0)->starts[step->term->record.fields.items[0].index];
    EACH (i, part) fields.items[start + i] = part.items[i];
    return remake_record(body, step->shape, fields);
}

/* Gives the whole again, with this part in it. */
static MirValues put_part(LoweredBody *body, const PlaceStep *step, MirValues part) {
    if (step->term->kind == TERM_GET) return with_field(body, step, part);
    MirValue *rest = step->rest.items[0];
    if (shape_kind(step->shape) == BUILTIN_LIST)
        return one_word(body, store_slot(body, rest, (ElementSlot){step->shape, 0, step->position}, part));
    if (shape_kind(step->shape) == BUILTIN_STR)
        return one_word(body,
                        emit_prim(body, PRIM_STR_SET_BYTE, VALUES(rest, step->position, part.items[0])));
    return call_prelude(body, "entry_store_value", step->shape->args,
                        ARGUMENTS(step->rest, VALUES(step->position), part));
}

/* Gives the whole as it was before the step was opened. */
static MirValues restore_part(LoweredBody *body, const PlaceStep *step, MirValues part) {
    if (shape_kind(step->shape) == BUILTIN_STR) return step->rest;
    if (step->term->kind == TERM_GET || !step->term->at.fallback) return put_part(body, step, part);
    return expand_prelude(body, "map_restore", step->shape->args,
                          ARGUMENTS(step->rest, VALUES(step->position), part, VALUES(step->length)));
}

/* Opens the first `count` steps, and gives what holds the part that they lead to. */
static Mutable open_steps(LoweredBody *body, Place *place, uint32_t count) {
    bool may_be_caught = body->handler != place->variable.handler;
    Mutable current = place->variable;
    for (PlaceStep *step = place->steps.items; count-- > 0; step++) {
        blame(body, step->term);
        step->whole = current;
        MirValues part = take_part(body, step, read_mutable(body, current));
        current = step->part = new_mutable(body, shape_in_frame(body, step->term->type), part);
        step->outer_handler = body->handler;
        if (may_be_caught) body->handler = new_block(body);
    }
    return current;
}

static void lower_handler(LoweredBody *body, const PlaceStep *step, MirBlock *handler) {
    MirBlock *resume = body->at.block;
    move_to(body, handler);
    write_mutable(body, step->whole, restore_part(body, step, read_mutable(body, step->part)));
    emit_jump(body, step->outer_handler, NO_VALUES);
    move_to(body, resume);
}

static void close_steps(LoweredBody *body, const Place *place, uint32_t count) {
    while (count-- > 0) {
        const PlaceStep *step = &place->steps.items[count];
        MirBlock *handler = body->handler;
        body->handler = step->outer_handler;
        blame(body, step->term);
        if (handler != step->outer_handler) lower_handler(body, step, handler);
        write_mutable(body, step->whole, put_part(body, step, read_mutable(body, step->part)));
    }
}

MirValues lower_assign(LoweredBody *body, Term *term) {
    Place place = lower_place(body, term->assign.place);
    MirValues value = lower_value(body, term->assign.value);
    uint32_t count = place.steps.count;
    /* A last step into a Map needs no old value, and inserts a missing key. */
    const PlaceStep *last = count > 0 ? &place.steps.items[count - 1] : NULL;
    bool inserts = last && shape_kind(last->shape) == BUILTIN_MAP;
    Mutable target = open_steps(body, &place, count - inserts);
    if (inserts) {
        blame(body, last->term);
        value = call_prelude(body, "map_put", last->shape->args,
                             ARGUMENTS(read_mutable(body, target), last->index, value));
    }
    write_mutable(body, target, value);
    close_steps(body, &place, count - inserts);
    return NO_VALUES;
}

/* A closure whose function is known here is called directly. Whether the call can panic, and so whether the
 * old value must be kept, then depends on that function alone, and not on all the closures of its type. */
static MirValues call_update(LoweredBody *body, Term *callee, MirValue *closure, Arguments args) {
    const MirInstr *made = closure ? mir_made_by(closure, MIR_NEW) : NULL;
    const MirLayout *layout = made ? made->layout : NULL;
    if (closure && closure->kind == MIR_OBJECT) layout = closure->layout;
    if (!layout) return call_callee(body, callee, closure, args);
    MirValues words = one_word(body, closure);
    mir_values_append(body->lowering->arena, &words, flatten_arguments(body, args));
    return emit_call(body, layout->function, words);
}

MirValues lower_update(LoweredBody *body, Term *term) {
    Place place = lower_place(body, term->call.args.items[0]);
    MirValue *closure = lower_callee(body, term->call.callee);
    Arguments args = {0};
    EACH (i, term->call.args)
        PUSH(body->lowering->arena, args, i > 0 ? lower_value(body, term->call.args.items[i]) : NO_VALUES);
    Mutable target = open_steps(body, &place, place.steps.count);
    args.items[0] = read_mutable(body, target);
    blame(body, term);
    write_mutable(body, target, call_update(body, term->call.callee, closure, args));
    close_steps(body, &place, place.steps.count);
    return NO_VALUES;
}
