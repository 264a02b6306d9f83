/* The open documents. An import reads an open document's text, not its file, so any change outdates every
 * check. */
#include "driver/compile.h"
#include "frontend/syntax/parser.h"
#include "lsp/server.h"

#include <string.h>
#include <sys/stat.h>

/* Longer than the time between two keystrokes of someone who types fluently. */
enum { TYPING_PAUSE_MS = 250 };

static void forget_check(Document *document) {
    g_clear_pointer(&document->arena, arena_free);
}

void document_free(void *pointer) {
    Document *document = pointer;
    if (document->server->edited == document) document->server->edited = NULL;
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

void mark_all_stale(Server *server) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, server->documents);
    for (void *document; g_hash_table_iter_next(&iterator, NULL, &document);)
        ((Document *)document)->is_stale = true;
}

/* Editors do not agree on how many UTF-16 units a stray byte counts for. */
bool can_be_edited(const Document *document) {
    return !document->is_stale && g_utf8_validate_len(document->text->str, document->text->len, NULL);
}

/* `text` is the whole new text, if the client sent one. */
static void set_text(Server *server, Document *document, const json_t *text, const json_t *params) {
    document->is_stale = !json_is_string(text);
    if (document->is_stale) return;
    append_sent_bytes(g_string_truncate(document->text, 0), text);
    document->version = json_integer_value(document_field(params, "version"));
    server->edited = document;
    forget_checks(server, params);
}

void open_document(Server *server, const json_t *params) {
    const char *uri = json_string_value(document_field(params, "uri"));
    if (!uri) return;
    g_autofree char *file = g_filename_from_uri(uri, NULL, NULL);
    Document *document = g_new(Document, 1);
    *document = (Document){server, g_strdup(uri), g_canonicalize_filename(file ? file : "untitled", NULL),
                           .text = g_string_new(NULL)};
    g_hash_table_replace(server->documents, document->uri, document);
    set_text(server, document, document_field(params, "text"), params);
}

/* The server asks for whole texts, so only the last change counts. */
void change_document(Server *server, const json_t *params) {
    const json_t *changes = json_object_get(params, "contentChanges");
    const json_t *last = json_array_get(changes, json_array_size(changes) - 1);
    bool is_partial = json_is_object(json_object_get(last, "range"));
    Document *document = find_document(server, params);
    if (document) set_text(server, document, is_partial ? NULL : json_object_get(last, "text"), params);
}

void close_document(Server *server, const json_t *params) {
    Document *document = find_document(server, params);
    if (!document) return;
    forget_checks(server, params);
    publish_diagnostics(document);
    g_hash_table_remove(server->documents, document->uri);
}

static bool is_same_file(const char *path, const char *other) {
    g_autofree char *first = resolved_path(path), *second = resolved_path(other);
    return strcmp(first, second) == 0;
}

static gboolean holds_file(G_GNUC_UNUSED void *uri, void *document, void *path) {
    return is_same_file(((Document *)document)->path, path);
}

/* NULL if the file is not open. */
static const Document *document_of_file(const Server *server, const char *path) {
    return g_hash_table_find(server->documents, holds_file, (void *)path);
}

static const char *open_text(const char *path, void *server) {
    const Document *document = document_of_file(server, path);
    return document ? document->text->str : NULL;
}

/* An editor is shown the files inside `ail` as read-only copies in the user's cache. */
static char *path_of_copy(const Source *source) {
    return g_build_filename(g_get_user_cache_dir(), "ail", source->path, NULL);
}

bool is_copy_path(const char *path) {
    g_autofree char *folder = path_of_copy(&(Source){.path = "std/"});
    return g_str_has_prefix(path, folder);
}

static bool is_copy_of_prelude(const Document *document) {
    const Module *prelude = document->program->prelude;
    EACH (i, prelude->prelude_files) {
        g_autofree char *copy = path_of_copy(prelude->prelude_files.items[i]);
        if (is_same_file(document->path, copy)) return true;
    }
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
    Compiled compiled = compile(arena, &(CompileOptions){source, .last_stage = STAGE_LOWER,
                                                         .verification = VERIFY_NEVER, .warns = true});
    document->program = compiled.program;
    document->errors = compiled.errors;
    document->lines =
        lines_of(arena, document->program ? document->program->entry->source
                                          : source_from_text(arena, source.path, source.text, source.length));
    if (document->program && is_copy_of_prelude(document)) {
        /* The prelude is no module of a user's, so only its syntax counts. */
        document->errors = diagnostics_new(arena);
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

void check_while_idle(Server *server) {
    if (input_is_waiting(0)) return;
    if (server->edited) check_document(server, server->edited);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, server->documents);
    int pause = TYPING_PAUSE_MS;
    for (Document *document; g_hash_table_iter_next(&iterator, NULL, (void **)&document);) {
        if (document->arena) continue;
        if (input_is_waiting(pause)) return;
        check_document(server, document);
        pause = 0;
    }
}

static char *export_source(const Source *source) {
    g_autofree char *path = path_of_copy(source);
    g_autofree char *folder = g_path_get_dirname(path), *existing = NULL;
    bool current = g_file_get_contents(path, &existing, NULL, NULL) && strcmp(existing, source->text) == 0;
    bool ready = current || (g_mkdir_with_parents(folder, S_IRWXU) == 0 &&
                             g_file_set_contents_full(path, source->text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                                      S_IRUSR, NULL));
    return ready ? g_steal_pointer(&path) : NULL;
}

bool is_inside_ail(const Program *program, const Source *source) {
    EACH (i, program->prelude->prelude_files)
        if (program->prelude->prelude_files.items[i] == source) return true;
    EACH (i, program->modules)
        if (program->modules.items[i]->source == source) return program->modules.items[i]->is_standard;
    return false;
}

/* That of the open document, if there is one, so that the editor shows the text that was checked. */
static char *uri_of(const Document *document, const Source *source) {
    if (is_inside_ail(document->program, source)) {
        g_autofree char *copy = export_source(source);
        return copy ? g_filename_to_uri(copy, NULL, NULL) : NULL;
    }
    const Document *open = document_of_file(document->server, source->path);
    g_autofree char *path = g_canonicalize_filename(source->path, NULL);
    return open ? g_strdup(open->uri) : g_filename_to_uri(path, NULL, NULL);
}

json_t *location_json(const Document *document, Span span) {
    if (!span.source) return NULL;
    if (span.source == document->lines.source)
        return json_pack("{ss so}", "uri", document->uri, "range",
                         range_json(&document->lines, span.start, span.end));
    g_autofree char *uri = document->program ? uri_of(document, span.source) : NULL;
    if (!uri) return NULL;
    Arena *scratch = arena_new();
    bool is_open = document_of_file(document->server, span.source->path) != NULL;
    Lines lines = (is_open ? lines_of : lines_of_saved)(scratch, span.source);
    json_t *location = json_pack("{ss so}", "uri", uri, "range", range_json(&lines, span.start, span.end));
    arena_free(scratch);
    return location;
}
