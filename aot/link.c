#include "aot/link.h"

#include "aot/llvm.h"
#include "runtime/descriptor.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

extern const char aot_release_object[], aot_instrumented_object[], aot_sanitized_object[];
extern const size_t aot_release_object_size, aot_instrumented_object_size, aot_sanitized_object_size;

typedef struct {
    Arena *arena;
    VEC(const char *) argv;
    VEC(int) inputs;
} Link;

/* An input is a file in memory that the linker inherits, so that an interrupted build leaves nothing behind.
 */
static bool add_input(Link *link, const char *bytes, size_t size, GError **error) {
    int fd = memfd_create("ail", 0);
    if (fd >= 0) PUSH(link->arena, link->inputs, fd);
    if (fd < 0 || !rt_write_fully(fd, bytes, size)) {
        g_set_error(error, AOT_ERROR, 0, "cannot pass the machine code to the linker: %s", g_strerror(errno));
        return false;
    }
    PUSH(link->arena, link->argv, arena_printf(link->arena, "/proc/self/fd/%d", fd));
    return true;
}

static bool add_inputs(Link *link, GBytes *const *objects, const AotOptions *options, GError **error) {
    for (; *objects; objects++)
        if (!add_input(link, g_bytes_get_data(*objects, NULL), g_bytes_get_size(*objects), error))
            return false;
    if (options->sanitize_address)
        return add_input(link, aot_sanitized_object, aot_sanitized_object_size, error);
    if (aot_is_release(options)) return add_input(link, aot_release_object, aot_release_object_size, error);
    return add_input(link, aot_instrumented_object, aot_instrumented_object_size, error);
}

static bool add_clang(Link *link, GError **error) {
    char *clang = g_find_program_in_path(AIL_CLANG);
    if (!clang) clang = g_find_program_in_path("clang");
    if (!clang) {
        g_set_error(error, AOT_ERROR, 0,
                    "cannot link: neither " AIL_CLANG " nor clang is on PATH (Debian: " AIL_CLANG ")");
        return false;
    }
    PUSH(link->arena, link->argv, arena_adopt(link->arena, clang, g_free));
    return true;
}

static bool run_clang(Link *link, const AotOptions *options, const char *path, GError **error) {
    g_autofree char *output =
        g_canonicalize_filename(path, NULL); /* to clang, `-` and `@name` are not files */
    const char *sanitizer = options->sanitize_address ? "-fsanitize=address" : NULL;
    const char *as_object[] = {"-o", output, "-r", NULL};
    const char *as_program[] = {"-o",      output, "-Wl,--gc-sections,--as-needed", "-pthread", "-lm",
                                sanitizer, NULL};
    for (const char **flag = options->output == AOT_OBJECT ? as_object : as_program; *flag; flag++)
        PUSH(link->arena, link->argv, *flag);
    PUSH(link->arena, link->argv, NULL);

    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)link->argv.items, NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL,
                      &complaint, &status, error))
        return false;
    if (status != 0)
        g_set_error(error, AOT_ERROR, 0, "%s failed to link the program:\n%s", link->argv.items[0],
                    g_strchomp(complaint));
    return status == 0;
}

bool link_program(GBytes *const *objects, const AotOptions *options, const char *path, GError **error) {
    Link link = {.arena = arena_new()};
    bool linked = add_clang(&link, error) && add_inputs(&link, objects, options, error) &&
                  run_clang(&link, options, path, error);
    EACH (i, link.inputs) close(link.inputs.items[i]);
    arena_free(link.arena);
    return linked;
}

static bool jit_succeeded(LLVMErrorRef failure, GError **error) {
    if (!failure) return true;
    char *message = llvm.GetErrorMessage(failure);
    g_set_error(error, AOT_ERROR, 0, "LLVM failed to link the program in memory: %s", message);
    llvm.DisposeErrorMessage(message);
    return false;
}

static bool add_to_jit(LLVMOrcLLJITRef jit, const char *bytes, size_t size, GError **error) {
    LLVMMemoryBufferRef object = llvm.CreateMemoryBufferWithMemoryRangeCopy(bytes, size, "");
    return jit_succeeded(llvm.OrcLLJITAddObjectFile(jit, llvm.OrcLLJITGetMainJITDylib(jit), object), error);
}

/* libc and libm are the ones that this process has. */
AotMain link_in_memory(GBytes *code, GError **error) {
    LLVMOrcLLJITRef jit = NULL;
    LLVMOrcExecutorAddress entry = 0;
    bool linked = jit_succeeded(llvm.OrcCreateLLJIT(&jit, NULL), error) &&
                  add_to_jit(jit, g_bytes_get_data(code, NULL), g_bytes_get_size(code), error) &&
                  add_to_jit(jit, aot_instrumented_object, aot_instrumented_object_size, error) &&
                  jit_succeeded(llvm.OrcLLJITLookup(jit, &entry, "main"), error);
    return linked ? (AotMain)entry : NULL;
}
