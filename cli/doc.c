/* `ail doc`: print the signatures and docs of the prelude, of the standard library, of one of their names, or
 * of a module. */
#include "base/spelling.h"
#include "cli/command.h"
#include "frontend/check/program.h"
#include "frontend/syntax/format.h"
#include "frontend/syntax/parser.h"
#include "frontend/syntax/standard.h"

#include <string.h>

typedef struct {
    GString *out;
    bool markdown;
} Page;

static void append_lines(GString *out, const char *text, const char *indent) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append(out, **line ? indent : "");
        append_printable(out, *line, strlen(*line));
        g_string_append_c(out, '\n');
    }
}

static void start_paragraph(const Page *page) {
    if (page->out->len > 0) g_string_append_c(page->out, '\n');
}

static void add_heading(const Page *page, int level, const char *title) {
    start_paragraph(page);
    g_string_append_printf(page->out, "%.*s ", level, "###");
    append_lines(page->out, title, "");
}

static void add_doc(const Page *page, const char *doc) {
    if (!doc) return;
    if (page->markdown) start_paragraph(page);
    append_lines(page->out, doc, page->markdown ? "" : "    ");
}

static void add_entry(const Page *page, const Decl *decl) {
    g_autoptr(GString) synopsis = g_string_new(NULL);
    format_synopsis(synopsis, decl);
    if (decl->foreign && decl->type && decl->type->kind == TYPE_FN) {
        g_string_append(synopsis, "\n; ");
        signature_append(synopsis, decl);
    }
    g_autofree char *title = g_strdup_printf("`%s`", decl->ident.name);
    if (page->markdown) add_heading(page, 3, title);
    start_paragraph(page);
    if (page->markdown) g_string_append(g_string_prepend(synopsis, "```text\n"), "\n```");
    append_lines(page->out, synopsis->str, "");
    add_doc(page, decl->doc);
    for (uint32_t i = 0; decl->kind == DECL_CLASS && i < decl->methods.count; i++) {
        const Decl *method = decl->methods.items[i];
        if (method->doc == decl->doc) continue;
        g_autofree char *line = g_strdup_printf("`%s`: %s", method->ident.name, method->doc);
        add_doc(page, line);
    }
}

/* A comment of the form `; ---- Title ----` starts a section. */
static void add_section(const Page *page, Arena *arena, Span comment) {
    static const char opening[] = "; ---- ", closing[] = " ----";
    char *text = span_text(arena, comment);
    if (!g_str_has_prefix(text, opening) || !g_str_has_suffix(text + strlen(opening), closing)) return;
    text[strlen(text) - strlen(closing)] = '\0';
    add_heading(page, 2, text + strlen(opening));
}

/* The standard library's instances are of private types, so its docs speak for them. */
static bool is_documented(const Decl *decl) {
    return !decl->is_private && decl->kind != DECL_TEST &&
           !(decl->kind == DECL_INSTANCE && decl->module->is_standard);
}

