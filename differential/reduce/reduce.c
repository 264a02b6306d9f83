/* The reducer's driver: applies each kind of edit to each node, until a whole round gains nothing. */
#include "differential/reduce/reducer.h"

#include "frontend/syntax/format.h"

#include <stdlib.h>
#include <string.h>

Span items_span(const Sexp *list, uint32_t first, uint32_t end) {
    Span span = list->items[first].span;
    span.end = list->items[end - 1].span.end;
    return span;
}

Nodes nodes_within(Arena *arena, const Sexp *node, uint32_t depth) {
    Nodes nodes = {0};
    PUSH(arena, nodes, node);
    for (uint32_t next = 0; depth > 0 && next < nodes.count; depth--) {
        for (uint32_t level_end = nodes.count; next < level_end; next++) {
            const Sexp *list = nodes.items[next];
            for (uint32_t i = 0; list->kind == SEXP_LIST && i < list->count; i++)
                PUSH(arena, nodes, &list->items[i]);
        }
    }
    return nodes;
}

const Sexp *clause_of(const Sexp *list, const char *head) {
    for (uint32_t i = 0; list && list->kind == SEXP_LIST && i < list->count; i++)
        if (sexp_has_head(&list->items[i], head)) return &list->items[i];
    return NULL;
}

bool is_call_of(const Sexp *node, const char *name) {
    return (sexp_has_head(node, "app") || sexp_has_head(node, "tail-app")) && node->count > 1 &&
           sexp_is_name(&node->items[1], name);
}

/* A name weighs more than any short literal, so that variables give way to constants and never the reverse.
 */
static uint64_t size_of(const Draft *draft) {
    enum { NODE = 64, NAME = 8, IMPORT = 1 << 30 };
    uint64_t size = draft->file->comments.count;
    EACH (i, draft->nodes) {
        const Sexp *node = draft->nodes.items[i];
        size += NODE;
        if (node->kind != SEXP_LIST) size += node->span.end - node->span.start;
        if (node->kind == SEXP_NAME) size += NAME;
        if (sexp_has_head(node, "import")) size += IMPORT; /* more than the module that it stands for */
    }
    return size;
}

/* The module is the one form of the file. The draft of a text without it has no nodes. */
static Draft draft_read(const Reducer *r, const char *text) {
    Draft draft = {.arena = arena_new()};
    const Source *source = source_from_text(draft.arena, r->reduction->program.path, text, strlen(text));
    draft.text = source->text;
    draft.file = sexp_read(draft.arena, source, diagnostics_new(draft.arena));
    if (draft.file->top.count == 1)
        draft.nodes = nodes_within(draft.arena, draft.file->top.items, UINT32_MAX);
    draft.size = size_of(&draft);
    return draft;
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
        g_string_append_len(text, r->best.text + done, edit.span.start - done);
        g_string_append_printf(text, " %s ", edit.text);
        done = edit.span.end;
    }
    r->edits.count = 0;
    return g_string_free(g_string_append(text, r->best.text + done), FALSE);
}

/* NULL unless the draft is well typed. */
static const char *checked_and_formatted(const Reducer *r, const Draft *draft) {
    CheckOptions options = r->reduction->program;
    options.text = draft->text;
    options.length = strlen(draft->text);
    Diagnostics *errors = diagnostics_new(draft->arena);
    const Program *program = program_check(draft->arena, &options, errors);
    return errors->list.count == 0 ? format_source(draft->arena, program->entry->source, errors) : NULL;
}

static bool is_interesting(Reducer *r, const char *text) {
    if (!g_hash_table_add(r->tried, g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1))) return false;
    CandidateVerdict verdict = r->reduction->test(text, r->reduction->context);
    r->stopped = verdict == CANDIDATE_STOP;
    return verdict == CANDIDATE_INTERESTING;
}

bool reducer_try(Reducer *r) {
    g_autofree char *edited = apply_edits(r);
    if (r->stopped) return false;
    Draft candidate = draft_read(r, edited);
    const char *text = candidate.size < r->best.size ? checked_and_formatted(r, &candidate) : NULL;
    bool is_better = text && is_interesting(r, text);
    if (is_better) {
        arena_free(r->best.arena);
        r->best = draft_read(r, text);
        memset(&r->edits, 0, sizeof r->edits);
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
    shrink_by_splicing,     shrink_parameter,   shrink_ctors, shrink_binder,      shrink_scope,
    shrink_by_substituting, shrink_by_inlining, shrink_type,  shrink_to_variable, shrink_to_self_call,
};

static bool sweep(Reducer *r, Shrinker *const *shrinkers, size_t count) {
    uint64_t before = r->best.size;
    for (uint32_t index = 0; index < r->best.nodes.count && !r->stopped; index++) {
        size_t next = 0;
        while (next < count && index < r->best.nodes.count)
            if (!shrinkers[next](r, r->best.nodes.items[index])) next++;
    }
    return r->best.size < before;
}

char *reduce_program(const Reduction *reduction) {
    Reducer r = {.reduction = reduction,
                 .tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    r.best = draft_read(&r, reduction->program.text);
    for (bool gained = true; gained;) {
        gained = sweep(&r, COARSE, G_N_ELEMENTS(COARSE));
        gained |= sweep(&r, FINE, G_N_ELEMENTS(FINE));
    }
    char *text = g_strdup(r.best.text);
    arena_free(r.best.arena);
    g_hash_table_unref(r.tried);
    return text;
}
