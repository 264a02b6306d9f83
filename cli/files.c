#include "cli/files.h"

#include "base/paths.h"
#include "cli/command.h"
#include "driver/output.h"

#include <sys/stat.h>

static void add_path(Arena *arena, SourceFiles *files, const char *path, bool named) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        PUSH(arena, *files, ((SourceFile){path, named}));
        return;
    }
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(entries, arena_adopt(arena, g_build_filename(path, name, NULL), g_free));
    g_ptr_array_sort(entries, compare_paths);
    for (guint i = 0; i < entries->len; i++) {
        const char *entry = entries->pdata[i];
        bool is_folder = g_file_test(entry, G_FILE_TEST_IS_DIR);
        if (is_folder ? !g_file_test(entry, G_FILE_TEST_IS_SYMLINK) : is_source_path(entry))
            add_path(arena, files, entry, false);
    }
}

SourceFiles find_source_files(Arena *arena, char *const *paths) {
    SourceFiles files = {0};
    for (; *paths; paths++) add_path(arena, &files, *paths, true);
    return files;
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

int rewrite_source_file(const char *path, const char *text) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return command_fail("cannot rewrite `%s`: it is not a regular file", path);
    g_autoptr(GError) error = NULL;
    return output_write_text(path, text, &error) ? 0 : command_fail("%s", error->message);
}
