/* The names of locals, for a debugger (mir/locals.h), and the descriptions of their types that
 * packaging/gdb/ail.py reads. */
#include "frontend/lower/lowering.h"

#include "base/json.h"

static MirLocalKind kind_of(const Shape *shape) {
    if (shape_kind(shape) == BUILTIN_INT) return MIR_LOCAL_INT;
    if (shape_kind(shape) == BUILTIN_FLOAT) return MIR_LOCAL_FLOAT;
    if (shape_kind(shape) == BUILTIN_BOOL) return MIR_LOCAL_BOOL;
    return shape_kind(shape) == BUILTIN_CHAR ? MIR_LOCAL_CHAR : MIR_LOCAL_OTHER;
}

static uint32_t type_number(Naming *naming, Shape *shape) {
    if (!g_hash_table_contains(naming->numbers, shape)) {
        g_hash_table_insert(naming->numbers, shape, GUINT_TO_POINTER(naming->types.count));
        PUSH(naming->arena, naming->types, shape);
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(naming->numbers, shape));
}

Naming *naming_new(Arena *arena) {
    Naming naming = {arena, .numbers = arena_table(arena, NULL, NULL)};
    return arena_copy(arena, &naming, sizeof naming);
}

/* Its type is left for when it gets its words: asking sooner could change the order of the MIR's types. */
static MirLocal *named(LoweredBody *body, const Local *local) {
    if (!local) return NULL;
    LocalSlot *slot = &body->frame->slots[local->index];
    if (slot->named) return slot->named;
    Span span = local->ident.span;
    slot->named = NEW(body->at.program->arena, MirLocal);
    *slot->named = (MirLocal){
        local->ident.name, {span.source->path, span.line, span.column}, .outer = named(body, local->outer)};
    if (local->index < body->frame->decl->params.count) {
        slot->named->parameter_of = body->job->function;
        slot->named->parameter_number = local->index + 1;
    }
    return slot->named;
}

void name_scope(LoweredBody *body, const Term *term) {
    if (!body->lowering->naming) return;
    const MirLocal *scope = named(body, term->innermost);
    if (body->at.site->scope != scope)
        body->at.site = mir_site_with_locals(body->at.program, body->at.site, scope, NULL);
}

/* Building SSA turns these writes into bindings. Nothing reads those of a `let`, so they add no parameter. */
void name_words(LoweredBody *body, const Local *local, MirValues words) {
    Naming *naming = body->lowering->naming;
    if (!naming || body->frame->decl->module->is_prelude || g_str_equal(local->ident.name, "_")) return;
    Shape *shape = shape_in_frame(body, local->type);
    MirLocal *name = named(body, local);
    name->kind = kind_of(shape);
    name->type_name = shape_name(body->shapes, shape);
    name->type_number = type_number(naming, shape);
    name->word_count = words.count;
    EACH (i, words) {
        MirInstr *write = mir_emit(&body->at, MIR_WRITE, VALUES(words.items[i]));
        write->index =
            local->is_var ? body->frame->slots[local->index].mutable.first + i : body->mutable_count++;
        write->named = arena_copy(body->lowering->arena, &(MirLocalWord){name, i}, sizeof(MirLocalWord));
    }
}

static json_t *numbers_json(Naming *naming, Shapes shapes) {
    json_t *numbers = json_array();
    EACH (i, shapes) json_array_append_new(numbers, json_integer(type_number(naming, shapes.items[i])));
    return numbers;
}

/* The offset and the width of each word in memory. */
static json_t *words_json(const MirLayout *layout) {
    json_t *words = json_array();
    EACH (i, layout->fields)
        json_array_append_new(
            words, json_pack("[ii]", layout->fields.items[i].offset, layout->fields.items[i].width));
    return words;
}

static json_t *ctor_json(Lowering *lowering, Shape *shape, uint32_t index) {
    const Ctor *declared = shape->decl->ctors.items[index];
    const CtorShape *ctor = &shape->ctors[index];
    json_t *names = json_array(), *words = ctor->layout ? words_json(ctor->layout) : json_array();
    EACH (i, declared->fields)
        json_array_append_new(names, json_pack("s?", declared->fields.items[i].ident.name));
    for (uint32_t i = 0; !ctor->layout && i < ctor->words.count; i++)
        json_array_append_new(words, json_integer(ctor->positions[i]));
    return json_pack("{ss sI so so so}", "name", declared->ident.name, "key",
                     (json_int_t)(ctor->layout ? ctor->layout->id : index), "names", names, "parts",
                     numbers_json(lowering->naming, ctor->fields), "words", words);
}

/* A boxed type without layouts has no values in this program, so its constructors are left out. */
static json_t *data_json(Lowering *lowering, Shape *shape) {
    json_t *ctors = json_array();
    if (!shape->is_boxed || shape->is_complete)
        EACH (i, shape->decl->ctors) json_array_append_new(ctors, ctor_json(lowering, shape, i));
    return json_pack("{ss so}", "kind", shape->is_boxed ? "boxed" : "inline", "ctors", ctors);
}

static json_t *type_json(Lowering *lowering, Shape *shape) {
    MirFields words = shape_words(lowering->shapes, shape);
    BuiltinType kind = shape_kind(shape);
    json_t *type = shape->decl && shape->decl->ctors.count > 0
                       ? data_json(lowering, shape)
                       : json_pack("{ss}", "kind", kind == BUILTIN_NONE ? "opaque" : shape->decl->ident.name);
    json_object_set_new(type, "name", json_text(shape->decl ? shape->decl->ident.name : "function"));
    json_object_set_new(type, "word_count", json_integer(words.count));
    if (kind == BUILTIN_LIST || kind == BUILTIN_MAP || kind == BUILTIN_SET || kind == BUILTIN_REF) {
        const MirLayout *layout = shape_layout(lowering->shapes, shape);
        json_object_update_new(type,
                               json_pack("{so so si}", "parts", numbers_json(lowering->naming, shape->args),
                                         "words", words_json(layout), "size", layout->size));
    }
    return type;
}

void describe_source_types(Lowering *lowering) {
    json_auto_t *types = json_array();
    EACH (i, lowering->naming->types)
        json_array_append_new(types, type_json(lowering, lowering->naming->types.items[i]));
    lowering->mir->source_types = arena_adopt(lowering->mir->arena, json_dumps(types, JSON_COMPACT), free);
}
