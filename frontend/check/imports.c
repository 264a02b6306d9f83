/* Finding and parsing the entry module and all that it imports. A file is loaded once, however it is reached.
 */
#include "base/paths.h"
#include "frontend/check/checker.h"
#include "frontend/syntax/parser.h"

#include <string.h>

typedef struct Loaded {
    Module *module;
    bool is_loading;                /* its imports are being loaded */
    const struct Loaded *importing; /* the one that it is loading now */
} Loaded;

typedef struct {
    Checker *checker;
    GHashTable *files; /* from a canonical path to its Loaded */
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

static const char *find_module_file(Checker *checker, const Module *importer, Name name) {
    if (strchr(name, '/')) return NULL;
    const char *beside = importer->source->path, *slash = strrchr(beside, '/');
    const char *path =
        arena_printf(checker->arena, "%.*s%s.ail", slash ? (int)(slash + 1 - beside) : 0, beside, name);
    for (const char *const *folder = checker->options->import_folders; !module_exists(checker, path);
         folder++) {
        if (!folder || !*folder) return NULL;
        bool needs_slash = **folder && !g_str_has_suffix(*folder, "/");
        path = arena_printf(checker->arena, "%s%s%s.ail", *folder, needs_slash ? "/" : "", name);
    }
    return path;
}

static void report_not_found(Checker *checker, Ident name) {
    Diagnostic *error =
        diag_error(checker->errors, ERROR_IMPORT, name.span, "cannot find the module `%s`", name.name);
    if (strchr(name.name, '/') || g_str_has_suffix(name.name, ".ail"))
        diag_help(error,
                  "import a module by its name, without a folder or `.ail`; give its folder with `-I`");
    else
        diag_help(error, "there is no `%s.ail` beside this file or in a folder given with `-I`", name.name);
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

static Loaded *load_source(ModuleLoader *loader, const Source *source, Loaded *importer) {
    Checker *checker = loader->checker;
    Loaded *loaded = NEW(checker->arena, Loaded);
    g_hash_table_insert(loader->files, (void *)canonical_path(checker->arena, source->path), loaded);
    loaded->module = parse_module(checker->arena, source, checker->errors);
    if (importer) importer->importing = loaded;
    load_imports(loader, loaded);
    if (importer) importer->importing = NULL;
    PUSH(checker->arena, checker->program->modules, loaded->module);
    return loaded;
}

/* NULL, having reported it, if the file cannot be read. */
static const Loaded *load_once(ModuleLoader *loader, Loaded *importer, const char *path, Ident name) {
    Checker *checker = loader->checker;
    const Loaded *loaded = g_hash_table_lookup(loader->files, canonical_path(checker->arena, path));
    if (loaded) return loaded;
    const char *text = overlay_text(checker->options, path);
    g_autoptr(GError) cause = NULL;
    const Source *source = text ? source_from_text(checker->arena, path, text, strlen(text))
                                : source_read(checker->arena, path, &cause);
    if (source) return load_source(loader, source, importer);
    diag_error(checker->errors, ERROR_UNREADABLE_FILE, name.span, "%s: %s", path, cause->message);
    return NULL;
}

static Module *load_import(ModuleLoader *loader, Loaded *importer, Ident name) {
    Checker *checker = loader->checker;
    const char *path = find_module_file(checker, importer->module, name.name);
    if (!path) report_not_found(checker, name);
    const Loaded *loaded = path ? load_once(loader, importer, path, name) : NULL;
    if (loaded && loaded->is_loading) report_cycle(checker, loaded, name);
    if (!loaded || loaded->is_loading) return NULL;

    Ident declared = loaded->module->ident;
    if (declared.name && declared.name != name.name) {
        Diagnostic *error =
            diag_error(checker->errors, ERROR_IMPORT, name.span, "%s declares the module `%s`, not `%s`",
                       path, declared.name, name.name);
        diag_note(error, declared.span, "an imported module is named like its file");
    }
    add_mention(checker, (Mention){name.span, .definition = declared.span});
    return loaded->module;
}

static void load_imports(ModuleLoader *loader, Loaded *importer) {
    importer->is_loading = true;
    EACH (i, importer->module->imports) {
        Import *import = &importer->module->imports.items[i];
        import->module = load_import(loader, importer, import->name);
    }
    importer->is_loading = false;
}

void load_modules(Checker *checker) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    const CheckOptions *options = checker->options;
    const Source *source =
        options->text ? source_from_text(checker->arena, options->path, options->text, options->length)
                      : source_load(checker->arena, options->path, checker->errors);
    if (source) checker->program->entry = load_source(&(ModuleLoader){checker, files}, source, NULL)->module;
}
