/* `ail fmt`: rewrite files in the canonical layout. */
#include "cli/command.h"
#include "cli/files.h"
#include "driver/compile.h"
#include "frontend/syntax/format.h"

#include <string.h>
#include <unistd.h>

static int report_unformatted(const char *path) {
    g_autoptr(GString) line = g_string_new(NULL);
    append_printable(line, path, strlen(path));
    puts(line->str);
    return EXIT_REFUSED;
}

static int format_file(Arena *arena, const char *path, bool only_check) {
    bool filters = strcmp(path, "-") == 0;
    Diagnostics *errors = diagnostics_new(arena);
    g_autoptr(GError) cause = NULL;
    const Source *source = filters ? source_read_descriptor(arena, STDIN_FILENO, "<stdin>", &cause)
                                   : source_load(arena, path, errors);
    if (cause) return command_fail("<stdin>: %s", cause->message);
    const char *text = source ? format_source(arena, source, errors) : NULL;
    if (!text) {
        diagnostics_print(stderr, errors);
        return EXIT_REFUSED;
    }
    bool unchanged = strcmp(text, source->text) == 0;
    if (only_check) return unchanged ? 0 : report_unformatted(source->path);
    if (filters) fputs(text, stdout);
    return filters || unchanged ? 0 : rewrite_source_file(path, text);
}

int command_fmt(Invocation *call) {
    gboolean only_check = FALSE;
    const GOptionEntry entries[] = {{"check", 0, 0, G_OPTION_ARG_NONE, &only_check,
                                     "Change nothing: list the files that differ, and fail if any does",
                                     NULL},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    if (!command_parse(call)) return call->status;

    SourceFiles files = find_source_files(call->arena, call->operands);
    if (files.count == 0)
        return command_fail("there is no source file in the folder `%s`", call->operands[0]);
    int status = 0;
    EACH (i, files) {
        if (!files.items[i].named && is_mir_path(files.items[i].path)) continue;
        Arena *arena = arena_new();
        if (format_file(arena, files.items[i].path, only_check) != 0) status = EXIT_REFUSED;
        arena_free(arena);
    }
    return status;
}
