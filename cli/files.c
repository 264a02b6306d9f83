#include "cli/files.h"

#include "base/paths.h"
#include "cli/command.h"
#include "driver/output.h"

#include <sys/stat.h>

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
