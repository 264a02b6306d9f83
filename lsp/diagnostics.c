/* Errors and warnings as the protocol's diagnostics, and their suggested edits as quick fixes. */
#include "base/json.h"
#include "lsp/server.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

static void add_related(json_t *related, const Document *document, Span span, const char *message) {
    json_t *location = location_json(document, span);
    if (location)
        json_array_append_new(related,
                              json_pack("{so so}", "location", location, "message", json_text(message)));
}

static json_t *diagnostic_json(const Document *document, const Diagnostic *error, Span span,
                               const char *message, json_t *related) {
    return json_pack("{so si ss ss so so}", "range", range_json(&document->lines, span.start, span.end),
                     "severity", error->severity == DIAGNOSTIC_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR,
                     "code", error_code_name(error->code), "source", "ail", "message", json_text(message),
                     "relatedInformation", related);
}

static json_t *own_error_json(const Document *document, const Diagnostic *error) {
    json_t *related = json_array();
    EACH (i, error->notes)
        add_related(related, document, error->notes.items[i].span, error->notes.items[i].message);
    g_autofree char *message =
        error->help ? g_strdup_printf("%s\nhelp: %s", error->message, error->help) : g_strdup(error->message);
    return diagnostic_json(document, error, error->span, message, related);
}

/* Shown at the `import` of that file, or at the module's name if it is imported indirectly. */
static json_t *foreign_error_json(const Document *document, const Diagnostic *error) {
    const Module *module = document->program->entry;
    Span shown_at = module->ident.span;
    EACH (i, module->imports) {
        const Import *import = &module->imports.items[i];
        if (import->module && import->module->source == error->span.source) shown_at = import->name.span;
    }
    json_t *related = json_array();
    add_related(related, document, error->span, error->message);
    g_autofree char *message =
        g_strdup_printf("%s:%u: %s", error->span.source->path, error->span.line, error->message);
    return diagnostic_json(document, error, shown_at, message, related);
}

static bool is_own(const Document *document, const Diagnostic *error) {
    return !document->program || error->span.source == document->lines.source;
}

/* Without a check, the list is empty. Of another file's errors, the first stands for all. */
void publish_diagnostics(const Document *document) {
    json_t *list = json_array();
    const Source *previous = NULL;
    for (uint32_t i = 0; document->arena && i < document->errors->list.count; i++) {
        const Diagnostic *error = document->errors->list.items[i];
        if (is_own(document, error))
            json_array_append_new(list, own_error_json(document, error));
        else if (error->span.source != previous)
            json_array_append_new(list, foreign_error_json(document, error));
        previous = error->span.source;
    }
    send_message(json_pack("{ss s{ss sI so}}", "method", "textDocument/publishDiagnostics", "params", "uri",
                           document->uri, "version", document->version, "diagnostics", list));
}

static json_t *quick_fix_json(const Document *document, const Diagnostic *error) {
    json_t *edits = json_array();
    EACH (i, error->edits) {
        const Edit *edit = &error->edits.items[i];
        json_array_append_new(edits, json_pack("{so so}", "range",
                                               range_json(&document->lines, edit->span.start, edit->span.end),
                                               "newText", json_text(edit->text)));
    }
    return json_pack("{so ss sb s[o] s{s{so}}}", "title",
                     json_text(error->help ? error->help : error->message), "kind", "quickfix", "isPreferred",
                     error->is_certain, "diagnostics", own_error_json(document, error), "edit", "changes",
                     document->uri, edits);
}

json_t *answer_code_action(Document *document, const json_t *params) {
    const json_t *range = json_object_get(params, "range");
    uint32_t start = offset_at(&document->lines, json_object_get(range, "start")),
             end = offset_at(&document->lines, json_object_get(range, "end"));
    json_t *actions = json_array();
    EACH (i, document->errors->list) {
        const Diagnostic *error = document->errors->list.items[i];
        if (is_own(document, error) && error->edits.count > 0 && error->span.start <= end &&
            start <= error->span.end)
            json_array_append_new(actions, quick_fix_json(document, error));
    }
    return actions;
}
