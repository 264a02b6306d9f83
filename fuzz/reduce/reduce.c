/* The reducer's driver: applies each kind of edit to each node, until a whole round gains nothing. */
#include "fuzz/reduce/reducer.h"

#include "frontend/syntax/format.h"

#include <stdlib.h>
#include <string.h>

Span items_span(const Sexp *list, uint32_t first, uint32_t end) {
    Span span = list->items[first].span;
    span.end = list->items[end - 1].span.end;
    return span;
}

const Sexp *clause_of(const Sexp *list, const char *head) {
    for (uint32_t i = 0; list && list->kind == SEXP_LIST && i < list->count; i++)
        if (sexp_has_head(&list->items[i], head)) return &list->items[i];
    return NULL;
}

const char *operands_text(const Reducer *r, const Sexp *list) {
    return list && list->count > 1 ? span_text(r->best.arena, items_span(list, 1, list->count)) : "";
}

bool is_module(const Reducer *r, const Sexp *node) {
    return node == r->best.nodes.items[0];
}

bool is_call_of(const Sexp *node, const char *name) {
    return (sexp_has_head(node, "app") || sexp_has_head(node, "tail-app")) && node->count > 1 &&
           sexp_is_name(&node->items[1], name);
}

void reducer_edit(Reducer *r, Span span, const char *text) {
    PUSH(r->best.arena, r->edits, ((Edit){span, text}));
}

static int by_position(const void *left, const void *right) {
    Span a = ((const Edit *)left)->span, b = ((const Edit *)right)->span;
    if (a.start != b.start) return a.start < b.start ? -1 : 1;
    return (a.end < b.end) - (a.end > b.end);
}

static char *apply_edits(Reducer *r) {
    GString *text = g_string_new(NULL);
    uint32_t done = 0;
    if (r->edits.count > 1) qsort(r->edits.items, r->edits.count, sizeof(Edit), by_position);
    EACH (i, r->edits) {
        Edit edit = r->edits.items[i];
        if (edit.span.start < done) continue;
        g_string_append_len(text, r->best.source->text + done, edit.span.start - done);
        g_string_append_printf(text, " %s ", edit.text);
        done = edit.span.end;
    }
    r->edits.count = 0;
    return g_string_free(g_string_append(text, r->best.source->text + done), FALSE);
}

static bool is_interesting(Reducer *r, const char *text) {
    if (!g_hash_table_add(r->tried, g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1))) return false;
    return r->reduction->test(text, r->reduction->context) && !session_interrupted(r->reduction->session);
}

static void adopt(Reducer *r, const char *text) {
    r->best = draft_read(r->reduction->program.path, text);
    draft_study(&r->best, r->reduction->program);
    memset(&r->edits, 0, sizeof r->edits);
}

bool reducer_try(Reducer *r) {
    r->stopped = r->stopped || session_interrupted(r->reduction->session);
    if (r->stopped || r->edits.count == 0) return false;
    g_autofree char *edited = apply_edits(r);
    Draft candidate = draft_read(r->reduction->program.path, edited);
    const char *text =
        candidate.size < r->best.size && draft_check(&candidate, r->reduction->program)
            ? format_source(candidate.arena, candidate.source, diagnostics_new(candidate.arena))
            : NULL;
    bool is_better = text && is_interesting(r, text);
    if (is_better) {
        arena_free(r->best.arena);
        adopt(r, text);
    }
    arena_free(candidate.arena);
    return is_better;
}

bool reducer_try_replacing(Reducer *r, Span span, const char *text) {
    reducer_edit(r, span, text);
    return reducer_try(r);
}

static Shrinker *const COARSE[] = {shrink_comments, shrink_import, shrink_by_deleting, shrink_to_constant,
                                   shrink_by_hoisting};
static Shrinker *const FINE[] = {
    shrink_by_splicing, shrink_parameter,       shrink_ctors,       shrink_binder,
    shrink_scope,       shrink_by_substituting, shrink_by_inlining, shrink_type,
    shrink_to_variable, shrink_to_self_call,    shrink_to_if,       shrink_place,
};

static bool sweep(Reducer *r, Shrinker *const *shrinkers, size_t count) {
    uint64_t before = r->best.size;
    bool may_drop = true; /* until the test turns out to need something unused */
    for (r->at = 0; r->at < r->best.nodes.count && !r->stopped; r->at++) {
        for (size_t next = 0; next < count && r->at < r->best.nodes.count;) {
            if (may_drop && r->best.unused.count > 0)
                may_drop = reducer_drop_unused(r);
            else if (!shrinkers[next](r, r->best.nodes.items[r->at]))
                next++;
        }
    }
    return r->best.size < before;
}

/* Each candidate costs a check of the whole text. So a large program is first cut down by the edits that its
 * types allow, which are few, and only what is left gets all the others. */
char *reduce_program(const Reduction *reduction) {
    Reducer r = {.reduction = reduction,
                 .tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    adopt(&r, reduction->program.text);
    r.is_typed = true;
    while (sweep(&r, COARSE, G_N_ELEMENTS(COARSE))) continue;
    r.is_typed = false;
    for (bool gained = true; gained;) {
        gained = sweep(&r, COARSE, G_N_ELEMENTS(COARSE));
        gained |= sweep(&r, FINE, G_N_ELEMENTS(FINE));
    }
    char *text = g_strdup(r.best.source->text);
    arena_free(r.best.arena);
    g_hash_table_unref(r.tried);
    return text;
}
