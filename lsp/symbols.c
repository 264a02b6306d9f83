/* A document's outline: its declarations, with their constructors, fields and methods. */
#include "base/json.h"
#include "lsp/server.h"

/* The protocol's SymbolKind. */
enum {
    SYMBOL_METHOD = 6,
    SYMBOL_FIELD = 8,
    SYMBOL_CONSTRUCTOR = 9,
    SYMBOL_INTERFACE = 11,
    SYMBOL_FUNCTION = 12,
    SYMBOL_CONSTANT = 14,
    SYMBOL_OBJECT = 19,
    SYMBOL_STRUCT = 23,
    SYMBOL_EVENT = 24,
    SYMBOL_TYPE_PARAMETER = 26,
};

static int symbol_kind(const Decl *decl) {
    switch (decl->kind) {
    case DECL_FN: return decl->owner ? SYMBOL_METHOD : SYMBOL_FUNCTION;
    case DECL_CONST: return SYMBOL_CONSTANT;
    case DECL_TEST: return SYMBOL_EVENT;
    case DECL_METHOD: return SYMBOL_METHOD;
    case DECL_DATA: return SYMBOL_STRUCT;
    case DECL_ALIAS: return SYMBOL_TYPE_PARAMETER;
    case DECL_CLASS: return SYMBOL_INTERFACE;
    case DECL_INSTANCE: return SYMBOL_OBJECT;
    }
    g_assert_not_reached();
}

/* NULL without a name. The name is shown as it is written, so that a test's title is never blank. */
static json_t *symbol_json(const Document *document, Ident ident, int kind, Span whole, json_t *children) {
    if (!ident.name) {
        json_decref(children);
        return NULL;
    }
    const Lines *lines = &document->lines;
    return json_pack("{so si so so so*}", "name", json_text(span_text(document->arena, ident.span)), "kind",
                     kind, "range", range_json(lines, whole.start, whole.end), "selectionRange",
                     range_json(lines, ident.span.start, ident.span.end), "children", children);
}

static json_t *ctor_json(const Document *document, const Ctor *ctor) {
    json_t *fields = json_array();
    Span whole = ctor->ident.span;
    EACH (i, ctor->fields) {
        Ident ident = ctor->fields.items[i].ident;
        json_array_append_new(fields, symbol_json(document, ident, SYMBOL_FIELD, ident.span, NULL));
        whole.end = MAX(whole.end, ident.span.end);
    }
    return symbol_json(document, ctor->ident, SYMBOL_CONSTRUCTOR, whole, fields);
}

static json_t *decl_json(const Document *document, const Decl *decl) {
    json_t *children = json_array();
    if (decl->kind == DECL_DATA)
        EACH (i, decl->ctors) json_array_append_new(children, ctor_json(document, decl->ctors.items[i]));
    if (decl->kind == DECL_CLASS || decl->kind == DECL_INSTANCE)
        EACH (i, decl->methods)
            if (decl->methods.items[i])
                json_array_append_new(children, decl_json(document, decl->methods.items[i]));
    json_t *symbol = symbol_json(document, decl->ident, symbol_kind(decl), decl->span, children);
    if (decl->kind == DECL_INSTANCE && decl->written)
        json_object_set_new(symbol, "detail", json_text(span_text(document->arena, decl->written->span)));
    return symbol;
}

json_t *answer_symbols(Document *document, G_GNUC_UNUSED const json_t *params) {
    if (!document->program) return NULL;
    json_t *symbols = json_array();
    Decls decls = document->program->entry->decls;
    EACH (i, decls) json_array_append_new(symbols, decl_json(document, decls.items[i]));
    return symbols;
}
