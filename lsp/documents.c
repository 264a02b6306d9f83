/* The open documents. An import reads an open document's text, not its file, so any change outdates every
 * check. */
#include "driver/compile.h"
#include "frontend/syntax/parser.h"
#include "lsp/server.h"

#include <string.h>
#include <sys/stat.h>

static void forget_check(Document *document) {
    g_clear_pointer(&document->arena, arena_free);
}

void document_free(void *pointer) {
    Document *document = pointer;
    forget_check(document);
    g_string_free(document->text, TRUE);
    g_free(document->path);
    g_free(document->uri);
    g_free(document);
}

void forget_checks(Server *server, G_GNUC_UNUSED const json_t *params) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, server->documents);
    for (void *document; g_hash_table_iter_next(&iterator, NULL, &document);) forget_check(document);
}

static const json_t *document_field(const json_t *params, const char *key) {
    return json_object_get(json_object_get(params, "textDocument"), key);
}

static Document *find_document(const Server *server, const json_t *params) {
    const char *uri = json_string_value(document_field(params, "uri"));
    return uri ? g_hash_table_lookup(server->documents, uri) : NULL;
}

static void set_text(Server *server, Document *document, const json_t *text, const json_t *params) {
    if (!document || !json_is_string(text)) return;
    g_string_append_len(g_string_truncate(document->text, 0), json_string_value(text),
                        (gssize)json_string_length(text));
    document->version = json_integer_value(document_field(params, "version"));
    forget_checks(server, params);
}

void open_document(Server *server, const json_t *params) {
    const char *uri = json_string_value(document_field(params, "uri"));
    if (!uri) return;
    g_autofree char *file = g_filename_from_uri(uri, NULL, NULL);
    Document *document = g_new(Document, 1);
    *document = (Document){g_strdup(uri), g_canonicalize_filename(file ? file : "untitled", NULL),
                           .text = g_string_new(NULL)};
    g_hash_table_replace(server->documents, document->uri, document);
    set_text(server, document, document_field(params, "text"), params);
}

/* The server asks for whole texts, so only the last change counts. */
void change_document(Server *server, const json_t *params) {
    const json_t *changes = json_object_get(params, "contentChanges");
    set_text(server, find_document(server, params),
             json_object_get(json_array_get(changes, json_array_size(changes) - 1), "text"), params);
}

void close_document(Server *server, const json_t *params) {
    Document *document = find_document(server, params);
    if (!document) return;
    forget_checks(server, params);
    publish_diagnostics(document);
    g_hash_table_remove(server->documents, document->uri);
}

static gboolean has_path(G_GNUC_UNUSED void *uri, void *document, void *path) {
    return strcmp(((Document *)document)->path, path) == 0;
}

static const char *open_text(const char *path, void *server) {
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    const Document *document = g_hash_table_find(((Server *)server)->documents, has_path, canonical);
    return document ? document->text->str : NULL;
}

static bool is_prelude_file(const Program *program, const char *path) {
    EACH (i, program->prelude->prelude_files)
        if (g_str_has_suffix(path, program->prelude->prelude_files.items[i]->path)) return true;
    return false;
}

static void check_document(Server *server, Document *document) {
    if (document->arena) return;
    Arena *arena = document->arena = arena_new();
    CheckOptions source = {document->path,
                           document->text->str,
                           document->text->len,
                           server->import_folders,
                           open_text,
                           server,
                           true};
    Compiled compiled =
        compile(arena, &(CompileOptions){source, .last_stage = STAGE_LOWER, .verification = VERIFY_NEVER});
    document->program = compiled.program;
    document->errors = compiled.errors;
    document->lines =
        lines_of(arena, document->program ? document->program->entry->source
                                          : source_from_text(arena, source.path, source.text, source.length));
    if (document->program && is_prelude_file(document->program, document->path)) {
        document->errors =
            diagnostics_new(arena); /* the prelude is no module of a user's: only its syntax counts */
        parse_module_or_prelude(arena, document->lines.source, document->errors);
    }
    publish_diagnostics(document);
}

Document *checked_document(Server *server, const json_t *params) {
    Document *document = find_document(server, params);
    if (document) check_document(server, document);
    return document;
}

void check_all_documents(Server *server) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, server->documents);
    for (void *document; g_hash_table_iter_next(&iterator, NULL, &document);)
        check_document(server, document);
}

/* The prelude is inside `ail`, so an editor is shown a read-only copy in the user's cache. */
static char *export_prelude(const Source *prelude) {
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "ail", prelude->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path), *existing = NULL;
    bool current = g_file_get_contents(path, &existing, NULL, NULL) && strcmp(existing, prelude->text) == 0;
    bool ready = current || (g_mkdir_with_parents(folder, S_IRWXU) == 0 &&
                             g_file_set_contents_full(path, prelude->text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                                      S_IRUSR, NULL));
    return ready ? g_steal_pointer(&path) : NULL;
}

json_t *location_json(const Document *document, Span span) {
    if (!span.source) return NULL;
    if (span.source == document->lines.source)
        return json_pack("{ss so}", "uri", document->uri, "range",
                         range_json(&document->lines, span.start, span.end));
    bool in_prelude = document->program && is_prelude_file(document->program, span.source->path);
    g_autofree char *path =
        in_prelude ? export_prelude(span.source) : g_canonicalize_filename(span.source->path, NULL);
    if (!path) return NULL;
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    Arena *scratch = arena_new();
    Lines lines = lines_of(scratch, span.source);
    json_t *location = json_pack("{ss so}", "uri", uri, "range", range_json(&lines, span.start, span.end));
    arena_free(scratch);
    return location;
}
