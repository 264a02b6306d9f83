/* A declaration's synopsis, for documentation. It is cut from the source, so it keeps aliases and modes. */
#include "frontend/syntax/format.h"

static void drop_details(Sexp *form) {
    bool is_instance = sexp_has_head(form, "instance");
    uint32_t kept = 0;
    for (Sexp *item = form->items; item < form->items + form->count; item++) {
        bool is_method = sexp_has_head(item, "method");
        if (sexp_has_head(item, "doc") || sexp_has_head(item, "body") || sexp_has_head(item, "builtin") ||
            (is_instance && is_method))
            continue;
        if (is_method) drop_details(item);
        form->items[kept++] = *item;
    }
    form->count = kept;
}

static void append_built_in(GString *out, const Decl *type) {
    g_string_append_printf(out, "(con %s", type->ident.name);
    EACH (i, type->vars) g_string_append_printf(out, " %s", type->vars.items[i].name);
    g_string_append_c(out, ')');
}

void format_synopsis(GString *out, const Decl *decl) {
    if (!decl->span.source) {
        append_built_in(out, decl);
        return;
    }
    Arena *arena = arena_new();
    Sexp *top = &sexp_read_span(arena, (decl->kind == DECL_METHOD ? decl->owner : decl)->span, NULL,
                                diagnostics_new(arena))
                     ->top;
    if (top->count > 0 && top->items->kind == SEXP_LIST) {
        drop_details(top->items);
        format_form(out, top->items);
    }
    arena_free(arena);
}
