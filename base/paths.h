/* Small jobs on files that GLib leaves to its caller. */
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Empty if the file cannot be read. */
GBytes *map_file(const char *path);
/* NULL bytes make an empty file. */
bool save_file(const char *path, GBytes *bytes, GError **error);
bool write_bytes(FILE *stream, GBytes *bytes);
/* Follows no link. */
void remove_tree(const char *path);
/* Orders an array of paths by their bytes. */
int compare_paths(const void *a, const void *b);
/* One spelling for all the paths that reach a file through symbolic links, also if the file is yet to be
 * written. The caller frees it. */
char *resolved_path(const char *path);
bool is_mir_path(const char *path);
bool is_source_path(const char *path);
/* The path with `suffix` in place of its `.ail` or `.mir`. The caller frees it. */
char *path_with_suffix(const char *path, const char *suffix);

#endif
