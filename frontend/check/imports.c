/* Finding and parsing the entry module and all that it imports. A file is loaded once, however it is reached.
 */
#include "base/paths.h"
#include "frontend/check/checker.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/standard.h"

#include <string.h>

typedef struct Loaded {
    Module *module;
    bool is_loading;                /* its imports are being loaded */
    const struct Loaded *importing; /* the one that it is loading now */
} Loaded;

typedef struct {
    Checker *checker;
    GHashTable *files; /* from a canonical path, or a standard module's `std/name`, to its Loaded */
} ModuleLoader;

static Name canonical_path(Arena *arena, const char *path) {
    g_autofree char *real = resolved_path(path);
    return arena_intern(arena, real);
}

static const char *overlay_text(const CheckOptions *options, const char *path) {
    return options->overlay ? options->overlay(path, options->overlay_context) : NULL;
}

static bool module_exists(const Checker *checker, const char *path) {
    return overlay_text(checker->options, path) || g_file_test(path, G_FILE_TEST_EXISTS);
}

/* These two give the module's file, or NULL if it is not there. */
static const char *look_beside(const Checker *checker, const char *file, Name name) {
    const char *slash = strrchr(file, '/');
    const char *path =
        arena_printf(checker->arena, "%.*s%s.ail", slash ? (int)(slash + 1 - file) : 0, file, name);
    return module_exists(checker, path) ? path : NULL;
}

static const char *look_in(const Checker *checker, const char *folder, Name name) {
    bool needs_slash = *folder && !g_str_has_suffix(folder, "/");
    return look_beside(checker, needs_slash ? arena_printf(checker->arena, "%s/", folder) : folder, name);
}

static const char *find_module_file(const Checker *checker, const Module *importer, Name name) {
    const char *path = look_beside(checker, importer->source->path, name);
    for (const char *const *folder = checker->options->import_folders; !path && folder && *folder; folder++)
        path = look_in(checker, *folder, name);
    return path ? path : look_beside(checker, checker->options->path, name);
}

static void report_not_found(Checker *checker, Ident name) {
    Diagnostic *error =
        diag_error(checker->errors, ERROR_IMPORT, name.span, "cannot find the module `%s`", name.name);
    const char *standard = arena_printf(checker->arena, "std/%s", name.name);
    if (g_str_has_suffix(name.name, ".ail")) {
        diag_help(error, "import a module by its name, without `.ail`");
    } else if (is_standard_path(name.name)) {
        g_autofree char *names = g_strjoinv(", ", (char **)standard_modules);
        diag_help(error, "`std/` always means the standard library, which has %s", names);
    } else if (g_strv_contains(standard_modules, standard)) {
        diag_help(error, "the standard library's module is `%s`", standard);
        diag_edit(error, name.span, standard);
    } else {
        diag_help(
            error,
            "there is no `%s.ail` beside this file, in a folder given with `-I`, or beside the entry file",
            name.name);
    }
}

static void report_cycle(Checker *checker, const Loaded *first, Ident name) {
    g_autoptr(GString) chain = g_string_new(NULL);
    for (const Loaded *link = first; link && diagnostics_listening(checker->errors); link = link->importing)
        g_string_append_printf(chain, "%s -> ", link->module->ident.name ? link->module->ident.name : "?");
    diag_help(
        diag_error(checker->errors, ERROR_IMPORT, name.span, "import cycle: %s%s", chain->str, name.name),
        "move what these modules share into one that imports none of them");
}

static void load_imports(ModuleLoader *loader, Loaded *importer);

static Loaded *load_source(ModuleLoader *loader, Name key, const Source *source, Loaded *importer) {
    Checker *checker = loader->checker;
    Loaded *loaded = NEW(checker->arena, Loaded);
    g_hash_table_insert(loader->files, (void *)key, loaded);
    loaded->module = parse_module(checker->arena, source, checker->errors);
    loaded->module->is_standard = is_standard_path(key);
    if (importer) importer->importing = loaded;
    load_imports(loader, loaded);
    if (importer) importer->importing = NULL;
    PUSH(checker->arena, checker->program->modules, loaded->module);
    return loaded;
}

/* These two give NULL, having reported it, if the module cannot be found or read. */
static const Loaded *load_file(ModuleLoader *loader, Loaded *importer, Ident name) {
    Checker *checker = loader->checker;
    const char *path = find_module_file(checker, importer->module, name.name);
    if (!path) {
        report_not_found(checker, name);
        return NULL;
    }
    Name key = canonical_path(checker->arena, path);
    const Loaded *loaded = g_hash_table_lookup(loader->files, key);
    if (loaded) return loaded;
    const char *text = overlay_text(checker->options, path);
    g_autoptr(GError) cause = NULL;
    const Source *source = text ? source_from_text(checker->arena, path, text, strlen(text))
                                : source_read(checker->arena, path, &cause);
    if (source) return load_source(loader, key, source, importer);
    diag_error(checker->errors, ERROR_UNREADABLE_FILE, name.span, "%s: %s", path, cause->message);
    return NULL;
}

static const Loaded *load_standard(ModuleLoader *loader, Loaded *importer, Ident name) {
    const Loaded *loaded = g_hash_table_lookup(loader->files, name.name);
    if (loaded) return loaded;
    const Source *source = standard_source(loader->checker->arena, name.name);
    if (source) return load_source(loader, name.name, source, importer);
    report_not_found(loader->checker, name);
    return NULL;
}

static Module *load_import(ModuleLoader *loader, Loaded *importer, const Import *import) {
    Checker *checker = loader->checker;
    Ident name = import->name;
    const Loaded *loaded = (is_standard_path(name.name) ? load_standard : load_file)(loader, importer, name);
    if (loaded && loaded->is_loading) report_cycle(checker, loaded, name);
    if (!loaded || loaded->is_loading) return NULL;

    Ident declared = loaded->module->ident;
    if (declared.name && declared.name != import->last_part) {
        Diagnostic *error =
            diag_error(checker->errors, ERROR_IMPORT, name.span, "%s declares the module `%s`, not `%s`",
                       loaded->module->source->path, declared.name, import->last_part);
        diag_note(error, declared.span, "an imported module is named like its file");
    }
    add_mention(checker, (Mention){name.span, .definition = declared.span});
    return loaded->module;
}

static void load_imports(ModuleLoader *loader, Loaded *importer) {
    importer->is_loading = true;
    EACH (i, importer->module->imports) {
        Import *import = &importer->module->imports.items[i];
        import->module = load_import(loader, importer, import);
    }
    importer->is_loading = false;
}

void load_modules(Checker *checker) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    const CheckOptions *options = checker->options;
    const Source *source =
        options->text ? source_from_text(checker->arena, options->path, options->text, options->length)
                      : source_load(checker->arena, options->path, checker->errors);
    if (!source) return;
    Name key = canonical_path(checker->arena, source->path);
    checker->program->entry = load_source(&(ModuleLoader){checker, files}, key, source, NULL)->module;
}
