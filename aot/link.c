#include "aot/link.h"

#include "aot/llvm.h"
#include "runtime/output.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

extern const char aot_release_object[], aot_instrumented_object[], aot_sanitized_object[];
extern const size_t aot_release_object_size, aot_instrumented_object_size, aot_sanitized_object_size;

/* A file in memory that the linker inherits, so that an interrupted build leaves nothing behind. */
typedef struct {
    int fd;
    char path[32];
} LinkInput;

static bool open_input(LinkInput *input, const char *bytes, size_t size, GError **error) {
    input->fd = memfd_create("ail", 0);
    g_snprintf(input->path, sizeof input->path, "/proc/self/fd/%d", input->fd);
    if (input->fd >= 0 && rt_write_fully(input->fd, bytes, size)) return true;
    g_set_error(error, AOT_ERROR, 0, "cannot pass the machine code to the linker: %s", g_strerror(errno));
    return false;
}

static bool open_runtime(LinkInput *input, const AotOptions *options, GError **error) {
    if (options->sanitize_address)
        return open_input(input, aot_sanitized_object, aot_sanitized_object_size, error);
    if (aot_is_release(options)) return open_input(input, aot_release_object, aot_release_object_size, error);
    return open_input(input, aot_instrumented_object, aot_instrumented_object_size, error);
}

static char *find_clang(GError **error) {
    char *clang = g_find_program_in_path(AIL_CLANG);
    if (!clang) clang = g_find_program_in_path("clang");
    if (!clang)
        g_set_error(error, AOT_ERROR, 0,
                    "cannot link: neither " AIL_CLANG " nor clang is on PATH (Debian: " AIL_CLANG ")");
    return clang;
}

static bool run_clang(const char *code, const char *runtime, const AotOptions *options, const char *path,
                      GError **error) {
    g_autofree char *clang = find_clang(error);
    if (!clang) return false;
    g_autofree char *output =
        g_canonicalize_filename(path, NULL); /* to clang, `-` and `@name` are not files */
    const char *as_object[] = {clang, code, runtime, "-o", output, "-r", NULL};
    const char *sanitizer = options->sanitize_address ? "-fsanitize=address" : NULL;
    const char *as_program[] = {clang,      code,  runtime,   "-o", output, "-Wl,--gc-sections,--as-needed",
                                "-pthread", "-lm", sanitizer, NULL};
    char **argv = (char **)(options->output == AOT_OBJECT ? as_object : as_program);
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL, &complaint, &status,
                      error))
        return false;
    if (status != 0)
        g_set_error(error, AOT_ERROR, 0, "%s failed to link the program:\n%s", clang, g_strchomp(complaint));
    return status == 0;
}

bool link_program(const char *code, size_t size, const AotOptions *options, const char *path,
                  GError **error) {
    LinkInput program = {.fd = -1};
    LinkInput runtime = {.fd = -1};
    bool linked = open_input(&program, code, size, error) && open_runtime(&runtime, options, error) &&
                  run_clang(program.path, runtime.path, options, path, error);
    if (program.fd >= 0) close(program.fd);
    if (runtime.fd >= 0) close(runtime.fd);
    return linked;
}
