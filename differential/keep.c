#include "differential/keep.h"

#include "differential/requests.h"
#include "driver/output.h"

#include <string.h>

char *keep_name(Arena *arena, const char *path) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = path; *at;) {
        gunichar character = g_utf8_get_char_validated(at, -1);
        bool hides = *at == '.' && at > path && at[-1] == '/';
        if (!g_unichar_validate(character) || g_ascii_iscntrl(*at) || strchr("\"*:<>?\\|%", *at) || hides) {
            g_string_append_printf(name, "%%%02X", (unsigned char)*at++);
        } else {
            g_string_append_unichar(name, character);
            at = g_utf8_next_char(at);
        }
    }
    return arena_string(arena, name->str, name->len);
}

static bool keep_bytes(const char *path, GBytes *bytes, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    return output_make_folder(parent, error) && output_write(path, bytes, OUTPUT_DATA, error);
}

static bool copy_if_present(const char *from, const char *to, GError **error) {
    if (!g_file_test(from, G_FILE_TEST_IS_REGULAR)) return true;
    g_autoptr(GBytes) bytes = map_file(from);
    return keep_bytes(to, bytes, error);
}

typedef struct {
    Arena *arena;
    const char *folder;
    GError **error;
} Keeper;

static bool keep_written_file(const char *path, GBytes *content, void *context) {
    const Keeper *keeper = context;
    return keep_bytes(
        arena_printf(keeper->arena, "%s/files%s", keeper->folder, keep_name(keeper->arena, path)), content,
        keeper->error);
}

static bool keep_file(Arena *arena, const Run *run, const char *kept, const char *name, GError **error) {
    return copy_if_present(arena_printf(arena, "%s/%s", run->folder, name),
                           arena_printf(arena, "%s/%s", kept, name), error);
}

static bool keep_run(const Trial *trial, const Run *run, const char *folder, GError **error) {
    Arena *arena = trial->arena;
    g_autoptr(GString) name = g_string_new(run->name);
    g_string_replace(name, " -", "-", 0);
    g_string_replace(name, " ", "-", 0);
    const char *kept = arena_printf(arena, "%s/%s", folder, name->str);
    if (run->plan.purpose == RUN_TO_LIST_COSTS) return true;
    if (run->plan.purpose == RUN_TO_TRACE)
        return keep_file(arena, run, kept, stream_names[STREAM_TRACE], error);

    run_write_code(run, trial->session, trial->options);
    const char *const names[] = {RUN_MIR_FILE, RUN_LLVM_FILE, stream_names[STREAM_OUT],
                                 stream_names[STREAM_ERR], stream_names[STREAM_COUNTERS]};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (!keep_file(arena, run, kept, names[i], error)) return false;
    if (!run->records || g_bytes_get_size(run->recording) == 0) return true;
    return keep_bytes(arena_printf(arena, "%s/recording", kept), run->recording, error) &&
           each_written_file(run, keep_written_file, &(Keeper){arena, kept, error});
}

void keep_trial(const Trial *trial, const char *folder, Verdict *verdict) {
    g_autoptr(GError) error = NULL;
    EACH (i, trial->runs) {
        if (keep_run(trial, trial->runs.items[i], folder, &error)) continue;
        verdict_note(verdict, "cannot keep the files: %s", error->message);
        return;
    }
    verdict_note(verdict, "kept in %s", folder);
}
