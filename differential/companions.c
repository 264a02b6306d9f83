#include "differential/companions.h"

GBytes *read_bytes(Arena *arena, const char *path, GError **error) {
    char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error)) return NULL;
    return arena_adopt(arena, g_bytes_new_take(bytes, size), (GDestroyNotify)g_bytes_unref);
}

/* Reads NAME.SUFFIX, unless the command line has given the bytes or there is no such file. */
static bool read_companion(Arena *arena, const char *program, const char *suffix, GBytes **bytes,
                           GError **error) {
    g_autofree char *path = path_with_suffix(program, suffix);
    if (*bytes || !(g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)))
        return true;
    *bytes = read_bytes(arena, path, error);
    return *bytes;
}

static char **split_lines(Arena *arena, GBytes *bytes) {
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    Span content = source_span(source_from_text(arena, "", text, size));
    g_autoptr(GString) lines = g_string_new(span_text(arena, content));
    g_string_replace(lines, "\r\n", "\n", 0);
    char **words = arena_adopt(arena, (void *)g_strsplit(lines->str, "\n", 0), (GDestroyNotify)g_strfreev);
    if (g_str_has_suffix(lines->str, "\n")) g_clear_pointer(&words[g_strv_length(words) - 1], g_free);
    return words;
}

bool read_companions(Arena *arena, DiffOptions *options, GError **error) {
    const char *path = options->compile.source.path;
    GBytes *arguments = NULL;
    if (!options->arguments && !read_companion(arena, path, ".args", &arguments, error)) return false;
    if (arguments) options->arguments = split_lines(arena, arguments);
    return read_companion(arena, path, ".stdin", &options->input, error) &&
           read_companion(arena, path, ".stdout", &options->expected, error);
}
