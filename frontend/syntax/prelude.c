/* The prelude's files, which are inside `ail`. They are only skimmed at start-up: a function is parsed when a
 * program first names it. */
#include "frontend/syntax/parsing.h"

#include <string.h>

#define PRELUDE_FILE(symbol, path)                                                                           \
    extern const char symbol[];                                                                              \
    extern const size_t symbol##_size;
#include "prelude_files.def"
#undef PRELUDE_FILE

/* The S-expression is freed at once, so that start-up touches few pages. Gives the form's exact span. */
static Span parse_one_form(Parser *parser, Span span, void (*parse)(Parser *parser, const Sexp *form)) {
    Arena *scratch = arena_new();
    const Sexp *form = sexp_read_span(scratch, span, NULL, parser->errors)->top.items;
    parse(parser, form);
    span = form->span;
    arena_free(scratch);
    return span;
}

static void skim_declaration(Parser *parser, Span span) {
    static const char function[] = "(fn ";
    const char *text = span.source->text + span.start;
    if (strncmp(text, function, strlen(function)) != 0) {
        parse_one_form(parser, span, parse_declaration);
        return;
    }
    uint32_t start = span.start + strlen(function);
    Span name = span_within(span, start, start + strcspn(span.source->text + start, " \n"));
    Ident ident = {arena_intern(parser->arena, span_text(parser->arena, name)), name};
    PUSH(parser->arena, parser->module->decls, new_decl(parser, DECL_FN, ident, span));
    parser->decl->stage = STAGE_SKIMMED;
}

/* The prelude is in the canonical layout, where a line starts with two spaces and a `(` only at a
 * declaration. A span runs on to the next one; the last ends before the module's own `)`. */
static void skim_file(Parser *parser, const char *path, const char *text, size_t length) {
    static const char indent[] = "  (";
    Source *source = NEW(parser->arena, Source);
    *source = (Source){path, text, length};
    PUSH(parser->arena, parser->module->prelude_files, source);
    Span open = {0};
    uint32_t line = 2;
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n'), line++) {
        if (strncmp(at + 1, indent, strlen(indent)) != 0) continue;
        open.end = at - text;
        if (open.source) skim_declaration(parser, open);
        open = (Span){source, open.end + strlen(indent), .line = line, .column = strlen(indent)};
    }
    open.end = strrchr(text, ')') - text;
    if (open.source) skim_declaration(parser, open);
}

Module *skim_prelude(Arena *arena, Diagnostics *errors) {
    Parser parser = parser_new(arena, NULL, errors);
    parser.module->is_prelude = true;
    parser.module->ident.name = arena_intern(arena, "prelude");
#define PRELUDE_FILE(symbol, path) skim_file(&parser, path, symbol, symbol##_size);
#include "prelude_files.def"
#undef PRELUDE_FILE
    return parser.module;
}

void parse_if_skimmed(Arena *arena, Decl *decl, Diagnostics *errors) {
    if (decl->stage != STAGE_SKIMMED) return;
    Parser parser = {arena, errors, decl->module, .decl = decl};
    decl->stage = STAGE_PARSED;
    decl->span = parse_one_form(&parser, decl->span, parse_fn);
}
