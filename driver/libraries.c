#include "driver/libraries.h"

#include "aot/aot.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <string.h>

typedef struct {
    void *handle;              /* NULL if it is missing */
    const char *file, *folder; /* as in MirSymbol */
} LoadedLibrary;

typedef struct {
    Arena *arena;
    const char *const *folders;
    Diagnostics *errors;
    GHashTable *libraries; /* by name */
    GHashTable *bound;     /* by name, the first symbol */
} Loader;

/* What the linker takes for these names is a script or an empty archive, which cannot be loaded. */
static const char *file_of_c_library(const char *name) {
    if (strcmp(name, "m") == 0) return LIBM_SO;
    return g_strv_contains((const char *[]){"c", "dl", "pthread", "rt", "util", NULL}, name) ? LIBC_SO : NULL;
}

static const char *absolute_path(Arena *arena, const char *path) {
    return arena_adopt(arena, g_canonicalize_filename(path, NULL), g_free);
}

static const char *find_folder(const Loader *loader, const char *file) {
    for (const char *const *folder = loader->folders; folder && *folder; folder++)
        if (g_file_test(arena_printf(loader->arena, "%s/%s", *folder, file), G_FILE_TEST_EXISTS))
            return absolute_path(loader->arena, *folder);
    return NULL;
}

static void report_missing_library(const Loader *loader, const MirSymbol *symbol, const char *file) {
    const char *reason = arena_printf(loader->arena, "%s", dlerror());
    Diagnostic *error = diag_error(loader->errors, ERROR_LIBRARY, symbol->declaration,
                                   "cannot load the library `%s`: %s", symbol->library, reason);
    /* The loader names a file that it has found by its path. */
    if (g_str_has_prefix(reason, file))
        diag_help(
            error,
            "install the development package that has `%s` (on Debian, one whose name ends in `-dev`), or "
            "pass its folder with `-L DIR`",
            file);
    else
        diag_help(
            error,
            "it must be a shared library whose own dependencies are installed; if it is a linker script, "
            "name the real file, as in `\":%s.1\"`",
            file);
}

static LoadedLibrary open_library(const Loader *loader, const MirSymbol *symbol) {
    const char *name = symbol->library;
    if (file_of_c_library(name)) return (LoadedLibrary){.handle = dlopen(file_of_c_library(name), RTLD_NOW)};
    const char *file = name[0] == ':' && name[1] ? name + 1 : arena_printf(loader->arena, "lib%s.so", name);
    LoadedLibrary library = {.folder = find_folder(loader, file)};
    library.handle =
        dlopen(library.folder ? arena_printf(loader->arena, "%s/%s", library.folder, file) : file, RTLD_NOW);
    struct link_map *loaded = NULL;
    if (library.handle && dlinfo(library.handle, RTLD_DI_LINKMAP, (void *)&loaded) == 0)
        library.file = absolute_path(loader->arena, loaded->l_name);
    else
        report_missing_library(loader, symbol, file);
    return library;
}

static const LoadedLibrary *library_of(const Loader *loader, const MirSymbol *symbol) {
    LoadedLibrary *library = g_hash_table_lookup(loader->libraries, symbol->library);
    if (library) return library;
    library = NEW(loader->arena, LoadedLibrary);
    *library = open_library(loader, symbol);
    g_hash_table_insert(loader->libraries, (void *)symbol->library, library);
    return library;
}

/* A function of libc may be replaced for the whole process, as `free` is by another allocator. */
static void *find_function(const LoadedLibrary *library, const char *name) {
    void *address = dlsym(library->handle, name);
    return address && address == dlsym(dlopen(LIBC_SO, RTLD_NOW), name) ? dlsym(RTLD_DEFAULT, name) : address;
}

/* An executable knows a function by its name alone. Where libc and libm both have one, it does the same. */
static void check_one_meaning(const Loader *loader, MirSymbol *symbol) {
    const MirSymbol *first = g_hash_table_lookup(loader->bound, symbol->name);
    if (!first) g_hash_table_insert(loader->bound, (void *)symbol->name, symbol);
    if (!first || first->address == symbol->address || (!first->file && !symbol->file)) return;
    diag_note(diag_error(loader->errors, ERROR_LIBRARY, symbol->declaration,
                         "a program cannot call `%s` of both `%s` and `%s`", symbol->name, first->library,
                         symbol->library),
              first->declaration, "the other is here");
}

static void bind_symbol(const Loader *loader, MirSymbol *symbol) {
    if (aot_reserves_symbol(symbol->name)) {
        diag_help(diag_error(loader->errors, ERROR_LIBRARY, symbol->declaration,
                             "`%s` cannot be called, since a compiled program has a symbol of that name",
                             symbol->name),
                  "call it from a C function with another name");
        return;
    }
    const LoadedLibrary *library = library_of(loader, symbol);
    if (!library->handle) return;
    symbol->address = find_function(library, symbol->name);
    symbol->file = library->file;
    symbol->folder = library->folder;
    if (symbol->address)
        check_one_meaning(loader, symbol);
    else
        diag_help(
            diag_error(loader->errors, ERROR_LIBRARY, symbol->declaration,
                       "the library `%s` has no symbol `%s`", symbol->library, symbol->name),
            "check the spelling and the library's version; a macro or an inline function has no symbol");
}

bool load_libraries(MirProgram *program, const char *const *folders, Diagnostics *errors) {
    if (program->symbols.count == 0) return true;
    Arena *arena = program->arena;
    uint32_t earlier_errors = errors->list.count;
    bool *is_reached = NEW_ARRAY(arena, bool, program->symbols.count);
    EACH (i, program->functions)
        EACH_BLOCK (block, program->functions.items[i])
            EACH_INSTR (instr, block)
                if (mir_ops[instr->op].subject == SUBJECT_SYMBOL) is_reached[instr->symbol->id] = true;
    Loader loader = {arena, folders, errors, arena_table(arena, g_str_hash, g_str_equal),
                     arena_table(arena, g_str_hash, g_str_equal)};
    EACH (i, program->symbols)
        if (is_reached[i]) bind_symbol(&loader, program->symbols.items[i]);
    diagnostics_sort(errors);
    return errors->list.count == earlier_errors;
}
