/* Finding where a `)` is missing or extra, in a file that did not parse.
 *
 * Lines that start a declaration cut the file into segments, each of which should balance by itself. In one
 * that does not, the first line whose indentation contradicts the nesting shows where to insert or drop a
 * `)`. If one patch is enough and the declaration still does not parse, the positions before it are tried in
 * turn. */
#include "base/scanner.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

enum { TRIAL_BYTES = 4 << 20, TRIAL_OVERHEAD = 256 }; /* bounds all the parsing spent on trying positions */

typedef struct {
    Span span;
    TokenKind kind;
    uint32_t indent;    /* the column of the first token on its line */
    uint32_t after_run; /* for a `)`: the next token that is not a `)` on the same line */
    const char *word;   /* a name's text */
} Token;

typedef struct {
    uint32_t token; /* a `)` goes after this token, or this `)` goes */
    bool insert;
} Repair;

typedef struct {
    Arena *arena;
    Diagnostics *errors;
    const Token *tokens;
    uint32_t token_count;
    ParenPatches patches;
    size_t trial_bytes;
} Finder;

typedef struct {
    uint32_t first, end;
    int surplus;        /* of `(`, beyond what the module's own parentheses explain */
    bool closes_module; /* its last `)` should close a module that an earlier segment opened */
    VEC(Repair) repairs;
    VEC(uint32_t) open; /* while walking it: the `(` of each open list */
} Segment;

static GArray *scan_tokens(Arena *arena, const Source *source) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Diagnostics *ignored = diagnostics_new(arena);
    ignored->muted = true;
    Scanner scanner = scanner_new(arena, source_span(source), ignored);
    uint32_t line = 0, indent = 0;
    Sexp atom;
    for (TokenKind kind; (kind = scanner_next(&scanner, &atom)) != TOKEN_END;) {
        if (kind == TOKEN_COMMENT) continue;
        if (atom.span.line > line) indent = atom.span.column;
        line = span_end(atom.span).line;
        Token token = {atom.span, kind, indent, .word = atom.kind == SEXP_NAME ? atom.text : NULL};
        g_array_append_val(tokens, token);
    }
    for (uint32_t i = tokens->len; i-- > 0;) {
        Token *token = &g_array_index(tokens, Token, i);
        bool run_goes_on =
            i + 1 < tokens->len && token[1].kind == TOKEN_CLOSE && token[1].span.line == token->span.line;
        token->after_run = run_goes_on ? token[1].after_run : i + 1;
    }
    return tokens;
}

static bool starts_line(const Finder *finder, uint32_t index) {
    const Token *token = &finder->tokens[index];
    return index > 0 && token->span.column == token->indent && token->span.line > token[-1].span.line;
}

static const char *head_word(const Finder *finder, uint32_t open) {
    return open + 1 < finder->token_count && finder->tokens[open].kind == TOKEN_OPEN
               ? finder->tokens[open + 1].word
               : NULL;
}

static bool starts_declaration(const Finder *finder, uint32_t index) {
    return starts_line(finder, index) && is_declaration_word(head_word(finder, index)) &&
           index + 2 < finder->token_count && finder->tokens[index + 2].kind == TOKEN_ATOM;
}

static void add_repair(Finder *finder, Segment *segment, uint32_t token, bool insert) {
    PUSH(finder->arena, segment->repairs, ((Repair){token, insert}));
    segment->surplus += insert ? -1 : 1;
}

/* Whether a line that starts with this token is indented too little to be inside the innermost open list. */
static bool lies_outside(const Finder *finder, const Segment *segment, const Token *token) {
    if (segment->open.count == 0) return false;
    uint32_t indent = finder->tokens[segment->open.items[segment->open.count - 1]].indent;
    return token->kind == TOKEN_CLOSE ? token->indent < indent : token->indent <= indent;
}

/* Whether the line after this `)` is indented as if the list that it closes went on. */
static bool closes_too_early(const Finder *finder, const Segment *segment, uint32_t close) {
    if (segment->open.count == 0) return !(segment->closes_module && close + 1 == segment->end);
    uint32_t next = finder->tokens[close].after_run;
    if (next >= segment->end)
        return segment->first == 0 && segment->open.count == 1 && next < finder->token_count;
    if (!starts_line(finder, next)) return segment->open.count == 1;
    const uint32_t *innermost = &segment->open.items[segment->open.count - 1];
    const Token *open = &finder->tokens[*innermost];
    bool outermost_on_line =
        segment->open.count == 1 || finder->tokens[innermost[-1]].span.line < open->span.line;
    return finder->tokens[next].indent > (outermost_on_line ? open->indent : open->span.column);
}

static void repair_by_indentation(Finder *finder, Segment *segment) {
    for (uint32_t i = segment->first; i < segment->end; i++) {
        const Token *token = &finder->tokens[i];
        for (; segment->surplus > 0 && starts_line(finder, i) && lies_outside(finder, segment, token);
             segment->open.count--)
            add_repair(finder, segment, i - 1, true);
        if (token->kind == TOKEN_OPEN) PUSH(finder->arena, segment->open, i);
        if (token->kind != TOKEN_CLOSE) continue;
        if (segment->surplus < 0 && closes_too_early(finder, segment, i))
            add_repair(finder, segment, i, false);
        else if (segment->open.count > 0)
            segment->open.count--;
    }
    while (segment->surplus > 0) add_repair(finder, segment, segment->end - 1, true);
}

