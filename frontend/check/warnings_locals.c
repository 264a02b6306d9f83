/* Variables and parameters that are never read, and `var`s that are never assigned. */
#include "frontend/check/warnings.h"

/* One name, with a Local for each alternative of an `or` that binds it. */
typedef struct {
    VEC(const Local *) locals;
    bool is_parameter;
    const Term *var; /* that declares it, or NULL */
} Binder;

typedef struct {
    Review *review;
    VEC(Binder *) binders;
    bool *is_read, *is_assigned; /* by a local's index */
    GHashTable *silenced_names;  /* those in the body that start with `_`, which a renaming must avoid */
} LocalUses;

static void note_name(const LocalUses *uses, Name name) {
    if (is_silenced(name)) g_hash_table_add(uses->silenced_names, (void *)name);
}

static Binder *add_binder(LocalUses *uses, const Local *local, bool is_parameter) {
    Binder *binder = NEW(uses->review->scratch, Binder);
    binder->is_parameter = is_parameter;
    PUSH(uses->review->scratch, binder->locals, local);
    PUSH(uses->review->scratch, uses->binders, binder);
    note_name(uses, local->ident.name);
    return binder;
}

static void add_pattern_part(LocalUses *uses, const Pattern *pattern, bool is_parameter,
                             GHashTable *by_name) {
    if (pattern->kind == PATTERN_BIND || pattern->kind == PATTERN_AS) {
        const Local *local = pattern->local;
        Binder *binder = g_hash_table_lookup(by_name, local->ident.name);
        if (binder)
            PUSH(uses->review->scratch, binder->locals, local);
        else
            g_hash_table_insert(by_name, (void *)local->ident.name, add_binder(uses, local, is_parameter));
    }
    EACH (i, pattern->parts) add_pattern_part(uses, pattern->parts.items[i], is_parameter, by_name);
}

static void add_pattern(LocalUses *uses, const Pattern *pattern, bool is_parameter) {
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    add_pattern_part(uses, pattern, is_parameter, by_name);
}

static void add_binders_of(LocalUses *uses, const Term *term) {
    if (term->kind == TERM_VAR) {
        add_binder(uses, term->var.local, false)->var = term;
    } else if (term->kind == TERM_LET) {
        add_pattern(uses, term->let.pattern, false);
    } else if (term->kind == TERM_FOR || term->kind == TERM_FOR_YIELD) {
        add_pattern(uses, term->each.pattern, false);
    } else if (term->kind == TERM_LAM) {
        EACH (i, term->lam.params) add_pattern(uses, term->lam.params.items[i], true);
    } else if (term->kind == TERM_MATCH) {
        EACH (i, term->match.cases) add_pattern(uses, term->match.cases.items[i].pattern, false);
    } else if (term->kind == TERM_LOOP) {
        EACH (i, term->scope.bindings) add_binder(uses, term->scope.bindings.items[i].local, false);
    }
}

static void find_uses(Term *term, void *context) {
    LocalUses *uses = context;
    add_binders_of(uses, term);
    if (term->kind == TERM_GLOBAL) note_name(uses, term->name.text);
    if (term->kind == TERM_LOCAL)
        (term->is_place ? uses->is_assigned : uses->is_read)[term->name.local->index] = true;
    if (term->kind == TERM_UPDATE) { /* its function sees the old value */
        const Term *root = term->call.args.items[0];
        while (term_whole(root)) root = term_whole(root);
        uses->is_read[root->name.local->index] = true;
    }
    term_each_child(term, find_uses, uses);
}

static void report_unread(const LocalUses *uses, const Binder *binder) {
    const Local *local = binder->locals.items[0];
    Name name = local->ident.name;
    bool is_assigned = uses->is_assigned[local->index];
    Diagnostic *warning = diag_warning(
        uses->review->warnings, binder->is_parameter ? ERROR_UNUSED_PARAMETER : ERROR_UNUSED_VARIABLE,
        local->ident.span, "the %s `%s` is %s", binder->is_parameter ? "parameter" : "variable", name,
        is_assigned ? "assigned, but never read" : "never used");
    const char *silenced = arena_printf(uses->review->scratch, "_%s", name);
    if (!is_assigned && g_hash_table_contains(uses->silenced_names, silenced)) silenced = "_";
    diag_help(warning, "if that is meant, call it `%s`", silenced);
    if (is_assigned) return;
    EACH (i, binder->locals) diag_edit(warning, binder->locals.items[i]->ident.span, silenced);
    diag_certain(warning);
}

static void report_unassigned(Review *review, const Term *term) {
    Ident ident = term->var.local->ident;
    Diagnostic *warning = diag_warning(review->warnings, ERROR_UNASSIGNED_VAR, ident.span,
                                       "the `var` `%s` is never assigned", ident.name);
    diag_help(warning, "bind it with `let`");
    const Sexp *var = form_around(review, ident.span), *block = form_around(review, term->span);
    if (sexp_has_head(block, "mut") && var == &block->items[1])
        diag_edit(warning, block->items[0].span, "seq");
    diag_edit(warning, var->items[0].span, "let");
    if (term->var.annotation) {
        Span typed = var->items[2].span;
        typed.end = var->items[3].span.end;
        diag_wrap(warning, typed, "(the ", ")");
    }
    diag_certain(warning);
}

void review_locals(Review *review, const Decl *decl) {
    g_autoptr(GHashTable) silenced_names = g_hash_table_new(g_str_hash, g_str_equal);
    LocalUses uses = {review, .is_read = NEW_ARRAY(review->scratch, bool, decl->local_count),
                      .is_assigned = NEW_ARRAY(review->scratch, bool, decl->local_count),
                      .silenced_names = silenced_names};
    EACH (i, decl->params) add_binder(&uses, decl->params.items[i], true);
    find_uses(decl->body, &uses);
    for (uint32_t i = 0; i < uses.binders.count && !review->warnings->truncated; i++) {
        const Binder *binder = uses.binders.items[i];
        const Local *local = binder->locals.items[0]; /* the one that the terms after an `or` see */
        if (is_silenced(local->ident.name)) continue;
        if (!uses.is_read[local->index])
            report_unread(&uses, binder);
        else if (binder->var && !uses.is_assigned[local->index])
            report_unassigned(review, binder->var);
    }
}
