/* Hover, go to definition, and formatting. */
#include "base/json.h"
#include "frontend/syntax/format.h"
#include "lsp/server.h"

#include <string.h>

const Mention *mention_at_offset(const Document *document, uint32_t offset) {
    for (uint32_t i = 0; document->program && i < document->program->mentions.count; i++) {
        const Mention *mention = &document->program->mentions.items[i];
        if (mention->span.source == document->lines.source && mention->span.start <= offset &&
            offset <= mention->span.end)
            return mention;
    }
    return NULL;
}

const Mention *mention_at(const Document *document, const json_t *params) {
    return mention_at_offset(document, offset_at(&document->lines, json_object_get(params, "position")));
}

/* The type at this position, then the declaration that it comes from. */
static void describe(GString *out, Arena *arena, const Mention *mention) {
    const Decl *decl = mention->decl;
    bool is_declaration = decl && decl->ident.span.source == mention->span.source &&
                          decl->ident.span.start == mention->span.start;
    g_string_append(out, "```ail\n");
    bool shows_its_type = is_declaration && !(decl->foreign && decl->kind == DECL_FN);
    if (mention->type && !shows_its_type) {
        g_string_append_printf(out, "%s : ", span_text(arena, mention->span));
        type_append(out, mention->type, mention->within);
        if (decl) g_string_append(out, "\n\n");
    }
    if (decl) format_synopsis(out, decl);
    g_string_append(out, "\n```");
    if (decl && decl->doc) g_string_append_printf(out, "\n\n%s", decl->doc);
}

json_t *answer_hover(Document *document, const json_t *params) {
    const Mention *mention = mention_at(document, params);
    if (!mention || (!mention->type && !mention->decl)) return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    describe(text, document->arena, mention);
    return json_pack("{s{ss so} so}", "contents", "kind", "markdown", "value", json_text(text->str), "range",
                     range_json(&document->lines, mention->span.start, mention->span.end));
}

json_t *answer_definition(Document *document, const json_t *params) {
    const Mention *mention = mention_at(document, params);
    return mention ? location_json(document, mention->definition) : NULL;
}

json_t *answer_formatting(Document *document, G_GNUC_UNUSED const json_t *params) {
    const Source *source = document->lines.source;
    const char *text = format_source(document->arena, source, diagnostics_new(document->arena));
    if (!text || strcmp(text, source->text) == 0) return json_array();
    return json_pack("[{so ss}]", "range", range_json(&document->lines, 0, source->length), "newText", text);
}
