/* Edits of `var`, `assign` and `update`. */
#include "fuzz/reduce/reducer.h"

/* A `var` becomes a `let`, which other edits can substitute. */
static bool try_as_let(Reducer *r, const Sexp *var) {
    Arena *arena = r->best.arena;
    return reducer_try_replacing(r, var->span,
                                 arena_printf(arena, "(let %s %s)", span_text(arena, var->items[1].span),
                                              span_text(arena, var->items[var->count - 1].span)));
}

static bool is_step(const Sexp *place) {
    return (sexp_has_head(place, "at") || sexp_has_head(place, "get")) && place->count > 2;
}

/* Stores a constant, in the place or in something that the place is a part of. */
static bool try_storing_a_constant(Reducer *r, const Sexp *store) {
    Arena *arena = r->best.arena;
    for (const Sexp *place = &store->items[1];; place = &place->items[1]) {
        Type *type = draft_type(&r->best, place);
        const char *constant = type ? constant_of_type(type) : NULL;
        if (constant && reducer_try_replacing(
                            r, store->span,
                            arena_printf(arena, "(assign %s %s)", span_text(arena, place->span), constant)))
            return true;
        if (!is_step(place)) return false;
    }
}

/* Takes the outermost steps off the place: a new variable holds what they led to. */
static bool try_shorter_place(Reducer *r, const Sexp *store) {
    Arena *arena = r->best.arena;
    for (const Sexp *place = &store->items[1]; is_step(place); place = &place->items[1]) {
        Type *type = draft_type(&r->best, place);
        const char *constant = type ? constant_of_type(type) : NULL;
        if (!constant) continue;
        reducer_edit(r, span_start(store->span), arena_printf(arena, "(var v %s)", constant));
        reducer_edit(r, place->span, "v");
        if (reducer_try(r)) return true;
    }
    return false;
}

bool shrink_place(Reducer *r, const Sexp *node) {
    if (node->kind != SEXP_LIST || node->count < 3) return false;
    if (sexp_has_head(node, "var")) return try_as_let(r, node);
    if (!sexp_has_head(node, "assign") && !sexp_has_head(node, "update")) return false;
    return try_storing_a_constant(r, node) || try_shorter_place(r, node);
}
