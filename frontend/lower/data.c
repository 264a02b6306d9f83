/* Making constructors, records and collections, and taking them apart. */
#include "frontend/lower/lowering.h"

MirValues make_ctor(LoweredBody *body, Shape *shape, uint32_t ctor, MirValues fields) {
    const CtorShape *described = shape_ctor(body->shapes, shape, ctor);
    MirLayout *layout = described->layout;
    if (layout)
        return one_word(body, fields.count ? mir_emit_new(&body->at, layout, fields)
                                           : mir_word(body->at.program, layout->type, layout->id));
    MirValues value = zero_words(body, shape);
    if (shape->decl->ctors.count > 1) value.items[0] = int_value(body, ctor);
    EACH (i, fields) value.items[described->positions[i]] = fields.items[i];
    return value;
}

static MirValues read_words(LoweredBody *body, const CtorShape *ctor, MirValues value, uint32_t from,
                            uint32_t to) {
    MirValues words = {0};
    for (uint32_t i = from; i < to; i++)
        PUSH(body->lowering->arena, words,
             ctor->layout ? mir_emit_access(&body->at, MIR_FIELD, ctor->layout, i, value)
                          : value.items[ctor->positions[i]]);
    return words;
}

MirValues read_ctor(LoweredBody *body, Shape *shape, uint32_t ctor, MirValues value) {
    const CtorShape *described = shape_ctor(body->shapes, shape, ctor);
    return read_words(body, described, value, 0, described->words.count);
}

MirValues read_field(LoweredBody *body, const CtorShape *ctor, uint32_t field, MirValues value) {
    return read_words(body, ctor, value, ctor->starts[field], ctor->starts[field + 1]);
}

MirValues field_words(const CtorShape *ctor, uint32_t field, MirValues fields) {
    return mir_values_slice(fields, ctor->starts[field], ctor->starts[field + 1]);
}

int64_t ctor_key(LoweredBody *body, Shape *shape, uint32_t ctor) {
    const MirLayout *layout = shape_ctor(body->shapes, shape, ctor)->layout;
    return layout ? layout->id : ctor;
}

void guard_ctor(LoweredBody *body, Shape *shape, uint32_t ctor, MirValues value, MirBlock *otherwise) {
    if (shape->decl->ctors.count == 1) return;
    MirInstr *choice = emit_switch(body, value.items[0]);
    enter_arm(body, choice, ctor_key(body, shape, ctor));
    MirBlock *fits = body->at.block;
    enter_arm(body, choice, 0);
    emit_jump(body, otherwise, NO_VALUES);
    move_to(body, fits);
}

MirValues lower_get(LoweredBody *body, Term *term) {
    MirValues record = lower_value(body, term->record.subject);
    const CtorShape *ctor = shape_ctor(body->shapes, shape_in_frame(body, term->record.subject->type), 0);
    blame(body, term);
    return read_field(body, ctor, term->record.fields.items[0].index, record);
}

MirValues remake_record(LoweredBody *body, Shape *shape, MirValues fields) {
    MirValues result = make_ctor(body, shape, 0, fields);
    if (shape->is_boxed && fields.count) result.items[0]->def->is_with = true;
    return result;
}

/* The record is taken apart before the new values are computed. `prune` makes each `get` of it in those
 * values read the parts instead. So the record is dead by then, and what it held is unique. */
MirValues lower_with(LoweredBody *body, Term *term) {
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
    return remake_record(body, shape, fields);
}

MirValue *empty_collection(LoweredBody *body, Shape *shape) {
    return mir_object(body->at.program, shape_layout(body->shapes, shape), NO_VALUES);
}

typedef struct {
    MirLayout *layout;
    uint32_t first;
    MirFields words;
} SlotWords;

static SlotWords words_of_slot(LoweredBody *body, ElementSlot slot) {
    Shapes parts = shape_stand_in(body->shapes, slot.collection)->args;
    return (SlotWords){.layout = shape_layout(body->shapes, slot.collection),
                       .first = slot.part ? shape_words(body->shapes, parts.items[0]).count : 0,
                       .words = shape_words(body->shapes, parts.items[slot.part])};
}

MirValues read_slot(LoweredBody *body, MirValue *collection, ElementSlot slot) {
    SlotWords part = words_of_slot(body, slot);
    MirValues words = {0};
    EACH (i, part.words)
        PUSH(body->lowering->arena, words,
             mir_emit_access(&body->at, MIR_ELEMENT, part.layout, part.first + i,
                             VALUES(collection, slot.index)));
    return words;
}

static MirInstr *emit_update(LoweredBody *body, MirOp op, MirValue *collection, ElementSlot slot) {
    SlotWords part = words_of_slot(body, slot);
    MirInstr *update = mir_emit(&body->at, op, VALUES(collection, slot.index));
    update->layout = part.layout;
    update->index = part.first;
    mir_add_result(&body->at, update, collection->type);
    return update;
}

MirValues take_slot(LoweredBody *body, MirValue *collection, ElementSlot slot) {
    MirFields words = words_of_slot(body, slot).words;
    bool holds_references = false;
    EACH (i, words) holds_references |= mir_is_reference(words.items[i].type);
    if (!holds_references) {
        MirValues result = one_word(body, collection);
        mir_values_append(body->lowering->arena, &result, read_slot(body, collection, slot));
        return result;
    }
    MirInstr *take = emit_update(body, MIR_TAKE, collection, slot);
    EACH (i, words) mir_add_result(&body->at, take, words.items[i].type);
    return take->results;
}

MirValue *store_slot(LoweredBody *body, MirValue *collection, ElementSlot slot, MirValues words) {
    if (words.count == 0) return collection;
    MirInstr *store = emit_update(body, MIR_STORE, collection, slot);
    mir_values_append(body->at.program->arena, &store->args, words);
    return store->results.items[0];
}

MirValue *push_element(LoweredBody *body, Shape *list_shape, MirValue *list, MirValues words) {
    ElementSlot end = {list_shape, 0, emit_prim(body, PRIM_LIST_LEN, VALUES(list))};
    return store_slot(body, emit_prim(body, PRIM_LIST_EXTEND, VALUES(list)), end, words);
}

/* Each element goes in as soon as it is computed, so that a long literal keeps few values alive. */
MirValues lower_list(LoweredBody *body, Term *term) {
    Shape *shape = shape_in_frame(body, term->type);
    MirValue *list = empty_collection(body, shape);
    EACH (i, term->terms) {
        MirValues element = lower_value(body, term->terms.items[i]);
        blame(body, term);
        if (i == 0)
            list = emit_prim(body, PRIM_LIST_RESERVE, VALUES(list, int_value(body, term->terms.count)));
        list = emit_prim(body, PRIM_LIST_EXTEND, VALUES(list));
        list = store_slot(body, list, (ElementSlot){shape, 0, int_value(body, i)}, element);
    }
    return one_word(body, list);
}
