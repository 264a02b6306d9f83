#include "base/paths.h"

#include <ftw.h>
#include <string.h>

enum { OPEN_FOLDERS = 16 };

GBytes *map_file(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file && g_mapped_file_get_length(file) > 0 ? g_mapped_file_get_bytes(file)
                                                      : g_bytes_new_static("", 0);
}

bool save_file(const char *path, GBytes *bytes, GError **error) {
    gsize size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : "";
    return g_file_set_contents_full(path, data, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                    DEFFILEMODE, error);
}

bool write_bytes(FILE *stream, GBytes *bytes) {
    gsize size = g_bytes_get_size(bytes);
    return size == 0 || fwrite(g_bytes_get_data(bytes, NULL), size, 1, stream) == 1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *resolved_path(const char *path) {
    char *whole = realpath(path, NULL);
    if (whole) return whole;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return real_folder ? g_build_filename(real_folder, name, NULL) : g_canonicalize_filename(path, NULL);
}

bool is_mir_path(const char *path) {
    return g_str_has_suffix(path, ".mir");
}

bool is_source_path(const char *path) {
    return g_str_has_suffix(path, ".ail") || is_mir_path(path);
}

char *path_with_suffix(const char *path, const char *suffix) {
    size_t stem = is_source_path(path) ? (size_t)(strrchr(path, '.') - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)stem, path, suffix);
}
