/* Completion. The text before the cursor tells what kind of name fits, even where the program does not parse.
 */
#include "base/json.h"
#include "frontend/syntax/parser.h"
#include "lsp/server.h"

#include <string.h>

/* The protocol's CompletionItemKind. */
enum {
    ITEM_FUNCTION = 3,
    ITEM_CONSTRUCTOR = 4,
    ITEM_FIELD = 5,
    ITEM_VARIABLE = 6,
    ITEM_TYPE = 7,
    ITEM_CLASS = 8,
    ITEM_KEYWORD = 14,
    ITEM_CONSTANT = 21
};

typedef enum { AT_HEAD, AT_TYPE, AT_OPERATION, AT_TERM } NameWanted;

typedef struct {
    Document *document;
    NameWanted context;
    uint32_t start; /* of the word being typed */
    const char *typed;
    json_t *range, *items;
    GHashTable *labels; /* those offered, each of which hides later ones */
} Completion;

static void offer(const Completion *completion, const char *label, int kind, const char *detail,
                  const char *doc) {
    if (!g_str_has_prefix(label, completion->typed) || !g_hash_table_add(completion->labels, g_strdup(label)))
        return;
    json_array_append_new(completion->items,
                          json_pack("{ss si ss* so* s{sO ss}}", "label", label, "kind", kind, "detail",
                                    detail, "documentation", doc ? json_text(doc) : NULL, "textEdit", "range",
                                    completion->range, "newText", label));
}

static void offer_typed(const Completion *completion, const char *label, int kind, Type *type,
                        const Decl *within) {
    g_autoptr(GString) detail = g_string_new(NULL);
    type_append(detail, type, within);
    offer(completion, label, kind, detail->str, NULL);
}

static void offer_keywords(const Completion *completion) {
    static const char *const words[] = {
#define CLAUSE_WORD(word) word,
#include "frontend/syntax/clause_words.def"
#undef CLAUSE_WORD
    };
    for (int kind = LAST_ATOM_KIND + 1; kind < TERM_KIND_COUNT; kind++)
        offer(completion, term_head_word(kind), ITEM_KEYWORD, NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) offer(completion, words[i], ITEM_KEYWORD, NULL, NULL);
}

static void offer_locals(const Completion *completion) {
    const Source *source = completion->document->lines.source;
    uint32_t after_code = completion->start;
    while (after_code > 0 && g_ascii_isspace(source->text[after_code - 1])) after_code--;
    const Program *program = completion->document->program;
    for (uint32_t i = program->mentions.count; i-- > 0;) {
        const Mention *mention = &program->mentions.items[i];
        const Local *local = mention->local;
        if (local && mention->span.source == source && mention->span.start == local->ident.span.start &&
            local->ident.span.end < completion->start && after_code <= local->scope_end)
            offer_typed(completion, local->ident.name, ITEM_VARIABLE, local->type, mention->within);
    }
}

static void offer_value(const Completion *completion, const char *prefix, const Decl *decl) {
    bool is_operation = decl->module->is_prelude && g_str_has_prefix(decl->ident.name, "io/");
    if (completion->context != (is_operation ? AT_OPERATION : AT_TERM)) return;
    g_autofree char *label = g_strconcat(prefix, decl->ident.name, NULL);
    g_autoptr(GString) detail = g_string_new(NULL);
    signature_append(detail, decl);
    offer(completion, label, decl->kind == DECL_CONST ? ITEM_CONSTANT : ITEM_FUNCTION, detail->str,
          decl->doc);
}

/* At the head of a list, a constructor starts a pattern and a field a clause of `with`. */
static void offer_ctor(const Completion *completion, const char *prefix, const Ctor *ctor) {
    if (completion->context != AT_HEAD && completion->context != AT_TERM) return;
    g_autofree char *label = g_strconcat(prefix, ctor->ident.name, NULL);
    offer_typed(completion, label, ITEM_CONSTRUCTOR, ctor->type, ctor->data);
    for (uint32_t i = 0; ctor->data->ctors.count == 1 && i < ctor->fields.count; i++) {
        const Field *field = &ctor->fields.items[i];
        if (field->ident.name)
            offer_typed(completion, field->ident.name, ITEM_FIELD, field->type, ctor->data);
    }
}

static void offer_decl(const Completion *completion, const char *prefix, const Decl *decl) {
    g_autofree char *label = g_strconcat(prefix, decl->ident.name, NULL);
    if (decl->kind == DECL_FN || decl->kind == DECL_CONST) offer_value(completion, prefix, decl);
    if ((decl->kind == DECL_DATA || decl->kind == DECL_ALIAS) && completion->context == AT_TYPE)
        offer(completion, label, ITEM_TYPE, NULL, decl->doc);
    if (decl->kind == DECL_DATA)
        EACH (i, decl->ctors) offer_ctor(completion, prefix, decl->ctors.items[i]);
    if (decl->kind != DECL_CLASS) return;
    if (completion->context == AT_HEAD || completion->context == AT_TYPE)
        offer(completion, label, ITEM_CLASS, NULL, decl->doc);
    EACH (i, decl->methods) offer_value(completion, prefix, decl->methods.items[i]);
}

static void offer_module(const Completion *completion, const char *prefix, const Module *module) {
    EACH (i, module->decls)
        if (module == completion->document->program->entry || !module->decls.items[i]->is_private)
            offer_decl(completion, prefix, module->decls.items[i]);
}

static void offer_everything(const Completion *completion) {
    Program *program = completion->document->program;
    if (completion->context == AT_HEAD) offer_keywords(completion);
    if (completion->context == AT_TERM) offer_locals(completion);
    offer_module(completion, "", program->entry);
    EACH (i, program->entry->imports) {
        const Import *import = &program->entry->imports.items[i];
        if (import->module)
            offer_module(completion, arena_printf(program->arena, "%s.", import->alias.name), import->module);
    }
    program_check_prelude(program);
    for (BuiltinType builtin = BUILTIN_INT; builtin <= BUILTIN_REF; builtin++)
        offer_decl(completion, "", program->builtin_types[builtin]);
    offer_module(completion, "", program->prelude);
}

static bool follows(const char *text, uint32_t end, const char *word) {
    return end >= strlen(word) && strncmp(text + end - strlen(word), word, strlen(word)) == 0;
}

static NameWanted context_before(const char *text, uint32_t start) {
    while (start > 0 && g_ascii_isspace(text[start - 1])) start--;
    if (follows(text, start, "(con") || follows(text, start, "(instance")) return AT_TYPE;
    if (follows(text, start, "(do")) return AT_OPERATION;
    return follows(text, start, "(") ? AT_HEAD : AT_TERM;
}

/* Each item replaces the whole word, because an editor's own idea of a word stops at `.`, `/` and `-`. */
json_t *answer_completion(Document *document, const json_t *params) {
    if (!document->program) return NULL;
    const char *text = document->lines.source->text;
    uint32_t cursor = offset_at(&document->lines, json_object_get(params, "position")), start = cursor;
    while (start > 0 && !strchr(" \t\r\n()\"';", text[start - 1])) start--;
    g_autofree char *typed = g_strndup(text + start, cursor - start);
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_auto_t *range = range_json(&document->lines, start, cursor);
    Completion completion = {document, context_before(text, start), start, typed, range, json_array(),
                             labels};
    offer_everything(&completion);
    return completion.items;
}
