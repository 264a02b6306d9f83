#include "base/source_files.h"

#include "base/paths.h"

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
