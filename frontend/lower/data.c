/* Making constructors, records and collections, and taking them apart. */
#include "frontend/lower/lowering.h"

MirValues make_ctor(Body *body, Shape *shape, uint32_t ctor, MirValues fields) {
    const CtorShape *described = shape_ctor(body->shapes, shape, ctor);
    MirLayout *layout = described->layout;
    if (layout)
        return one_word(body, fields.count ? mir_emit_new(&body->at, layout, fields)
                                           : mir_word(body->at.program, layout->type, layout->id));
    MirValues value = zero_words(body, shape);
    if (shape->decl->ctors.count > 1) value.items[0] = int_value(body, ctor);
    EACH (i, fields) value.items[described->places[i]] = fields.items[i];
    return value;
}

static MirValues read_words(Body *body, const CtorShape *ctor, MirValues value, uint32_t from, uint32_t to) {
    MirValues words = {0};
    for (uint32_t i = from; i < to; i++)
        PUSH(body->lowering->arena, words,
             ctor->layout ? mir_emit_access(&body->at, MIR_FIELD, ctor->layout, i, value)
                          : value.items[ctor->places[i]]);
    return words;
}

MirValues read_ctor(Body *body, Shape *shape, uint32_t ctor, MirValues value) {
    const CtorShape *described = shape_ctor(body->shapes, shape, ctor);
    return read_words(body, described, value, 0, described->words.count);
}

MirValues read_field(Body *body, const CtorShape *ctor, uint32_t field, MirValues value) {
    return read_words(body, ctor, value, ctor->starts[field], ctor->starts[field + 1]);
}

MirValues field_words(const CtorShape *ctor, uint32_t field, MirValues fields) {
    return mir_values_slice(fields, ctor->starts[field], ctor->starts[field + 1]);
}

int64_t ctor_key(Body *body, Shape *shape, uint32_t ctor) {
    const MirLayout *layout = shape_ctor(body->shapes, shape, ctor)->layout;
    return layout ? layout->id : ctor;
}

void guard_ctor(Body *body, Shape *shape, uint32_t ctor, MirValues value, MirBlock *otherwise) {
    if (shape->decl->ctors.count == 1) return;
    MirInstr *choice = emit_switch(body, value.items[0]);
    enter_arm(body, choice, ctor_key(body, shape, ctor));
    MirBlock *fits = body->at.block;
    enter_arm(body, choice, 0);
    emit_jump(body, otherwise, NO_VALUES);
    move_to(body, fits);
}

MirValues lower_get(Body *body, Term *term) {
    MirValues record = lower_value(body, term->record.subject);
    const CtorShape *ctor = shape_ctor(body->shapes, shape_in_frame(body, term->record.subject->type), 0);
    blame(body, term);
    return read_field(body, ctor, term->record.fields.items[0].index, record);
}

/* The record is taken apart first. Once `prune` makes each `get` of it in the new values read those parts, it
 * dies before they are computed, and what it held is unshared for them. */
MirValues lower_with(Body *body, Term *term) {
    Shape *shape = shape_in_frame(body, term->type);
    const CtorShape *ctor = shape_ctor(body->shapes, shape, 0);
    MirValues record = lower_value(body, term->record.subject);
    blame(body, term);
    MirValues fields = read_ctor(body, shape, 0, record);
    EACH (i, term->record.fields) {
        FieldUse use = term->record.fields.items[i];
        MirValues words = lower_value(body, use.value);
        EACH (j, words) fields.items[ctor->starts[use.index] + j] = words.items[j];
    }
    blame(body, term);
    MirValues result = make_ctor(body, shape, 0, fields);
    if (ctor->layout && fields.count) result.items[0]->def->index = true;
    return result;
}

MirValue *empty_collection(Body *body, Shape *shape) {
    return mir_object(body->at.program, shape_layout(body->shapes, shape), NO_VALUES);
}

typedef struct {
    MirLayout *layout;
    uint32_t first;
    MirFields words;
} Part;

static Part part_of(Body *body, Place place) {
    Shapes parts = shape_stand_in(body->shapes, place.collection)->args;
    return (Part){.layout = shape_layout(body->shapes, place.collection),
                  .first = place.part ? shape_words(body->shapes, parts.items[0]).count : 0,
                  .words = shape_words(body->shapes, parts.items[place.part])};
}

MirValues read_place(Body *body, MirValue *collection, Place place) {
    Part part = part_of(body, place);
    MirValues words = {0};
    EACH (i, part.words)
        PUSH(body->lowering->arena, words,
             mir_emit_access(&body->at, MIR_ELEMENT, part.layout, part.first + i,
                             VALUES(collection, place.index)));
    return words;
}

static MirInstr *emit_update(Body *body, MirOp op, MirValue *collection, Place place) {
    Part part = part_of(body, place);
    MirInstr *update = mir_emit(&body->at, op, VALUES(collection, place.index));
    update->layout = part.layout;
    update->index = part.first;
    mir_add_result(&body->at, update, collection->type);
    return update;
}

MirValues take_place(Body *body, MirValue *collection, Place place) {
    MirFields words = part_of(body, place).words;
    bool holds_references = false;
    EACH (i, words) holds_references |= mir_is_reference(words.items[i].type);
    if (!holds_references) {
        MirValues result = one_word(body, collection);
        mir_values_append(body->lowering->arena, &result, read_place(body, collection, place));
        return result;
    }
    MirInstr *take = emit_update(body, MIR_TAKE, collection, place);
    EACH (i, words) mir_add_result(&body->at, take, words.items[i].type);
    return take->results;
}

MirValue *store_place(Body *body, MirValue *collection, Place place, MirValues words) {
    if (words.count == 0) return collection;
    MirInstr *store = emit_update(body, MIR_STORE, collection, place);
    mir_values_append(body->at.program->arena, &store->args, words);
    return store->results.items[0];
}

MirValue *push_element(Body *body, Shape *list_shape, MirValue *list, MirValues words) {
    Place end = {list_shape, 0, emit_prim(body, PRIM_LIST_LEN, VALUES(list))};
    return store_place(body, emit_prim(body, PRIM_LIST_EXTEND, VALUES(list)), end, words);
}

/* Each element goes in as soon as it is computed, so that a long literal keeps few values alive. */
MirValues lower_list(Body *body, Term *term) {
    Shape *shape = shape_in_frame(body, term->type);
    MirValue *list = empty_collection(body, shape);
    EACH (i, term->terms) {
        MirValues element = lower_value(body, term->terms.items[i]);
        blame(body, term);
        if (i == 0)
            list = emit_prim(body, PRIM_LIST_RESERVE, VALUES(list, int_value(body, term->terms.count)));
        list = emit_prim(body, PRIM_LIST_EXTEND, VALUES(list));
        list = store_place(body, list, (Place){shape, 0, int_value(body, i)}, element);
    }
    return one_word(body, list);
}
