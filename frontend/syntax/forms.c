/* The shapes that all forms are made of: names, literals, a count of operands, and clauses in an order. */
#include "base/spelling.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

enum { LONGEST_REORDERED = 64 << 10 }; /* bytes that a suggested edit may hold */

const char *name_without_module(const char *name) {
    const char *unqualified = name;
    for (const char *at = name; *at; at++)
        if (*at == '.' && at > unqualified && at[1]) unqualified = at + 1;
    return unqualified;
}

bool name_is_capitalised(const char *name) {
    return g_ascii_isupper(*name_without_module(name));
}

Diagnostic *report_shape(Parser *parser, const Sexp *form, const char *problem, const char *shape) {
    Diagnostic *error =
        diag_error(parser->errors, ERROR_SYNTAX, form->span, "this `%s` %s", sexp_head(form), problem);
    diag_help(error, "write `%s`", shape);
    return error;
}

bool has_operands(Parser *parser, const Sexp *form, uint32_t least, uint32_t most, const char *shape) {
    uint32_t operands = form->count - 1;
    if (operands >= least && operands <= most) return true;
    report_shape(parser, form, operands < least ? "has too few parts" : "has too many parts", shape);
    return false;
}

static const char *describe(Arena *arena, const Sexp *item) {
    if (sexp_head(item))
        return arena_printf(arena, "`(%s%s)`", sexp_head(item), item->count > 1 ? " ..." : "");
    switch (item->kind) {
    case SEXP_LIST: return item->count ? "a list" : "`()`";
    case SEXP_NAME: return arena_printf(arena, "`%s`", item->text);
    case SEXP_STR: return "a Str";
    case SEXP_CHAR: return "a Char";
    case SEXP_INT:
    case SEXP_FLOAT:
    case SEXP_INVALID: break;
    }
    return "a number";
}

Diagnostic *report_expected(Parser *parser, const Sexp *found, const char *wanted) {
    bool was_muted = diagnostics_mute(parser->errors, found->kind == SEXP_INVALID);
    Diagnostic *error = diag_error(parser->errors, ERROR_SYNTAX, found->span, "expected %s, found %s", wanted,
                                   describe(parser->arena, found));
    parser->errors->muted = was_muted;
    return error;
}

static bool is_literal_word(const Sexp *item) {
    return sexp_is_name(item, "true") || sexp_is_name(item, "false") || sexp_is_name(item, "unit");
}

Ident parse_name(Parser *parser, const Sexp *item, NameCase wanted, const char *what) {
    if (item->kind != SEXP_NAME || is_literal_word(item)) {
        Diagnostic *error = report_expected(parser, item, what);
        if (is_literal_word(item)) diag_help(error, "`%s` is a literal, so it cannot be a name", item->text);
        return (Ident){NULL, item->span};
    }
    if (wanted != NAME_EITHER && name_is_capitalised(item->text) != (wanted == NAME_CAPITALISED))
        diag_help(report_expected(parser, item, what), "%s %s with a capital letter", what,
                  wanted == NAME_LOWER ? "does not start" : "starts");
    return (Ident){arena_intern(parser->arena, item->text), item->span};
}

bool parse_literal(Parser *parser, const Sexp *item, Literal *literal) {
    switch (item->kind) {
    case SEXP_INT: *literal = (Literal){LITERAL_INT, .integer = item->integer}; return true;
    case SEXP_CHAR: *literal = (Literal){LITERAL_CHAR, .integer = item->integer}; return true;
    case SEXP_FLOAT: *literal = (Literal){LITERAL_FLOAT, .real = item->real}; return true;
    case SEXP_STR:
        *literal = (Literal){LITERAL_STR, item->count,
                             .bytes = arena_string(parser->arena, item->text, item->count)};
        return true;
    case SEXP_NAME:
        if (!is_literal_word(item)) return false;
        *literal = (Literal){sexp_is_name(item, "unit") ? LITERAL_UNIT : LITERAL_BOOL,
                             .integer = sexp_is_name(item, "true")};
        return true;
    case SEXP_LIST:
    case SEXP_INVALID: break;
    }
    return false;
}

