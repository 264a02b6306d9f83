#include "cli/doc_page.h"

#include "frontend/check/types.h"
#include "frontend/syntax/format.h"

#include <string.h>

static void append_lines(GString *out, const char *text, const char *indent) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append(out, **line ? indent : "");
        append_printable(out, *line, strlen(*line));
        g_string_append_c(out, '\n');
    }
}

void start_paragraph(const Page *page) {
    if (page->out->len > 0) g_string_append_c(page->out, '\n');
}

void add_heading(const Page *page, int level, const char *title) {
    start_paragraph(page);
    g_string_append_printf(page->out, "%.*s ", level, "###");
    append_lines(page->out, title, "");
}

static void add_doc(const Page *page, const char *doc) {
    if (!doc) return;
    if (page->markdown) start_paragraph(page);
    append_lines(page->out, doc, page->markdown ? "" : "    ");
}

void add_explained(const Page *page, const char *code, const char *doc) {
    start_paragraph(page);
    if (page->markdown) g_string_append(page->out, "```text\n");
    append_lines(page->out, code, "");
    if (page->markdown) g_string_append(page->out, "```\n");
    add_doc(page, doc);
}

void add_summary(const Page *page, const char *name, const char *doc) {
    g_autofree char *sentence = g_strdelimit(g_strdup(doc ? doc : ""), "\n", ' ');
    char *end = strstr(sentence, ". ");
    if (end) end[1] = '\0';
    g_autofree char *line = g_strdup_printf(page->markdown ? "- `%s` %s" : "%-24s %s", name, sentence);
    append_lines(page->out, g_strchomp(line), "");
}

void add_entry(const Page *page, const Decl *decl) {
    g_autoptr(GString) synopsis = g_string_new(NULL);
    format_synopsis(synopsis, decl);
    if (decl->foreign && decl->type && decl->type->kind == TYPE_FN) {
        g_string_append(synopsis, "\n; ");
        signature_append(synopsis, decl);
    }
    g_autofree char *title = g_strdup_printf("`%s`", decl->ident.name);
    if (page->markdown) add_heading(page, 3, title);
    add_explained(page, synopsis->str, decl->doc);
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
bool is_documented(const Decl *decl) {
    return !decl->is_private && decl->kind != DECL_TEST &&
           !(decl->kind == DECL_INSTANCE && decl->module->is_standard);
}

void add_declarations(const Page *page, Arena *arena, const Module *module) {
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
