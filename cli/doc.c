/* `ail doc`: print the signatures and docs of a module or of one name, explain a form or a code, or search.
 */
#include "base/paths.h"
#include "base/spelling.h"
#include "cli/command.h"
#include "cli/doc_search.h"
#include "cli/files.h"
#include "cli/manual.h"
#include "frontend/check/hints.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/standard.h"

#include <string.h>

static bool declares(const Decl *decl, const char *name) {
    for (uint32_t i = 0; decl->kind == DECL_DATA && i < decl->ctors.count; i++)
        if (strcmp(decl->ctors.items[i]->ident.name, name) == 0) return true;
    for (uint32_t i = 0; decl->kind == DECL_CLASS && i < decl->methods.count; i++)
        if (declares(decl->methods.items[i], name)) return true;
    return decl->kind != DECL_INSTANCE && strcmp(decl->ident.name, name) == 0;
}

static bool document_member(const Page *page, const Module *module, const char *name) {
    size_t before = page->out->len;
    EACH (i, module->decls)
        if (is_documented(module->decls.items[i]) && declares(module->decls.items[i], name))
            add_entry(page, module->decls.items[i]);
    return page->out->len > before;
}

/* The type of an extern is not written, so only the checker knows it. Errors in other parts do not matter. */
static const Module *with_extern_types(Arena *arena, const Module *module) {
    const Source *source = module->source;
    EACH (i, module->decls)
        if (module->decls.items[i]->foreign)
            return program_check(arena, &(CheckOptions){source->path, source->text, .length = source->length},
                                 diagnostics_new(arena))
                ->entry;
    return module;
}

/* NULL, with the errors printed, if the file does not parse. */
static const Module *parse_source_file(Arena *arena, const char *path) {
    Diagnostics *errors = diagnostics_new(arena);
    const Source *source = source_load(arena, path, errors);
    const Module *module = source ? parse_module_or_prelude(arena, source, errors) : NULL;
    diagnostics_print(stderr, errors);
    return errors->list.count == 0 ? with_extern_types(arena, module) : NULL;
}

static int document_file(const Page *page, Arena *arena, const char *path) {
    const Module *module = parse_source_file(arena, path);
    if (!module) return EXIT_REFUSED;
    add_heading(page, 1, module->ident.name);
    add_declarations(page, arena, module);
    return 0;
}

/* The comment at the top of its file introduces a module. */
static void add_standard_module(const Page *page, Arena *arena, const Module *module, int level) {
    add_heading(page, level, arena_printf(arena, "std/%s", module->ident.name));
    start_paragraph(page);
    for (const char *line = module->source->text; *line == ';'; line = strchr(line, '\n') + 1) {
        const char *text = line + strspn(line, "; ");
        g_string_append_len(page->out, text, strchr(text, '\n') + 1 - text);
    }
    add_declarations(page, arena, module);
}

static int document_library(const Page *page, Arena *arena) {
    add_heading(page, 1, "The standard library");
    start_paragraph(page);
    g_string_append(
        page->out,
        "These modules are inside `ail`. After `(import std/json)`, a program can call `json.parse`.\n"
        "Only the functions that it uses are compiled. A Heap, a Deque and a SortedMap compare and show by "
        "their content.\n");
    if (page->markdown) {
        g_string_append(page->out, "`ail doc --markdown std` generates this page from `std/`.\n\n");
        for (const char *const *path = standard_modules; *path; path++)
            g_string_append_printf(page->out, "- [%s](#std%s)\n", *path, strchr(*path, '/') + 1);
    }
    for (const Module *const *module = parse_standard_library(arena); *module; module++)
        add_standard_module(page, arena, *module, 2);
    return 0;
}

/* With or without its `std/`; NULL if there is none. */
static const Module *find_standard_module(Arena *arena, const char *path) {
    const char *name = is_standard_path(path) ? strchr(path, '/') + 1 : path;
    const Module *const *module = parse_standard_library(arena);
    while (*module && strcmp((*module)->ident.name, name) != 0) module++;
    return *module;
}

static int document_prelude(const Page *page, const Program *program) {
    add_heading(page, 1, "The prelude");
    start_paragraph(page);
    g_string_append(page->out,
                    "Every module sees these names. Those that start with `io/` are run with `do`.\n");
    if (page->markdown)
        g_string_append(page->out, "`ail doc --markdown` generates this page from `std/prelude/`.\n");
    add_heading(page, 2, "Built-in types");
    for (BuiltinType builtin = BUILTIN_INT; builtin <= BUILTIN_REF; builtin++)
        add_entry(page, program->builtin_types[builtin]);
    add_declarations(page, program->arena, program->prelude);
    return 0;
}

/* The declaration behind an entry of a name space, if users see it. */
static const Decl *public_decl(const void *entry, NameSpace space) {
    const Decl *decl = entry && space == SPACE_CTOR ? ((const Ctor *)entry)->data : entry;
    return decl && !decl->is_private ? decl : NULL;
}

static bool document_name(const Page *page, const Program *program, const char *text) {
    Name name = arena_intern(program->arena, text);
    const Decl *shown = NULL;
    for (int space = 0; space < SPACE_COUNT; space++) {
        const Decl *decl = public_decl(g_hash_table_lookup(program->prelude->names[space], name), space);
        if (!decl || decl == shown) continue;
        add_entry(page, decl);
        shown = decl;
    }
    return shown != NULL;
}

