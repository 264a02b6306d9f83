/* `ail lsp`: the language server, on stdin and stdout. */
#include "cli/command.h"
#include "lsp/server.h"

int command_lsp(Invocation *call) {
    gboolean on_stdio = TRUE;
    char **folders = NULL;
    const GOptionEntry entries[] = {{"stdio", 0, 0, G_OPTION_ARG_NONE, &on_stdio,
                                     "Accepted because clients pass it; there is no other transport", NULL},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    command_add_import_option(call, &folders);
    return command_parse(call) ? lsp_serve((const char *const *)folders) : call->status;
}
