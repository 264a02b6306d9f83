/* A function may be named `update` or `get`, but `(update x 1)` is still the form. Whatever error that leads
 * to, in the parser or the checker, is about the form or one of its items, so we look for it afterwards. */
#include "base/sexp.h"
#include "frontend/check/hints.h"

/* The module's function that the form would call, if it had `app`; or NULL. */
static const Decl *function_like(Checker *checker, const Module *module, const Sexp *form) {
    if (!term_form_named(sexp_head(form))) return NULL;
    const Decl *decl =
        g_hash_table_lookup(module->names[SPACE_VALUE], arena_intern(checker->arena, sexp_head(form)));
    return decl && decl->type && decl->type->kind == TYPE_FN && decl->type->args.count + 1 == form->count
               ? decl
               : NULL;
}

/* An error that has an edit keeps it, since the form may well be what was meant. */
static bool explain(Checker *checker, const Module *module, Diagnostic *error, const Sexp *form) {
    const Decl *function = function_like(checker, module, form);
    if (!function) return false;
    Name word = function->ident.name;
    const char *help = arena_printf(
        checker->arena, "`%s` is also a head word; to call the function, write `(app %s ...)`", word, word);
    if (error->edits.count > 0) {
        diag_note(error, function->ident.span, "%s", help);
        return true;
    }
    diag_help(error, "%s", help);
    diag_edit(error, span_start(form->items[0].span), "app ");
    return true;
}

static bool declares_head_word(const Module *module) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, module->names[SPACE_VALUE]);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        if (term_form_named(name)) return true;
    return false;
}

void explain_head_word_calls(Checker *checker, const Module *module) {
    if (checker->errors->list.count == 0 || module->is_standard || !declares_head_word(module)) return;
    Arena *scratch = arena_new();
    const SexpFile *file = sexp_read(scratch, module->source, diagnostics_new(scratch));
    for (uint32_t i = 0; !file->unbalanced && i < checker->errors->list.count; i++) {
        Diagnostic *error = checker->errors->list.items[i];
        if (error->span.source != module->source || error->code == ERROR_UNKNOWN_NAME) continue;
        uint32_t start = error->span.start;
        if (!explain(checker, module, error, sexp_list_around(&file->top, start + 1)))
            explain(checker, module, error, sexp_list_around(&file->top, start));
    }
    arena_free(scratch);
}
