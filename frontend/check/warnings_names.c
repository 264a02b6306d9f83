/* Imports and private declarations that nothing uses. Both are read off the program's mentions. */
#include "frontend/check/warnings.h"
#include "frontend/syntax/parser.h"

/* Whether the mention names a declaration, from inside one of the module's. */
static bool is_use(const Review *review, const Mention *mention) {
    return mention->decl && mention->within && mention->within->module == review->module;
}

/* An import is never needed for its instances alone: each lies in the module of its class or of its type, so
 * whatever gives us those has imported it. */
void review_imports(Review *review) {
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (i, review->program->mentions) {
        const Mention *mention = &review->program->mentions.items[i];
        if (!is_use(review, mention) || mention->decl->module == review->module ||
            mention->decl->module->is_prelude)
            continue;
        const char *written = span_text(review->scratch, mention->span),
                   *plain = name_without_module(written);
        if (plain != written) g_hash_table_add(used, g_strndup(written, plain - 1 - written));
    }
    EACH (i, review->module->imports) {
        const Import *import = &review->module->imports.items[i];
        if (is_silenced(import->alias.name) || g_hash_table_contains(used, import->alias.name)) continue;
        Diagnostic *warning = diag_warning(review->warnings, ERROR_UNUSED_IMPORT, import->name.span,
                                           "the import `%s` is never used", import->name.name);
        diag_help(warning, "remove it");
        suggest_removal(warning, form_around(review, import->name.span)->span);
        diag_certain(warning);
    }
}

static const Decl *top_level(const Decl *decl) {
    return decl->owner ? decl->owner : decl;
}

/* From each of the module's declarations to a GPtrArray of those that it names. */
static GHashTable *find_uses(const Review *review) {
    GHashTable *uses = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    EACH (i, review->module->decls)
        g_hash_table_insert(uses, review->module->decls.items[i], g_ptr_array_new());
    EACH (i, review->program->mentions) {
        const Mention *mention = &review->program->mentions.items[i];
        if (is_use(review, mention) && mention->decl->module == review->module)
            g_ptr_array_add(g_hash_table_lookup(uses, top_level(mention->within)),
                            (void *)top_level(mention->decl));
    }
    return uses;
}

/* What only unused declarations use is unused too. The edit is not certain: the code may be work in progress.
 */
void review_private_declarations(Review *review) {
    g_autoptr(GHashTable) uses = find_uses(review);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    EACH (i, review->module->decls) {
        Decl *decl = review->module->decls.items[i];
        if (!decl->is_private || is_silenced(decl->ident.name) || decl == review->program->main)
            g_ptr_array_add(pending, decl);
    }
    while (pending->len > 0) {
        Decl *decl = g_ptr_array_steal_index(pending, pending->len - 1);
        if (g_hash_table_add(reached, decl))
            g_ptr_array_extend(pending, g_hash_table_lookup(uses, decl), NULL, NULL);
    }
    EACH (i, review->module->decls) {
        const Decl *decl = review->module->decls.items[i];
        if (g_hash_table_contains(reached, decl)) continue;
        Diagnostic *warning =
            diag_warning(review->warnings, ERROR_UNUSED_DECLARATION, decl->ident.span,
                         "`%s` is private, and nothing that is in use needs it", decl->ident.name);
        diag_help(warning, "remove it, or %s",
                  name_is_capitalised(decl->ident.name) ? "make it public" : "start its name with `_`");
        suggest_removal(warning, decl->span);
    }
}