static ParenPatch patch_for(const Finder *finder, Repair repair) {
    Span span = finder->tokens[repair.token].span;
    return (ParenPatch){repair.insert ? span.end : span.start, repair.insert};
}

static bool mends(Finder *finder, Span text, Repair repair) {
    finder->trial_bytes += text.end - text.start + TRIAL_OVERHEAD;
    ParenPatch patch = patch_for(finder, repair);
    return parses_cleanly(text, &(ParenPatches){&patch, .count = 1});
}

static void refine_by_parsing(Finder *finder, Segment *segment) {
    Repair *guess = &segment->repairs.items[0];
    uint32_t last = segment->end - 1 - segment->closes_module;
    if (last + 1 <= segment->first || (segment->first == 0 && segment->end < finder->token_count)) return;
    Span text = finder->tokens[segment->first].span;
    text.end = finder->tokens[last].span.end;
    for (uint32_t i = MIN(guess->token, last) + 1;
         i-- > segment->first && finder->trial_bytes < TRIAL_BYTES;) {
        TokenKind kind = finder->tokens[i].kind;
        if ((guess->insert ? kind == TOKEN_OPEN : kind != TOKEN_CLOSE) ||
            !mends(finder, text, (Repair){i, guess->insert}))
            continue;
        guess->token = i;
        return;
    }
}

static void report_missing(Finder *finder, Span position, uint32_t open, uint32_t count) {
    Diagnostic *error = count == 1 ? diag_error(finder->errors, ERROR_MISSING_PAREN, position, "missing `)`")
                                   : diag_error(finder->errors, ERROR_MISSING_PAREN, position,
                                                "missing `)`, %u times", count);
    const char *word = head_word(finder, open);
    Span opening = finder->tokens[open].span;
    if (opening.line != position.line) diag_note(error, opening, "`(%s` opens here", word ? word : "");
    diag_help(error, "the layout suggests that the `(%s` at %u:%u ends here; close it", word ? word : "",
              opening.line, opening.column);
    g_autofree char *parens = g_strnfill(count, ')');
    diag_edit(error, position, parens);
}

static void report_extra(Finder *finder, Span position, const Segment *segment) {
    Diagnostic *error = diag_error(finder->errors, ERROR_EXTRA_PAREN, position, "extra `)`");
    uint32_t open = segment->open.count > 0 ? segment->open.items[segment->open.count - 1] : 0;
    if (head_word(finder, open) && (segment->open.count > 0 || segment->end < finder->token_count))
        diag_help(error, "it ends the `(%s` at %u:%u, which the layout suggests goes on; remove it",
                  head_word(finder, open), finder->tokens[open].span.line, finder->tokens[open].span.column);
    else
        diag_help(error, "remove it");
    diag_edit(error, position, "");
}

/* Walks the segment again, now with its final repairs, to learn which list each of them concerns. */
static void report_repairs(Finder *finder, Segment *segment) {
    segment->open.count = 0;
    const Repair *next = segment->repairs.items, *end = next + segment->repairs.count;
    for (uint32_t i = segment->first; next < end; i++) {
        const Token *token = &finder->tokens[i];
        if (token->kind == TOKEN_OPEN) PUSH(finder->arena, segment->open, i);
        if (next->token == i && !next->insert) {
            uint32_t count = 1;
            while (next + count < end && next[count].token == i + count) count++;
            report_extra(finder, span_within(token->span, token->span.start, token[count - 1].span.end),
                         segment);
            next += count;
            i += count - 1;
            continue;
        }
        if (token->kind == TOKEN_CLOSE && segment->open.count > 0) segment->open.count--;
        uint32_t count = 0, open = 0;
        for (; next < end && next->token == i; next++, count++)
            open = segment->open.count > 0 ? segment->open.items[--segment->open.count] : 0;
        if (count > 0) report_missing(finder, span_end(token->span), open, count);
    }
}

static void repair_segment(Finder *finder, uint32_t first, uint32_t end) {
    bool in_module = head_word(finder, 0) && !is_declaration_word(head_word(finder, 0));
    bool opens_module = in_module && first == 0 && end < finder->token_count;
    Segment segment = {first, end, .closes_module = in_module && first > 0 && end == finder->token_count};
    segment.surplus = segment.closes_module - opens_module;
    for (uint32_t i = first; i < end; i++)
        segment.surplus += (finder->tokens[i].kind == TOKEN_OPEN) - (finder->tokens[i].kind == TOKEN_CLOSE);
    if (segment.surplus == 0) return;
    repair_by_indentation(finder, &segment);
    if (segment.repairs.count == 0) return;
    if (segment.repairs.count == 1) refine_by_parsing(finder, &segment);
    report_repairs(finder, &segment);
    EACH (i, segment.repairs)
        PUSH(finder->arena, finder->patches, patch_for(finder, segment.repairs.items[i]));
}

ParenPatches find_paren_patches(Arena *arena, const Source *source, Diagnostics *errors) {
    g_autoptr(GArray) tokens = scan_tokens(arena, source);
    Finder finder = {arena, errors, (const Token *)tokens->data, .token_count = tokens->len};
    uint32_t first = 0, declaration_indent = UINT32_MAX;
    for (uint32_t i = 0; i < tokens->len; i++) {
        if (!starts_declaration(&finder, i) || finder.tokens[i].indent > declaration_indent) continue;
        declaration_indent = finder.tokens[i].indent;
        repair_segment(&finder, first, i);
        first = i;
    }
    repair_segment(&finder, first, tokens->len);
    return finder.patches;
}
