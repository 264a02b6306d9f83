/* The server's life, and the table from a method to what handles it. */
#include "lsp/server.h"

#include "base/json.h"
#include "base/stack.h"

#include <string.h>

/* JSON-RPC's and the protocol's error codes. */
enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    NOT_INITIALISED = -32002,
    REQUEST_FAILED = -32803
};
enum { SYNC_WHOLE_TEXT = 1 };

static const struct {
    const char *method;
    void (*handle)(Server *server, const json_t *params);
} notifications[] = {
    {"initialized", register_watchers},          {"textDocument/didOpen", open_document},
    {"textDocument/didChange", change_document}, {"textDocument/didClose", close_document},
    {"textDocument/didSave", forget_checks},     {"workspace/didChangeWatchedFiles", forget_checks},
};

static const struct {
    const char *method;
    json_t *(*answer)(Document *document, const json_t *params);
    bool offers_edits;
} requests[] = {
    {"textDocument/hover", answer_hover, false},
    {"textDocument/definition", answer_definition, false},
    {"textDocument/completion", answer_completion, true},
    {"textDocument/formatting", answer_formatting, true},
    {"textDocument/codeAction", answer_code_action, true},
    {"textDocument/references", answer_references, false},
    {"textDocument/prepareRename", answer_prepare_rename, true},
    {"textDocument/rename", answer_rename, true},
    {"textDocument/documentSymbol", answer_symbols, false},
    {"textDocument/signatureHelp", answer_signature_help, false},
};

static void reply(json_t *id, json_t *result) {
    send_message(json_pack("{sO so?}", "id", id, "result", result));
}

static void refuse(json_t *id, int code, const char *message) {
    send_message(json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message", json_text(message)));
}

json_t *refusal(Document *document, const char *reason) {
    document->refusal = arena_intern(document->arena, reason);
    return NULL;
}

static json_t *capabilities(void) {
    static const char *const plain[] = {
        "hoverProvider",      "definitionProvider", "documentFormattingProvider",
        "codeActionProvider", "referencesProvider", "documentSymbolProvider"};
    json_t *offered = json_pack("{s{sb si sb}}", "textDocumentSync", "openClose", true, "change",
                                SYNC_WHOLE_TEXT, "save", true);
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) json_object_set_new(offered, plain[i], json_true());
    json_object_set_new(offered, "completionProvider",
                        json_pack("{s[sss]}", "triggerCharacters", "(", ".", "/"));
    json_object_set_new(offered, "signatureHelpProvider", json_pack("{s[s]}", "triggerCharacters", " "));
    json_object_set_new(offered, "renameProvider", json_pack("{sb}", "prepareProvider", true));
    return json_pack("{so s{ss ss}}", "capabilities", offered, "serverInfo", "name", "ail", "version",
                     AIL_VERSION);
}

static void answer_about_document(Server *server, json_t *id, const char *method, const json_t *params) {
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        if (strcmp(method, requests[i].method) != 0) continue;
        Document *document = checked_document(server, params);
        bool can_answer = document && (!requests[i].offers_edits || can_be_edited(document));
        json_t *result = can_answer ? requests[i].answer(document, params) : NULL;
        if (can_answer && document->refusal)
            refuse(id, REQUEST_FAILED, g_steal_pointer(&document->refusal));
        else
            reply(id, result);
        return;
    }
    refuse(id, METHOD_NOT_FOUND, "the server has no such method");
}

static void handle_request(Server *server, json_t *id, const char *method, const json_t *params) {
    if (server->shut_down) {
        refuse(id, INVALID_REQUEST, "the server has been shut down");
    } else if (strcmp(method, "initialize") == 0) {
        server->initialised = true;
        note_workspace_folders(server, params);
        note_watching_capabilities(server, params);
        reply(id, capabilities());
    } else if (!server->initialised) {
        refuse(id, NOT_INITIALISED, "`initialize` must come first");
    } else if (strcmp(method, "shutdown") == 0) {
        check_all_documents(server);
        server->shut_down = true;
        reply(id, NULL);
    } else {
        answer_about_document(server, id, method, params);
    }
}

static void handle_notification(Server *server, const char *method, const json_t *params) {
    for (size_t i = 0; server->initialised && i < G_N_ELEMENTS(notifications); i++)
        if (strcmp(method, notifications[i].method) == 0) notifications[i].handle(server, params);
}

/* Returns false for `exit`. */
static bool handle_message(Server *server, json_t *message) {
    const char *method = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id"), *params = json_object_get(message, "params");
    bool is_response = json_object_get(message, "result") || json_object_get(message, "error");
    if (!method && is_response) return true;
    if (!message) mark_all_stale(server);
    if (!method)
        refuse(id, message ? INVALID_REQUEST : PARSE_ERROR, "the message is not a JSON-RPC request");
    else if (id)
        handle_request(server, id, method, params);
    else
        handle_notification(server, method, params);
    return g_strcmp0(method, "exit") != 0;
}

static void serve(void *context) {
    Server *server = context;
    for (json_t *message; receive_message(&message);) {
        bool goes_on = handle_message(server, message);
        json_decref(message);
        if (!goes_on) return;
        /* Changes that arrive faster than they are checked are checked once. */
        check_while_idle(server);
    }
    check_all_documents(server);
    if (!server->shut_down)
        fputs("ail: error: the client's messages ended, or lost their framing, before `shutdown`\n", stderr);
}

int lsp_serve(const char *const *import_folders) {
    GHashTable *documents = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, document_free);
    Server server = {documents, .import_folders = import_folders};
    transport_open();
    run_on_large_stack(serve, &server);
    g_hash_table_destroy(documents);
    g_strfreev(server.workspace_folders);
    return server.shut_down ? EXIT_SUCCESS : EXIT_FAILURE;
}
