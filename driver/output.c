#include "driver/output.h"

#include "runtime/descriptor.h"
#include "runtime/save.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int stdout_failure; /* an errno */

static bool fail(GError **error, const char *action, const char *path, int reason) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(reason), "cannot %s %s: %s", action, path,
                reason == EISDIR ? "it is a folder (a directory)" : g_strerror(reason));
    return false;
}

static bool find_destination(const char *path, RtDestination *destination) {
    if (strcmp(path, "-") != 0) return rt_find_destination(path, destination);
    *destination = (RtDestination){.kind = RT_OWN_STREAM, .stream = STDOUT_FILENO};
    return true;
}

bool output_check(const char *path, GError **error) {
    RtDestination destination;
    return find_destination(path, &destination) || fail(error, "write", path, errno);
}

bool output_write(const char *path, GBytes *bytes, OutputMode mode, GError **error) {
    fflush(stdout);
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    RtDestination destination;
    RtSaveOptions options = {.is_executable = mode == OUTPUT_EXECUTABLE, .is_durable = true};
    if (find_destination(path, &destination) && rt_save(&destination, data, size, options)) return true;
    return fail(error, "write", strcmp(path, "-") == 0 ? "to stdout" : path, errno);
}

bool output_write_text(const char *path, const char *text, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return output_write(path, bytes, OUTPUT_DATA, error);
}

bool output_check_folder(const char *folder, GError **error) {
    g_autofree char *inside = g_strconcat(folder, "/.", NULL);
    if (access(inside, W_OK) == 0) return true;
    int reason = errno;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (reason == ENOENT && strcmp(parent, folder) != 0) return output_check_folder(parent, error);
    return fail(error, "write in the folder", folder, reason);
}

bool output_make_folder(const char *folder, GError **error) {
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0) return fail(error, "make the folder", folder, errno);
    return output_check_folder(folder, error);
}

static ssize_t write_to_stdout(void *cookie, const char *bytes, size_t size) {
    (void)cookie;
    if (rt_write_fully(STDOUT_FILENO, bytes, size)) return (ssize_t)size;
    if (!stdout_failure) stdout_failure = errno;
    return 0;
}

void output_watch_stdout(void) {
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_to_stdout});
    if (isatty(STDOUT_FILENO)) setlinebuf(stdout);
}

bool output_finish_stdout(GError **error) {
    fflush(stdout);
    return !stdout_failure || fail(error, "write", "to stdout", stdout_failure);
}
