/* The language server. It holds each open document's text, and checks it when the client pauses or asks. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "frontend/check/program.h"

#include <jansson.h>

/* A text with the start of each line, to convert between offsets and the protocol's UTF-16 positions. */
typedef struct {
    const Source *source;
    VEC(uint32_t) starts;
} Lines;

typedef struct Server Server;

typedef struct {
    Server *server;
    char *uri, *path;
    GString *text;
    bool is_stale; /* a change may have been missed, so the editor may hold another text */
    json_int_t version;
    /* The latest check, or NULL if a text has changed since. */
    Arena *arena;
    Lines lines;
    Program *program;
    Diagnostics *errors;
    const char *refusal; /* why the request that is being answered fails, or NULL */
} Document;

struct Server {
    GHashTable *documents; /* by URI */
    const char *const *import_folders;
    char **workspace_folders; /* ends with NULL; may be NULL */
    Document *edited;         /* the one that changed last, or NULL */
    bool initialised, shut_down;
    bool client_watches_files, client_takes_relative_patterns;
};

/* server.c. Returns the exit status. */
int lsp_serve(const char *const *import_folders);
/* An answer returns this to make its request fail, with a reason that the editor shows. */
json_t *refusal(Document *document, const char *reason);

/* transport.c */

/* Call first: it lets input_is_waiting see all that has not been read. */
void transport_open(void);
/* False at the end of the input, or if its framing is broken. `*message` is NULL for a body that is no JSON.
 */
bool receive_message(json_t **message);
/* Waits up to that long for it. */
bool input_is_waiting(int milliseconds);
/* Takes the message. */
void send_message(json_t *message);

/* bytes.c */

/* Parses a message even if its strings hold bytes that are not UTF-8, or lone surrogates. NULL if it is no
 * JSON. */
json_t *parse_message(const char *body, size_t length);
/* The bytes that the client sent as this string of a message. */
void append_sent_bytes(GString *out, const json_t *string);

/* watching.c */

void note_workspace_folders(Server *server, const json_t *params);
void note_watching_capabilities(Server *server, const json_t *params);
/* Asks the client to report changes to the files that a document may import. */
void register_watchers(Server *server, const json_t *params);

/* positions.c */

Lines lines_of(Arena *arena, const Source *source);
/* For a file that is not open. An editor does not count its byte-order mark. */
Lines lines_of_saved(Arena *arena, const Source *source);
int utf16_length(const char *text, size_t bytes);
uint32_t offset_at(const Lines *lines, const json_t *position);
json_t *range_json(const Lines *lines, uint32_t start, uint32_t end);

/* documents.c */

void document_free(void *pointer);
/* Each takes a notification's parameters. */
void open_document(Server *server, const json_t *params);
void change_document(Server *server, const json_t *params);
void close_document(Server *server, const json_t *params);
void forget_checks(Server *server, const json_t *params);
/* After a message that could not be read, which may have changed any document. */
void mark_all_stale(Server *server);
/* Whether offsets into the server's text mean the same in the editor's. */
bool can_be_edited(const Document *document);
/* The document that the parameters name, checked; NULL if it is not open. */
Document *checked_document(Server *server, const json_t *params);
void check_all_documents(Server *server);
/* Checks the document that is being edited, and the others once the typing pauses. Stops at new input. */
void check_while_idle(Server *server);
/* Whether it is the prelude's or the standard library's. */
bool is_inside_ail(const Program *program, const Source *source);
/* Whether the path is that of a read-only copy of such a source. */
bool is_copy_path(const char *path);
/* Where a span is; NULL if that is in no file. */
json_t *location_json(const Document *document, Span span);

/* diagnostics.c */

void publish_diagnostics(const Document *document);
json_t *answer_code_action(Document *document, const json_t *params);

/* queries.c. NULL if there is no name at the request's position, or at the offset. */

const Mention *mention_at(const Document *document, const json_t *params);
const Mention *mention_at_offset(const Document *document, uint32_t offset);

/* queries.c, completion.c, references.c, symbols.c and signature.c; each gives a request's result */

json_t *answer_hover(Document *document, const json_t *params);
json_t *answer_definition(Document *document, const json_t *params);
json_t *answer_formatting(Document *document, const json_t *params);
json_t *answer_completion(Document *document, const json_t *params);
json_t *answer_references(Document *document, const json_t *params);
json_t *answer_prepare_rename(Document *document, const json_t *params);
json_t *answer_rename(Document *document, const json_t *params);
json_t *answer_symbols(Document *document, const json_t *params);
json_t *answer_signature_help(Document *document, const json_t *params);

#endif
