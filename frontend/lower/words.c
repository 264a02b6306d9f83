/* The words of each shape, and the MIR types and layouts behind them.
 *
 * What a reference points at is worked out only when it is needed, which is what ends a recursive type. */
#include "frontend/lower/shapes.h"

/* A sum pays for its widest constructor in every value, so it is boxed sooner than a record. Option, Result
 * and Pair mostly carry results, and stay inline around anything that is itself inline. */
enum { WIDEST_RECORD = 8, WIDEST_SUM = 4, WIDEST_WRAPPER = 24 };

static void append_words(ShapeTable *table, MirFields *words, Shape *shape) {
    MirFields more = shape_words(table, shape);
    EACH (i, more) PUSH(table->arena, *words, more.items[i]);
}

static void set_one_word(ShapeTable *table, Shape *shape, MirType *type, uint32_t width) {
    shape->words = (MirFields){0};
    PUSH(table->arena, shape->words, ((MirField){.type = type, .width = width}));
}

static void set_reference(ShapeTable *table, Shape *shape, MirKind kind) {
    set_one_word(table, shape, mir_type_new(table->mir, kind, shape_name(table, shape)), 8);
    if (kind != MIR_DATA) PUSH(table->arena, table->unfinished, shape);
}

static void describe_ctors(ShapeTable *table, Shape *shape) {
    shape->ctors = NEW_ARRAY(table->arena, CtorShape, shape->decl->ctors.count);
    EACH (i, shape->decl->ctors) {
        const Ctor *ctor = shape->decl->ctors.items[i];
        CtorShape *described = &shape->ctors[i];
        described->starts = NEW_ARRAY(table->arena, uint32_t, ctor->fields.count + 1);
        EACH (j, ctor->fields) {
            Shape *field = shape_of(table, ctor->fields.items[j].type, shape->args);
            PUSH(table->arena, described->fields, field);
            append_words(table, &described->words, field);
            described->starts[j + 1] = described->words.count;
        }
    }
}

static uint32_t widest_inline(const Shape *shape) {
    if (shape_kind(shape) != BUILTIN_NONE) return WIDEST_WRAPPER;
    uint32_t with_fields = 0;
    EACH (i, shape->decl->ctors) with_fields += shape->ctors[i].words.count > 0;
    return with_fields > 1 ? WIDEST_SUM : WIDEST_RECORD;
}

/* Gives each of the constructor's words a position among the value's, adding words as needed. False once
 * there are too many. */
static bool position_words(ShapeTable *table, Shape *shape, CtorShape *ctor, uint32_t limit) {
    uint32_t taken = shape->decl->ctors.count > 1; /* a bit for each position; the first is the tag's */
    ctor->positions = NEW_ARRAY(table->arena, uint32_t, ctor->words.count);
    EACH (i, ctor->words) {
        MirField word = ctor->words.items[i];
        uint32_t position = 0;
        while (position < shape->words.count &&
               (taken >> position & 1 || shape->words.items[position].type != word.type))
            position++;
        if (position == limit) return false;
        if (position == shape->words.count) PUSH(table->arena, shape->words, word);
        shape->words.items[position].width = MAX(shape->words.items[position].width, word.width);
        ctor->positions[i] = position;
        taken |= 1U << position;
    }
    return true;
}

static bool spread_inline(ShapeTable *table, Shape *shape) {
    uint32_t ctor_count = shape->decl->ctors.count;
    describe_ctors(table, shape);
    if (ctor_count > 1) set_one_word(table, shape, table->mir->int_type, ctor_count <= 256 ? 1 : 4);
    uint32_t limit = widest_inline(shape);
    for (uint32_t i = 0; i < ctor_count; i++)
        if (!position_words(table, shape, &shape->ctors[i], limit)) return false;
    return true;
}

