/* `ail fmt`: rewrite files in the canonical layout. */
#include "cli/command.h"
#include "cli/files.h"
#include "driver/compile.h"
#include "frontend/syntax/format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Writes a new file and renames it over the old, which a link leads to; so the text is never half written. */
static int replace_file(const char *path, const char *text) {
    g_autofree char *target = realpath(path, NULL);
    struct stat old;
    if (!target || stat(target, &old) != 0)
        return command_fail("cannot rewrite `%s`: %s", path, strerror(errno));
    if (!S_ISREG(old.st_mode)) return command_fail("cannot rewrite `%s`: it is not a regular file", path);
    g_autoptr(GError) error = NULL;
    mode_t mask = umask(0);
    bool written = g_file_set_contents_full(target, text, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                            (int)(old.st_mode & ALLPERMS), &error);
    umask(mask);
    if (!written) return command_fail("cannot rewrite `%s`: %s", path, error->message);
    /* Only root may keep another user's file theirs; anyone else can at most keep its group. */
    if (chown(target, geteuid() == 0 ? old.st_uid : (uid_t)-1, old.st_gid) != 0 && errno != EPERM)
        return command_fail("cannot keep the owner of `%s`: %s", path, strerror(errno));
    return 0;
}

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
    return filters || unchanged ? 0 : replace_file(path, text);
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
