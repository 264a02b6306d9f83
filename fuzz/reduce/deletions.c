/* Edits that delete a part of a program. */
#include "fuzz/reduce/reducer.h"

bool shrink_comments(Reducer *r, const Sexp *node) {
    if (!is_module(r, node) || r->best.file->comments.count == 0) return false;
    EACH (i, r->best.file->comments) reducer_edit(r, r->best.file->comments.items[i], "");
    if (reducer_try(r)) return true;
    if (r->is_typed) return false;
    EACH (i, r->best.file->comments)
        if (reducer_try_replacing(r, r->best.file->comments.items[i], "")) return true;
    return false;
}

bool reducer_drop_unused(Reducer *r) {
    EACH (i, r->best.unused) reducer_edit(r, r->best.unused.items[i]->span, "");
    return reducer_try(r);
}

static bool holds(Span outer, uint32_t offset) {
    return outer.start <= offset && offset < outer.end;
}

/* A `let` or a `var` of a constant for each local that the span defines for later use. NULL if it defines
 * anything else that is still used. */
static const char *stand_ins(Reducer *r, Span span) {
    const Program *program = r->best.program;
    g_autoptr(GString) lets = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (i, program->mentions) {
        const Mention *mention = &program->mentions.items[i];
        if (!holds(span, mention->definition.start) || holds(span, mention->span.start) ||
            mention->definition.source != program->entry->source)
            continue;
        const Local *local = mention->local;
        const char *constant = local ? constant_of_type(local->type) : NULL;
        if (!constant) return NULL;
        if (g_hash_table_add(seen, (void *)local))
            g_string_append_printf(lets, "(%s %s %s)", local->is_var ? "var" : "let", local->ident.name,
                                   constant);
    }
    return arena_string(r->best.arena, lets->str, lets->len);
}

/* Whether the term may still be well typed without some of its items. */
static bool term_has_runs(TermKind kind) {
    switch (kind) {
    case TERM_BLOCK:
    case TERM_LET:
    case TERM_MUT:
    case TERM_FOR:
    case TERM_FOR_YIELD:
    case TERM_WHILE:
    case TERM_CATCH:
    case TERM_MATCH:
    case TERM_COND:
    case TERM_LIST:
    case TERM_STR:
    case TERM_AND:
    case TERM_OR: return true;
    case TERM_APP:
    case TERM_TAIL_APP:
    case TERM_DO:
    case TERM_IF:
    case TERM_ASSIGN:
    case TERM_UPDATE:
    case TERM_VAR:
    case TERM_AT:
    case TERM_GET:
    case TERM_WITH:
    case TERM_LAM:
    case TERM_LOOP:
    case TERM_RECUR:
    case TERM_BREAK:
    case TERM_CONTINUE:
    case TERM_RETURN:
    case TERM_TRY:
    case TERM_THE:
    case TERM_INVALID:
    case TERM_LITERAL:
    case TERM_NAME:
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR: break;
    }
    return false;
}

static bool has_runs(const Sexp *node) {
    static const char *const CLAUSES[] = {"module", "body", "case", "else", "test", NULL};
    const TermForm *form = term_form_named(sexp_head(node));
    return form ? term_has_runs(form->kind) : sexp_head(node) && g_strv_contains(CLAUSES, sexp_head(node));
}

/* Runs of items, long ones first; from the end, because later items use earlier ones. It goes on after a
 * gain: starting again would be quadratic in a long list. */
bool shrink_by_deleting(Reducer *r, const Sexp *node) {
    if (node->kind != SEXP_LIST || (r->is_typed && !has_runs(node))) return false;
    bool gained = false;
    for (uint32_t length = node->count / 2; length > 0; length /= 2) {
        for (uint32_t end = node->count; end > length && !r->stopped; end -= length) {
            Span run = items_span(node, end - length, end);
            const char *rest = r->is_typed ? stand_ins(r, run) : "";
            if (!rest || !reducer_try_replacing(r, run, rest)) continue;
            gained = true;
            node = r->at < r->best.nodes.count ? r->best.nodes.items[r->at] : NULL;
            if (!node || node->kind != SEXP_LIST || node->count < end - length)
                return true; /* it has moved */
        }
    }
    return gained;
}