static void find_words(ShapeTable *table, Shape *shape) {
    MirProgram *mir = table->mir;
    switch (shape_kind(shape)) {
    case BUILTIN_UNIT: break;
    case BUILTIN_INT: set_one_word(table, shape, mir->int_type, 8); break;
    case BUILTIN_CHAR: set_one_word(table, shape, mir->int_type, 4); break;
    case BUILTIN_BOOL: set_one_word(table, shape, mir->int_type, 1); break;
    case BUILTIN_FLOAT: set_one_word(table, shape, mir->float_type, 8); break;
    case BUILTIN_STR: set_one_word(table, shape, mir->str_type, 8); break;
    case BUILTIN_FILE: set_one_word(table, shape, mir->resource_type, 8); break;
    case BUILTIN_LIST: set_reference(table, shape, MIR_LIST); break;
    case BUILTIN_MAP: set_reference(table, shape, MIR_MAP); break;
    case BUILTIN_REF: set_reference(table, shape, MIR_CELL); break;
    case BUILTIN_SET:
    case BUILTIN_ITER: shape->words = shape_words(table, shape_stand_in(table, shape)); break;
    case BUILTIN_NONE:
    case BUILTIN_OPTION:
    case BUILTIN_RESULT:
    case BUILTIN_PAIR:
    case BUILTIN_TRIPLE:
    case BUILTIN_COUNT:
        shape->is_boxed =
            shape->decl && (data_facts(table, shape->decl)->is_recursive || !spread_inline(table, shape));
        if (shape->is_boxed || !shape->decl)
            set_reference(table, shape, shape->decl ? MIR_DATA : MIR_CLOSURE);
    }
}

MirFields shape_words(ShapeTable *table, Shape *shape) {
    if (!shape->has_words) find_words(table, shape);
    shape->has_words = true;
    return shape->words;
}

Shape *shape_stand_in(ShapeTable *table, Shape *shape) {
    if (shape_kind(shape) == BUILTIN_SET)
        return shape_builtin(table, BUILTIN_MAP,
                             SHAPES(shape->args.items[0], shape_builtin(table, BUILTIN_UNIT, NO_SHAPES)));
    if (shape_kind(shape) != BUILTIN_ITER) return shape;
    Shape *walk = shape_make(table, NULL, SHAPES(shape_builtin(table, BUILTIN_OPTION, shape->args)));
    Shape *parts =
        shape_builtin(table, BUILTIN_REF, SHAPES(shape_builtin(table, BUILTIN_LIST, SHAPES(shape))));
    Shape *waiting = shape_builtin(table, BUILTIN_OPTION, SHAPES(parts));
    return shape_make(table, NULL, SHAPES(shape_builtin(table, BUILTIN_INT, NO_SHAPES), waiting, walk));
}

static void complete_signature(ShapeTable *table, Shape *shape, MirType *type) {
    Arena *arena = table->mir->arena;
    PUSH(arena, type->signature.params, ((MirParam){.type = type}));
    EACH (i, shape->args) {
        MirFields words = shape_words(table, shape->args.items[i]);
        EACH (j, words) {
            if (i + 1 < shape->args.count)
                PUSH(arena, type->signature.params, ((MirParam){.type = words.items[j].type}));
            else
                PUSH(arena, type->signature.results, words.items[j].type);
        }
    }
}

MirType *shape_type(ShapeTable *table, Shape *shape) {
    shape = shape_stand_in(table, shape);
    MirType *type = shape_words(table, shape).items[0].type;
    if (shape->is_complete) return type;
    shape->is_complete = true;
    if (type->kind == MIR_CLOSURE) {
        complete_signature(table, shape, type);
        return type;
    }
    MirFields content = {0};
    EACH (i, shape->args) append_words(table, &content, shape->args.items[i]);
    mir_layout_new(table->mir, type, type->name, content);
    return type;
}

MirLayout *shape_layout(ShapeTable *table, Shape *shape) {
    return shape_type(table, shape)->layouts.items[0];
}

void shapes_finish(ShapeTable *table) {
    EACH (i, table->unfinished) shape_type(table, table->unfinished.items[i]);
}

const CtorShape *shape_ctor(ShapeTable *table, Shape *shape, uint32_t index) {
    MirFields words = shape_words(table, shape);
    if (shape->is_boxed && !shape->is_complete) {
        shape->is_complete = true;
        if (!shape->ctors) describe_ctors(table, shape);
        EACH (i, shape->decl->ctors)
            shape->ctors[i].layout =
                mir_layout_new(table->mir, words.items[0].type, shape->decl->ctors.items[i]->ident.name,
                               shape->ctors[i].words);
    }
    return &shape->ctors[index];
}
