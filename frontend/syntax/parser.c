/* Parsing a whole file, with a second attempt if its parentheses are wrong. */
#include "base/stack.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

Parser parser_new(Arena *arena, const Source *source, Diagnostics *errors) {
    Module *module = NEW(arena, Module);
    module->source = source;
    return (Parser){.arena = arena, .errors = errors, .module = module};
}

/* A declaration whose parentheses we have mended by guessing reports no further errors, since the guess may
 * be their cause. */
static void parse_declarations(Parser *parser, const Sexp *items, uint32_t count,
                               const ParenPatches *guesses) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = next, end = i + 1 < count ? items[i + 1].span.start : UINT32_MAX;
        while (next < guesses->count && guesses->items[next].offset < end) next++;
        bool was_muted = diagnostics_mute(parser->errors, next > first);
        parse_declaration(parser, &items[i]);
        parser->errors->muted = was_muted;
    }
}

static void report_missing_module(Parser *parser, const Sexp *top) {
    Diagnostic *error = top->count > 0 ? report_expected(parser, top->items, "`(module name ...)`")
                                       : diag_error(parser->errors, ERROR_SYNTAX, span_start(top->span),
                                                    "the file is empty of code: it declares no module");
    diag_help(error, "a file is one `(module name DECLARATION...)`");
    const char *text = top->span.source->text;
    if (strchr(text, '\r') && !strchr(text, '\n'))
        diag_help(
            error,
            "its lines end in CR alone, so a comment runs to the end of the file; save it with LF or CRLF");
    parser->module->is_damaged = true;
}

/* FILE = (module name DECL*) */
static void parse_file(Parser *parser, const Sexp *top, const ParenPatches *guesses) {
    const Sexp *form = top->items;
    if (top->count == 0 || !sexp_has_head(form, "module")) {
        report_missing_module(parser, top);
        return;
    }
    if (!has_operands(parser, form, 1, ANY_NUMBER, "(module name DECLARATION...)")) return;
    parser->module->ident = parse_name(parser, &form->items[1], NAME_EITHER, "the module's name");
    parser->module->is_prelude = parser->accepts_prelude && sexp_is_name(&form->items[1], "prelude");
    uint32_t first = form->items[1].kind == SEXP_LIST ? 1 : 2;
    parse_declarations(parser, form->items + first, form->count - first, guesses);
    if (top->count == 1) return;
    diag_help(report_expected(parser, &top->items[1], "the end of the file after the module"),
              "a file is one module, and every declaration goes inside its parentheses");
    parser->module->is_damaged = true;
}

bool parses_cleanly(Span text, const ParenPatches *patches) {
    Arena *arena = arena_new();
    Parser parser = parser_new(arena, text.source, diagnostics_new(arena));
    const Sexp *top = &sexp_read_span(arena, text, patches, parser.errors)->top;
    if (top->count > 0 && sexp_has_head(top->items, "module"))
        parse_file(&parser, top, &(ParenPatches){0});
    else
        parse_declarations(&parser, top->items, top->count, &(ParenPatches){0});
    bool clean = parser.errors->list.count == 0;
    arena_free(arena);
    return clean;
}

/* Replaces the errors of the first attempt, if the layout shows which parentheses caused them. */
static void parse_again(Parser *parser, Arena *scratch, uint32_t earlier_errors) {
    const Source *source = parser->module->source;
    Diagnostics *found = diagnostics_new(parser->errors->arena);
    ParenPatches patches = find_paren_patches(scratch, source, found);
    if (patches.count == 0) return;
    diagnostics_rewind(parser->errors, earlier_errors);
    diagnostics_add_all(parser->errors, found);
    *parser->module = (Module){.source = source};
    const SexpFile *file = sexp_read_span(scratch, source_span(source), &patches, parser->errors);
    if (!file->abandoned) parse_file(parser, &file->top, &patches);
}

/* The `;` in a colour code starts a comment, so the errors that follow from one point elsewhere. */
static bool blame_colour_codes(Parser *parser, uint32_t earlier_errors) {
    const Source *source = parser->module->source;
    uint32_t at = strcspn(source->text, "\"\033");
    if (!g_str_has_prefix(source->text + at, "\033[")) return false;
    diagnostics_rewind(parser->errors, earlier_errors);
    diag_help(diag_error(parser->errors, ERROR_ENCODING, span_within(source_span(source), at, at + 2),
                         "the file holds a terminal's colour codes"),
              "save it again as plain text");
    *parser->module = (Module){.source = source, .is_damaged = true};
    return true;
}

static void parse_source(void *context) {
    Parser *parser = context;
    Arena *scratch = arena_new();
    uint32_t earlier_errors = parser->errors->list.count;
    const SexpFile *file = sexp_read(scratch, parser->module->source, parser->errors);
    parser->module->is_damaged = file->abandoned || file->unbalanced;
    if (!parser->module->is_damaged) parse_file(parser, &file->top, &(ParenPatches){0});
    if (!file->abandoned && parser->errors->list.count > earlier_errors &&
        !blame_colour_codes(parser, earlier_errors))
        parse_again(parser, scratch, earlier_errors);
    arena_free(scratch);
}

Module *parse_module(Arena *arena, const Source *source, Diagnostics *errors) {
    Parser parser = parser_new(arena, source, errors);
    run_on_large_stack(parse_source, &parser);
    return parser.module;
}

Module *parse_module_or_prelude(Arena *arena, const Source *source, Diagnostics *errors) {
    Parser parser = parser_new(arena, source, errors);
    parser.accepts_prelude = true;
    run_on_large_stack(parse_source, &parser);
    diagnostics_sort(errors);
    return parser.module;
}
