/* Reducing a program that a command of the user's finds interesting. */
#include "fuzz/reduce/predicates.h"

#include "fuzz/reduce/reduce.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_NOT_STARTED = 127 };

typedef struct {
    Child child;
    const char *candidate; /* its path */
    VEC(const char *) words;
} Judge;

static int run_command(void *context) {
    const Judge *judge = context;
    g_setenv("TMPDIR", judge->child.folder, TRUE); /* what a killed command leaves goes with the session */
    execvp(judge->words.items[0], (char *const *)judge->words.items);
    fprintf(stderr, "cannot run %s: %s\n", judge->words.items[0], strerror(errno));
    return EXIT_NOT_STARTED;
}

static bool test_candidate(const char *text, void *context) {
    const Judge *judge = context;
    if (!g_file_set_contents_full(judge->candidate, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL))
        return false;
    ChildResult result = child_run(&judge->child);
    return result.end == CHILD_EXITED && result.code == 0;
}

/* Writes what a module imports below its folder, where a command that compiles the candidate looks first.
 * A module that is reached by a second path is linked, so that it stays one module. */
static bool copy_imports_of(Arena *arena, const Module *module, const char *folder, GHashTable *copies,
                            GError **error) {
    EACH (i, module->imports) {
        const Import *import = &module->imports.items[i];
        char *path = arena_printf(arena, "%s/%s.ail", folder, import->name.name);
        if (!import->module || import->module->is_standard || g_file_test(path, G_FILE_TEST_EXISTS)) continue;
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        const char *copy = g_hash_table_lookup(copies, import->module);
        if (!copy) g_hash_table_insert(copies, import->module, path);
        bool is_linked = copy && symlink(copy, path) == 0;
        if (!is_linked && !g_file_set_contents(path, import->module->source->text, -1, error)) return false;
        if (!copy_imports_of(arena, import->module, parent, copies, error)) return false;
    }
    return true;
}

static bool copy_imports(Arena *arena, const CheckOptions *options, const char *folder, GError **error) {
    const Program *program = program_check(arena, options, diagnostics_new(arena));
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return copy_imports_of(arena, program->entry, absolute, arena_table(arena, NULL, NULL), error);
}

static bool accepts_original(Judge *judge, const CheckOptions *program, GError **error) {
    if (test_candidate(program->text, judge)) return true;
    g_autoptr(GBytes) said = child_output(judge->child.folder, STREAM_ERR);
    write_bytes(stderr, said);
    g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
                "the test must exit with 0, within its time, on %s itself", program->path);
    return false;
}

char *reduce_by_command(const Session *session, const CheckOptions *program, char *const *command,
                        Limits limits, GError **error) {
    Arena *arena = arena_new();
    g_autofree char *sources = session_new_folder(session);
    g_autofree char *streams = session_new_folder(session);
    g_autofree char *file = g_path_get_basename(program->path);
    Judge judge = {.child = {session, streams, NULL, limits, run_command, .context = &judge},
                   .candidate = arena_printf(arena, "%s/%s", sources, file)};
    for (; *command; command++) PUSH(arena, judge.words, *command);
    PUSH(arena, judge.words, judge.candidate);
    PUSH(arena, judge.words, NULL);

    bool is_ready = copy_imports(arena, program, sources, error) && accepts_original(&judge, program, error);
    char *text = is_ready ? reduce_program(&(Reduction){session, *program, test_candidate, &judge}) : NULL;
    arena_free(arena);
    return text;
}
