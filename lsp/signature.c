/* Signature help. The call is found among the S-expressions, because one that is being typed seldom parses.
 */
#include "base/json.h"
#include "base/sexp.h"
#include "lsp/server.h"

typedef struct {
    const Sexp *callee;
    uint32_t argument; /* the one at the cursor, from 0 */
} OpenCall;

/* Which item of the list is the callee; 0 if it is no call. */
static uint32_t callee_index(const Sexp *list) {
    const TermForm *form = term_form_named(sexp_head(list));
    if (!form) return 0;
    return form->kind == TERM_UPDATE ? 2 : term_is_call(&(Term){.kind = form->kind});
}

static bool is_open_at(const Sexp *list, uint32_t cursor) {
    if (list->kind != SEXP_LIST || cursor <= list->span.start) return false;
    bool is_closed = list->span.source->text[list->span.end - 1] == ')' &&
                     (list->count == 0 || list->items[list->count - 1].span.end < list->span.end);
    return cursor < list->span.end || !is_closed;
}

/* The innermost call around the cursor. The body of a `lam` hides the calls around it. */
static OpenCall call_around(const Sexp *list, uint32_t cursor) {
    OpenCall call = {0};
    while (list) {
        uint32_t finished = 0, callee = callee_index(list);
        const Sexp *inner = NULL;
        for (const Sexp *item = list->items; !inner && item < list->items + list->count; item++) {
            if (is_open_at(item, cursor)) inner = item;
            finished += !inner && item->span.end < cursor;
        }
        if (sexp_has_head(list, "body")) call = (OpenCall){0};
        /* Every item but the head word and the callee is an argument: an `update`'s place is its first. */
        if (callee && callee < list->count) call = (OpenCall){&list->items[callee], MAX(finished, 2) - 2};
        list = inner;
    }
    return call;
}

/* NULL unless the mention is of a constructor. */
static const Ctor *mentioned_ctor(const Mention *mention) {
    if (!mention->decl || mention->decl->kind != DECL_DATA) return NULL;
    EACH (i, mention->decl->ctors)
        if (mention->decl->ctors.items[i]->ident.span.start == mention->definition.start)
            return mention->decl->ctors.items[i];
    return NULL;
}

/* NULL if the parameter has no name. */
static Name parameter_name(const Mention *mention, uint32_t index) {
    const Ctor *ctor = mentioned_ctor(mention);
    if (ctor) return ctor->fields.items[index].ident.name;
    const Decl *decl = mention->decl;
    return decl && decl->kind == DECL_FN && index < decl->params.count ? decl->params.items[index]->ident.name
                                                                       : NULL;
}

/* The type as it is declared, since the arguments that would settle its variables are yet to be typed. */
static Type *declared_type(const Mention *mention) {
    const Ctor *ctor = mentioned_ctor(mention);
    if (ctor) return ctor->type;
    return mention->decl ? mention->decl->type : mention->type;
}

static json_t *signature_json(const Document *document, const Mention *mention, Type *type) {
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "(%s", span_text(document->arena, mention->span));
    json_t *parameters = json_array();
    EACH (i, type->args) {
        g_string_append_c(label, ' ');
        int start = utf16_length(label->str, label->len);
        Name name = parameter_name(mention, i);
        if (name) g_string_append_printf(label, "(%s ", name);
        type_append(label, type->args.items[i], mention->within);
        if (name) g_string_append_c(label, ')');
        json_array_append_new(parameters,
                              json_pack("{s[ii]}", "label", start, utf16_length(label->str, label->len)));
    }
    g_string_append(label, ") : ");
    type_append(label, type->result, mention->within);
    const char *doc = mention->decl ? mention->decl->doc : NULL;
    return json_pack("{so so so*}", "label", json_text(label->str), "parameters", parameters, "documentation",
                     doc ? json_text(doc) : NULL);
}

json_t *answer_signature_help(Document *document, const json_t *params) {
    uint32_t cursor = offset_at(&document->lines, json_object_get(params, "position"));
    Arena *scratch = arena_new();
    OpenCall call =
        call_around(&sexp_read(scratch, document->lines.source, diagnostics_new(scratch))->top, cursor);
    const Mention *mention = call.callee && call.callee->kind == SEXP_NAME
                                 ? mention_at_offset(document, call.callee->span.start)
                                 : NULL;
    arena_free(scratch);
    Type *type = mention ? declared_type(mention) : NULL;
    if (!type || type_resolve(type)->kind != TYPE_FN) return NULL;
    return json_pack("{s[o] si si}", "signatures", signature_json(document, mention, type_resolve(type)),
                     "activeSignature", 0, "activeParameter", call.argument);
}