static const ClauseRule *clause_of(const Sexp *item, const ClauseForm *rules) {
    const ClauseRule *other = NULL;
    for (const ClauseRule *clause = rules->clauses; clause->word; clause++) {
        if (sexp_has_head(item, clause->word)) return clause;
        if (!*clause->word) other = clause;
    }
    return other;
}

const Sexp *find_clause(const Sexp *form, const ClauseForm *rules, const char *word) {
    for (uint32_t i = rules->first; i < form->count; i++) {
        const ClauseRule *clause = clause_of(&form->items[i], rules);
        if (clause && strcmp(clause->word, word) == 0) return &form->items[i];
    }
    return NULL;
}

static const char *clause_title(Arena *arena, const ClauseRule *clause) {
    return *clause->word ? arena_printf(arena, "`(%s ...)`", clause->word) : "type";
}

static void report_unknown_clause(Parser *parser, const Sexp *form, const Sexp *item,
                                  const ClauseForm *rules) {
    Diagnostic *error =
        report_expected(parser, item, arena_printf(parser->arena, "a clause of `%s`", sexp_head(form)));
    diag_help(error, "write `%s`", rules->shape);
    if (!sexp_head(item)) return;
    if (sexp_has_head(item, "effects"))
        diag_help(error, "`(effects ...)` goes inside the `(fn-type ...)`, after its `(ret ...)`");
    Spelling spelling = {.word = sexp_head(item)};
    for (const ClauseRule *clause = rules->clauses; clause->word; clause++)
        spelling_offer(&spelling, clause->word);
    suggest_spelling(error, item->items[0].span, spelling.best);
}

/* Moves the clauses into order, and leaves the space and the comments between them where they are. */
static void suggest_order(Diagnostic *error, const Sexp *form, const ClauseForm *rules) {
    if (form->span.end - form->span.start > LONGEST_REORDERED) return;
    const Sexp *slot = &form->items[rules->first], *end = form->items + form->count;
    for (uint8_t rank = 0; slot < end; rank++) {
        for (const Sexp *item = &form->items[rules->first]; item < end; item++) {
            if (clause_of(item, rules)->rank != rank) continue;
            if (item != slot) diag_edit(error, slot->span, span_text(error->arena, item->span));
            slot++;
        }
    }
}

static void check_order(Parser *parser, const Sexp *form, const ClauseForm *rules) {
    for (uint32_t i = rules->first + 1; i < form->count; i++) {
        const ClauseRule *earlier = clause_of(&form->items[i - 1], rules),
                         *later = clause_of(&form->items[i], rules);
        if (earlier->rank <= later->rank) continue;
        Diagnostic *error = diag_error(parser->errors, ERROR_CLAUSE_ORDER, form->items[i].span,
                                       "the %s must come before the %s", clause_title(parser->arena, later),
                                       clause_title(parser->arena, earlier));
        diag_help(error, "the order is `%s`", rules->shape);
        suggest_order(error, form, rules);
        diag_certain(error);
        return;
    }
}

bool check_clauses(Parser *parser, const Sexp *form, const ClauseForm *rules) {
    bool seen[G_N_ELEMENTS(rules->clauses)] = {0};
    for (uint32_t i = rules->first; i < form->count; i++) {
        const Sexp *item = &form->items[i];
        const ClauseRule *clause = clause_of(item, rules);
        if (!clause) {
            report_unknown_clause(parser, form, item, rules);
            return false;
        }
        if (seen[clause - rules->clauses] && !clause->repeats) {
            diag_help(diag_error(parser->errors, ERROR_SYNTAX, item->span, "this `%s` has a second %s",
                                 sexp_head(form), clause_title(parser->arena, clause)),
                      "write `%s`", rules->shape);
            return false;
        }
        seen[clause - rules->clauses] = true;
    }
    for (const ClauseRule *clause = rules->clauses; clause->word; clause++) {
        if (seen[clause - rules->clauses] || !clause->required) continue;
        report_shape(parser, form,
                     arena_printf(parser->arena, "has no %s", clause_title(parser->arena, clause)),
                     rules->shape);
        return false;
    }
    check_order(parser, form, rules);
    return true;
}
