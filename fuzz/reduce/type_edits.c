/* Edits that simplify a type, together with the terms that build it and the patterns that take it apart. */
#include "fuzz/reduce/reducer.h"

#include <string.h>

typedef struct {
    const char *type, *value;
} Sample;

static const Sample SIMPLE[] = {{"(con Int)", "0"}, {"(con Str)", "(str 0)"}};

/* Puts one field, or none, in place of the fields from `first` up to `end`. */
static bool try_replacing_fields(Reducer *r, const Sexp *ctor, uint32_t first, uint32_t end,
                                 const Sample *by) {
    const char *name = ctor->items[1].text, *field = by ? by->type : "";
    const Sexp *old = &ctor->items[first + 2];
    if (by && sexp_has_head(old, "field"))
        field = arena_printf(r->best.arena, "(field %s %s)", old->items[1].text, field);
    reducer_edit(r, items_span(ctor, first + 2, end + 2), field);
    EACH (i, r->best.nodes) {
        const Sexp *use = r->best.nodes.items[i];
        bool is_call = is_call_of(use, name);
        if (!(is_call || sexp_has_head(use, name)) || use->count != ctor->count - !is_call) continue;
        Span span = items_span(use, first + 1 + is_call, end + 1 + is_call);
        if (by)
            reducer_edit(r, span, is_call ? by->value : "_");
        else if (end - first == ctor->count - 2)
            reducer_edit(r, use->span, name);
        else
            reducer_edit(r, span, "");
    }
    return reducer_try(r);
}

/* A failure often needs a type to be on the heap. One recursive field does that as well as many others. */
static bool try_fewer_fields(Reducer *r, const Sexp *data, const Sexp *ctor) {
    const char *arguments = operands_text(r, clause_of(data, "vars"));
    Sample recursive = {
        arena_printf(r->best.arena, "(con Option (con %s %s))", data->items[1].text, arguments), "None"};
    const Sample *const replacements[] = {NULL, &SIMPLE[0], &SIMPLE[1], &recursive};
    uint32_t count = ctor->count - 2;
    for (uint32_t length = count; length > 0; length /= 2)
        for (uint32_t end = count; end >= length; end -= (length + 1) / 2)
            for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++)
                if (try_replacing_fields(r, ctor, end - length, end, replacements[i])) return true;
    return false;
}

/* Drops the fields' names. A `get` of one becomes a pattern. */
static bool try_positional(Reducer *r, const Sexp *ctor) {
    Arena *arena = r->best.arena;
    for (uint32_t index = 2; index < ctor->count && sexp_has_head(&ctor->items[index], "field"); index++) {
        const Sexp *field = &ctor->items[index];
        reducer_edit(r, field->span, span_text(arena, field->items[2].span));
        const char *pattern = ctor->items[1].text;
        for (uint32_t i = 2; i < ctor->count; i++)
            pattern = arena_printf(arena, "%s %s", pattern, i == index ? "part" : "_");
        EACH (i, r->best.nodes) {
            const Sexp *get = r->best.nodes.items[i];
            if (sexp_has_head(get, "get") && get->count == 3 &&
                sexp_is_name(&get->items[2], field->items[1].text))
                reducer_edit(
                    r, get->span,
                    arena_printf(arena, "(let (%s) %s part)", pattern, span_text(arena, get->items[1].span)));
        }
    }
    return reducer_try(r);
}

/* The name of another constructor without fields, or NULL. */
static const char *other_constant(const Sexp *data, const Sexp *ctor) {
    for (const Sexp *other = data->items; other < data->items + data->count; other++)
        if (other != ctor && sexp_has_head(other, "ctor") && other->count == 2) return other->items[1].text;
    return NULL;
}

static bool try_without_ctor(Reducer *r, const Sexp *data, const Sexp *ctor) {
    const char *name = ctor->items[1].text, *substitute = other_constant(data, ctor);
    reducer_edit(r, ctor->span, "");
    EACH (i, r->best.nodes) {
        const Sexp *use = r->best.nodes.items[i];
        if (sexp_has_head(use, "case") && use->count > 1 &&
            (sexp_is_name(&use->items[1], name) || sexp_has_head(&use->items[1], name)))
            reducer_edit(r, use->span, "");
        if (substitute && (is_call_of(use, name) || (ctor->count == 2 && sexp_is_name(use, name))))
            reducer_edit(r, use->span, substitute);
    }
    return reducer_try(r);
}

/* Removes a constructor with its cases, some of its fields everywhere, or the names of its fields. */
bool shrink_ctors(Reducer *r, const Sexp *node) {
    for (uint32_t i = 2; sexp_has_head(node, "data") && i < node->count; i++) {
        const Sexp *ctor = &node->items[i];
        if (!sexp_has_head(ctor, "ctor") || ctor->count < 2 || ctor->items[1].kind != SEXP_NAME) continue;
        if (try_without_ctor(r, node, ctor) || try_fewer_fields(r, node, ctor) || try_positional(r, ctor))
            return true;
    }
    return false;
}

static bool is_same_tree(const Sexp *a, const Sexp *b) {
    if (a->kind != b->kind || a->count != b->count) return false;
    if (a->kind != SEXP_LIST) return a->kind == SEXP_NAME && strcmp(a->text, b->text) == 0;
    for (uint32_t i = 0; i < a->count; i++)
        if (!is_same_tree(&a->items[i], &b->items[i])) return false;
    return true;
}

/* Whether the term builds a value of the declared type. */
static bool is_built_by(const Sexp *term, const Sexp *data) {
    for (uint32_t i = 2; data && i < data->count; i++) {
        const Sexp *ctor = &data->items[i];
        if (!sexp_has_head(ctor, "ctor")) continue;
        if (sexp_is_name(term, ctor->items[1].text) || is_call_of(term, ctor->items[1].text)) return true;
    }
    return false;
}

static const Sexp *declaration_of(const Reducer *r, const Sexp *type) {
    const Sexp *module = r->best.nodes.items[0];
    for (uint32_t i = 2; sexp_has_head(type, "con") && type->count > 1 && i < module->count; i++)
        if (sexp_has_head(&module->items[i], "data") &&
            is_same_tree(&module->items[i].items[1], &type->items[1]))
            return &module->items[i];
    return NULL;
}

/* Puts a simple type wherever a type is written, and a simple value wherever its constructors are. */
bool shrink_type(Reducer *r, const Sexp *node) {
    if (!sexp_has_head(node, "con") && !sexp_has_head(node, "fn-type")) return false;
    const Sexp *data = declaration_of(r, node);
    for (size_t k = 0; k < G_N_ELEMENTS(SIMPLE); k++) {
        if (data) reducer_edit(r, data->span, "");
        EACH (i, r->best.nodes) {
            const Sexp *other = r->best.nodes.items[i];
            if (is_same_tree(other, node)) reducer_edit(r, other->span, SIMPLE[k].type);
            if (is_built_by(other, data)) reducer_edit(r, other->span, SIMPLE[k].value);
        }
        if (reducer_try(r)) return true;
    }
    return false;
}
