/* The workspace, and files that change outside the editor. A client reports those only to a server that has
 * registered for it. */
#include "lsp/server.h"

#define WATCHED_FILES "workspace/didChangeWatchedFiles"

static void add_folder(GPtrArray *folders, const json_t *uri) {
    char *path = json_is_string(uri) ? g_filename_from_uri(json_string_value(uri), NULL, NULL) : NULL;
    if (path) g_ptr_array_add(folders, path);
}

void note_workspace_folders(Server *server, const json_t *params) {
    GPtrArray *folders = g_ptr_array_new();
    const json_t *listed = json_object_get(params, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(listed); i++)
        add_folder(folders, json_object_get(json_array_get(listed, i), "uri"));
    if (folders->len == 0) add_folder(folders, json_object_get(params, "rootUri"));
    g_ptr_array_add(folders, NULL);
    g_strfreev(server->workspace_folders);
    server->workspace_folders = (char **)g_ptr_array_free(folders, FALSE);
}

void note_watching_capabilities(Server *server, const json_t *params) {
    const json_t *workspace = json_object_get(json_object_get(params, "capabilities"), "workspace");
    const json_t *watching = json_object_get(workspace, "didChangeWatchedFiles");
    server->client_watches_files = json_is_true(json_object_get(watching, "dynamicRegistration"));
    server->client_takes_relative_patterns =
        json_is_true(json_object_get(watching, "relativePatternSupport"));
}

/* A plain pattern covers only the workspace, and an `-I` folder may lie outside it. */
static json_t *folder_watcher(const char *folder) {
    g_autofree char *path = g_canonicalize_filename(folder, NULL), *uri = g_filename_to_uri(path, NULL, NULL);
    return json_pack("{s{ss ss}}", "globPattern", "baseUri", uri, "pattern", "**/*.ail");
}

void register_watchers(Server *server, G_GNUC_UNUSED const json_t *params) {
    if (!server->client_watches_files) return;
    json_t *watchers = json_pack("[{ss}]", "globPattern", "**/*.ail");
    for (const char *const *folder = server->import_folders;
         server->client_takes_relative_patterns && folder && *folder; folder++)
        json_array_append_new(watchers, folder_watcher(*folder));
    send_message(json_pack("{ss ss s{s[{ss ss s{so}}]}}", "id", "watch", "method",
                           "client/registerCapability", "params", "registrations", "id", WATCHED_FILES,
                           "method", WATCHED_FILES, "registerOptions", "watchers", watchers));
}
