#include "aot/link.h"

#include "aot/llvm.h"
#include "runtime/descriptor.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

extern const char aot_release_object[], aot_instrumented_object[], aot_sanitized_object[];
extern const size_t aot_release_object_size, aot_instrumented_object_size, aot_sanitized_object_size;

extern const char aot_instrumented_bitcode[];
extern const size_t aot_instrumented_bitcode_size;

/* The runtime's names stand in its object and its bitcode as text. */
bool aot_reserves_symbol(const char *name) {
    if (!g_str_has_prefix(name, "rt_")) return strcmp(name, "main") == 0 || g_str_has_prefix(name, "ail.");
    return memmem(aot_instrumented_object, aot_instrumented_object_size, name, strlen(name) + 1) ||
           memmem(aot_instrumented_bitcode, aot_instrumented_bitcode_size, name, strlen(name));
}

typedef struct {
    Arena *arena;
    VEC(const char *) argv;
    VEC(int) inputs;
} Link;

/* An input is a file in memory that the linker inherits, so that an interrupted build leaves nothing behind.
 */
static bool add_input(Link *link, GBytes *object, GError **error) {
    int fd = memfd_create("ail", 0);
    if (fd >= 0) PUSH(link->arena, link->inputs, fd);
    if (fd < 0 || !rt_write_fully(fd, g_bytes_get_data(object, NULL), g_bytes_get_size(object))) {
        g_set_error(error, AOT_ERROR, 0, "cannot pass the machine code to the linker: %s", g_strerror(errno));
        return false;
    }
    PUSH(link->arena, link->argv, arena_printf(link->arena, "/proc/self/fd/%d", fd));
    return true;
}

static GBytes *runtime_object(const AotOptions *options) {
    if (options->sanitize_address) return g_bytes_new_static(aot_sanitized_object, aot_sanitized_object_size);
    if (aot_is_release(options)) return g_bytes_new_static(aot_release_object, aot_release_object_size);
    return g_bytes_new_static(aot_instrumented_object, aot_instrumented_object_size);
}

static bool add_inputs(Link *link, const GPtrArray *objects, const AotOptions *options, GError **error) {
    for (guint i = 0; i < objects->len; i++)
        if (!add_input(link, objects->pdata[i], error)) return false;
    g_autoptr(GBytes) runtime = runtime_object(options);
    return add_input(link, runtime, error);
}

/* A library is named by its absolute path, which cannot be taken for an option. As for `ail eval`, a symbol
 * may be in one that it depends on. */
static void add_libraries(Link *link, const MirProgram *program) {
    GHashTable *added = arena_table(link->arena, g_str_hash, g_str_equal);
    EACH (i, program->symbols) {
        const MirSymbol *symbol = program->symbols.items[i];
        if (!symbol->file || !g_hash_table_add(added, (void *)symbol->file)) continue;
        const char *words[] = {"--copy-dt-needed-entries", symbol->file, symbol->folder ? "-rpath" : NULL,
                               symbol->folder, NULL};
        for (const char **word = words; *word; word++) {
            PUSH(link->arena, link->argv, "-Xlinker");
            PUSH(link->arena, link->argv, *word);
        }
    }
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

bool link_program(const MirProgram *program, const GPtrArray *objects, const AotOptions *options,
                  const char *path, GError **error) {
    Link link = {.arena = arena_new()};
    bool linked = add_clang(&link, error) && add_inputs(&link, objects, options, error);
    if (options->output != AOT_OBJECT) add_libraries(&link, program);
    linked = linked && run_clang(&link, options, path, error);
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

static bool add_to_jit(LLVMOrcLLJITRef jit, GBytes *object, GError **error) {
    LLVMMemoryBufferRef copy = llvm.CreateMemoryBufferWithMemoryRangeCopy(g_bytes_get_data(object, NULL),
                                                                          g_bytes_get_size(object), "");
    return jit_succeeded(llvm.OrcLLJITAddObjectFile(jit, llvm.OrcLLJITGetMainJITDylib(jit), copy), error);
}

/* The libraries are the ones that this process has. */
AotMain link_in_memory(const MirProgram *program, const GPtrArray *objects, const AotOptions *options,
                       GError **error) {
    EACH (i, program->symbols)
        if (program->symbols.items[i]->file) dlopen(program->symbols.items[i]->file, RTLD_NOW | RTLD_GLOBAL);
    LLVMOrcLLJITRef jit = NULL;
    if (!jit_succeeded(llvm.OrcCreateLLJIT(&jit, NULL), error)) return NULL;
    for (guint i = 0; i < objects->len; i++)
        if (!add_to_jit(jit, objects->pdata[i], error)) return NULL;
    g_autoptr(GBytes) runtime = runtime_object(options);
    LLVMOrcExecutorAddress entry = 0;
    bool linked =
        add_to_jit(jit, runtime, error) && jit_succeeded(llvm.OrcLLJITLookup(jit, &entry, "main"), error);
    return linked ? (AotMain)entry : NULL;
}