static void add_declarations(const Page *page, Arena *arena, const Module *module) {
    const SexpFile *file = NULL;
    uint32_t comment = 0;
    EACH (i, module->decls) {
        const Decl *decl = module->decls.items[i];
        if (!is_documented(decl)) continue;
        if (!file || file->top.span.source != decl->span.source) { /* the prelude has several files */
            file = sexp_read(arena, decl->span.source, diagnostics_new(arena));
            comment = 0;
        }
        for (; comment < file->comments.count && file->comments.items[comment].start < decl->span.start;
             comment++)
            add_section(page, arena, file->comments.items[comment]);
        add_entry(page, decl);
    }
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

static int document_file(const Page *page, Arena *arena, const char *path) {
    Diagnostics *errors = diagnostics_new(arena);
    const Source *source = source_load(arena, path, errors);
    const Module *module = source ? parse_module_or_prelude(arena, source, errors) : NULL;
    if (!module || errors->list.count > 0) {
        diagnostics_print(stderr, errors);
        return EXIT_REFUSED;
    }
    add_heading(page, 1, module->ident.name);
    add_declarations(page, arena, with_extern_types(arena, module));
    return 0;
}

/* NULL if the library has no module with this path. */
static const Module *parse_standard(Arena *arena, const char *path) {
    const Source *source = standard_source(arena, path);
    Module *module = source ? parse_module(arena, source, diagnostics_new(arena)) : NULL;
    if (module) module->is_standard = true;
    return module;
}

/* The comment at the top of its file introduces a module. */
static void add_standard_module(const Page *page, Arena *arena, const char *path, int level) {
    const Module *module = parse_standard(arena, path);
    add_heading(page, level, path);
    start_paragraph(page);
    for (const char *line = module->source->text; *line == ';'; line = strchr(line, '\n') + 1) {
        const char *text = line + strspn(line, "; ");
        g_string_append_len(page->out, text, strchr(text, '\n') + 1 - text);
    }
    add_declarations(page, arena, module);
}

static void document_library(const Page *page, Arena *arena) {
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
    for (const char *const *path = standard_modules; *path; path++)
        add_standard_module(page, arena, *path, 2);
}

/* A name such as `json.parse`. */
static bool document_standard_name(const Page *page, Arena *arena, const char *text) {
    const char *name = name_without_module(text);
    if (name == text) return false;
    const Module *module =
        parse_standard(arena, arena_printf(arena, "std/%.*s", (int)(name - 1 - text), text));
    for (uint32_t i = 0; module && i < module->decls.count; i++) {
        const Decl *decl = module->decls.items[i];
        if (!is_documented(decl) || strcmp(decl->ident.name, name) != 0) continue;
        add_entry(page, decl);
        return true;
    }
    return false;
}

static bool document_standard(const Page *page, Arena *arena, const char *subject) {
    if (strcmp(subject, "std") == 0)
        document_library(page, arena);
    else if (g_strv_contains(standard_modules, subject))
        add_standard_module(page, arena, subject, 1);
    else
        return document_standard_name(page, arena, subject);
    return true;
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

static int refuse_name(const Program *program, const char *name) {
    Spelling spelling = {.word = name};
    for (int space = 0; space < SPACE_COUNT; space++) {
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, program->prelude->names[space]);
        for (void *key, *entry; g_hash_table_iter_next(&iterator, &key, &entry);)
            if (public_decl(entry, space)) spelling_offer(&spelling, key);
    }
    const char *as_module = arena_printf(program->arena, "std/%s", name);
    if (g_strv_contains(standard_modules, as_module)) spelling.best = as_module;
    command_fail("`%s` is neither a name in the prelude or the standard library, nor a file", name);
    if (spelling.best) fprintf(stderr, "help: did you mean `%s`?\n", spelling.best);
    return EXIT_REFUSED;
}

static int document(const Page *page, Arena *arena, const char *subject) {
    static const char empty[] = "(module empty)";
    Program *program = program_check(arena, &(CheckOptions){"empty.ail", empty, .length = strlen(empty)},
                                     diagnostics_new(arena));
    program_check_prelude(program);
    if (!subject) return document_prelude(page, program);
    if (document_name(page, program, subject) || document_standard(page, arena, subject)) return 0;
    bool is_file = g_str_has_suffix(subject, ".ail") || g_file_test(subject, G_FILE_TEST_EXISTS);
    return is_file ? document_file(page, arena, subject) : refuse_name(program, subject);
}

int command_doc(Invocation *call) {
    gboolean markdown = FALSE;
    const GOptionEntry entries[] = {{"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Write Markdown", NULL},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    if (!command_parse(call)) return call->status;
    g_autoptr(GString) out = g_string_new(NULL);
    int status = document(&(Page){out, markdown}, call->arena, call->operands[0]);
    fputs(out->str, stdout);
    return status;
}
