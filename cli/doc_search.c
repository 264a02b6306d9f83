#include "cli/doc_search.h"

#include <string.h>

typedef struct {
    const char *text;
    Page by_name, by_doc;
} DocSearch;

static bool has_word_starting(const char *doc, const char *text) {
    for (const char *at = doc; at && *at && (at = strcasestr(at, text)); at++)
        if (at == doc || !g_ascii_isalnum(at[-1])) return true;
    return false;
}

static void search_name(const DocSearch *search, const Module *module, Name name, const char *doc,
                        bool owns_doc) {
    g_autofree char *qualified =
        module->is_prelude ? g_strdup(name) : g_strdup_printf("%s.%s", module->ident.name, name);
    if (strcasestr(name, search->text))
        add_summary(&search->by_name, qualified, doc);
    else if (owns_doc && has_word_starting(doc, search->text))
        add_summary(&search->by_doc, qualified, doc);
}

static void search_decl(const DocSearch *search, const Decl *decl) {
    if (!is_documented(decl) || decl->kind == DECL_INSTANCE) return;
    search_name(search, decl->module, decl->ident.name, decl->doc,
                !decl->owner || decl->doc != decl->owner->doc);
    for (uint32_t i = 0; decl->kind == DECL_CLASS && i < decl->methods.count; i++)
        search_decl(search, decl->methods.items[i]);
    for (uint32_t i = 0; decl->kind == DECL_DATA && i < decl->ctors.count; i++)
        if (decl->ctors.items[i]->ident.name != decl->ident.name)
            search_name(search, decl->module, decl->ctors.items[i]->ident.name, decl->doc, false);
}

static void add_group(const Page *page, const char *title, const GString *lines) {
    if (lines->len == 0) return;
    add_heading(page, 2, title);
    start_paragraph(page);
    g_string_append(page->out, lines->str);
}

bool add_search_results(const Page *page, SearchedModules modules, const char *text) {
    g_autoptr(GString) by_name = g_string_new(NULL);
    g_autoptr(GString) by_doc = g_string_new(NULL);
    DocSearch search = {text, {by_name, page->markdown}, {by_doc, page->markdown}};
    EACH (i, modules)
        EACH (j, modules.items[i]->decls) search_decl(&search, modules.items[i]->decls.items[j]);
    add_group(page, "In names", by_name);
    add_group(page, "In docs", by_doc);
    return by_name->len + by_doc->len > 0;
}