static bool document_from_manual(const Page *page, Arena *arena, const char *word) {
    ManualEntries entries = manual_look_up(arena, word);
    EACH (i, entries) add_explained(page, entries.items[i].title, entries.items[i].text);
    return entries.count > 0;
}

/* The file that an import of the path would read from the current folder, or NULL. `folders` may be NULL. */
static const char *find_module_path(Arena *arena, const char *path, char *const *folders) {
    if (is_standard_path(path)) return NULL;
    const char *file = arena_printf(arena, "%s.ail", path);
    for (; !g_file_test(file, G_FILE_TEST_IS_REGULAR);
         file = arena_printf(arena, "%s/%s.ail", *folders++, path))
        if (!folders || !*folders) return NULL;
    return file;
}

/* A name such as `json.parse`. */
static bool document_qualified(const Page *page, Arena *arena, const char *subject, char *const *folders) {
    const char *name = name_without_module(subject);
    if (name == subject) return false;
    const char *path = arena_string(arena, subject, name - 1 - subject),
               *file = find_module_path(arena, path, folders);
    const Module *module = file ? parse_source_file(arena, file) : find_standard_module(arena, path);
    return module && document_member(page, module, name);
}

static bool search(const Page *page, const Program *program, const char *text, char *const *folders) {
    Arena *arena = program->arena;
    SearchedModules modules = {0};
    PUSH(arena, modules, program->prelude);
    for (const Module *const *module = parse_standard_library(arena); *module; module++)
        PUSH(arena, modules, *module);
    SourceFiles files = folders ? find_source_files(arena, folders) : (SourceFiles){0};
    EACH (i, files) {
        const Module *module =
            is_mir_path(files.items[i].path) ? NULL : parse_source_file(arena, files.items[i].path);
        if (module) PUSH(arena, modules, module);
    }
    return add_search_results(page, modules, text);
}

static const char *nearest_word(const Program *program, const char *word) {
    Spelling spelling = {.word = word};
    for (int space = 0; space < SPACE_COUNT; space++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, program->prelude->names[space]);
        for (void *key, *entry; g_hash_table_iter_next(&iterator, &key, &entry);)
            if (public_decl(entry, space)) spelling_offer(&spelling, key);
    }
    for (ErrorCode code = 0; code < ERROR_CODE_COUNT; code++)
        spelling_offer(&spelling, error_code_name(code));
    return spelling.best ? spelling.best : suggest_head_word(word);
}

static int refuse_word(const Program *program, const char *word) {
    command_fail("`%s` is neither a file, a form nor a code, and no name or doc has it", word);
    NameSpace space = name_is_capitalised(word) ? SPACE_TYPE : SPACE_VALUE;
    Hint hint = translate_name(program->checker, program->entry, space, word);
    if (!hint.name && !hint.help) hint = guess_name(program->checker, program->entry, space, word);
    const char *meant = hint.name ? hint.name : nearest_word(program, word);
    if (hint.help)
        fprintf(stderr, "help: %s\n", hint.help);
    else if (meant)
        fprintf(stderr, "help: did you mean `%s`?\n", meant);
    return EXIT_REFUSED;
}

/* A folder or a built program that happens to be called `sort` must not stand in the way of a search. */
static bool holds_module(Arena *arena, const char *path) {
    const Source *source = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? source_read(arena, path, NULL) : NULL;
    return source && parse_module(arena, source, diagnostics_new(arena))->ident.name;
}

static int document(const Page *page, Arena *arena, const char *subject, char *const *folders) {
    static const char empty[] = "(module empty)";
    Program *program = program_check(arena, &(CheckOptions){"empty.ail", empty, .length = strlen(empty)},
                                     diagnostics_new(arena));
    program_check_prelude(program);
    if (!subject) return document_prelude(page, program);
    bool is_name = document_name(page, program, subject);
    if (document_from_manual(page, arena, subject) || is_name) return 0;
    if (strcmp(subject, "std") == 0) return document_library(page, arena);
    if (g_str_has_suffix(subject, ".ail") || holds_module(arena, subject))
        return document_file(page, arena, subject);
    const char *file = find_module_path(arena, subject, folders);
    if (file) return document_file(page, arena, file);
    const Module *standard = find_standard_module(arena, subject);
    if (standard) add_standard_module(page, arena, standard, 1);
    if (standard || document_qualified(page, arena, subject, folders)) return 0;
    if (search(page, program, subject, folders)) return 0;
    return g_file_test(subject, G_FILE_TEST_EXISTS) ? document_file(page, arena, subject)
                                                    : refuse_word(program, subject);
}

int command_doc(Invocation *call) {
    gboolean markdown = FALSE;
    char **folders = NULL;
    const GOptionEntry entries[] = {{"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Write Markdown", NULL},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    command_add_import_option(call, &folders);
    if (!command_parse(call)) return call->status;
    g_autoptr(GString) out = g_string_new(NULL);
    int status = document(&(Page){out, markdown}, call->arena, call->operands[0], folders);
    fputs(out->str, stdout);
    return status;
}
