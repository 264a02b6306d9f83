/* Parsing patterns and the names that terms bind. A binder that does not parse damages its declaration,
 * because every use of the name that it meant would be reported as unknown. */
#include "frontend/syntax/parsing.h"

static Pattern *new_pattern(Parser *parser, PatternKind kind, const Sexp *item) {
    Pattern *pattern = NEW(parser->arena, Pattern);
    pattern->kind = kind;
    pattern->span = item->span;
    parser->decl->is_damaged |= kind == PATTERN_INVALID && item->kind == SEXP_LIST;
    return pattern;
}

Local *parse_local(Parser *parser, const Sexp *item) {
    Local *local = NEW(parser->arena, Local);
    local->ident = parse_name(parser, item, NAME_LOWER, "a variable's name");
    parser->decl->is_damaged |= !local->ident.name || name_is_capitalised(local->ident.name);
    if (!local->ident.name) local->ident.name = arena_intern(parser->arena, "_");
    return local;
}

static Pattern *parse_parts(Parser *parser, PatternKind kind, const Sexp *form) {
    Pattern *pattern = new_pattern(parser, kind, form);
    for (uint32_t i = 1; i < form->count; i++)
        PUSH(parser->arena, pattern->parts, parse_pattern(parser, &form->items[i]));
    return pattern;
}

/* Ctor | (Ctor PAT+) */
static Pattern *parse_ctor_pattern(Parser *parser, const Sexp *item) {
    bool applied = item->kind == SEXP_LIST;
    Pattern *pattern =
        applied ? parse_parts(parser, PATTERN_CTOR, item) : new_pattern(parser, PATTERN_CTOR, item);
    pattern->ctor_name = parse_name(parser, applied ? item->items : item, NAME_CAPITALISED, "a constructor");
    if (applied && item->count == 1) {
        Diagnostic *error = diag_error(parser->errors, ERROR_BAD_PATTERN, item->span,
                                       "the pattern `(%s)` has no fields", sexp_head(item));
        diag_help(error,
                  "write a constructor without fields without parentheses, and `_` for each field to ignore");
        diag_edit(error, item->span, sexp_head(item));
        diag_certain(error);
        pattern->kind = PATTERN_INVALID;
    }
    return pattern;
}

/* (as name PAT) */
static Pattern *parse_as_pattern(Parser *parser, const Sexp *form) {
    if (!has_operands(parser, form, 2, 2, "(as name PATTERN)"))
        return new_pattern(parser, PATTERN_INVALID, form);
    Pattern *pattern = new_pattern(parser, PATTERN_AS, form);
    pattern->local = parse_local(parser, &form->items[1]);
    PUSH(parser->arena, pattern->parts, parse_pattern(parser, &form->items[2]));
    return pattern;
}

static Pattern *parse_list_form(Parser *parser, const Sexp *form) {
    if (sexp_has_head(form, "as")) return parse_as_pattern(parser, form);
    if (sexp_has_head(form, "list")) return parse_parts(parser, PATTERN_LIST, form);
    if (sexp_has_head(form, "or")) {
        has_operands(parser, form, 2, ANY_NUMBER, "(or PATTERN PATTERN...)");
        return form->count > 1 ? parse_parts(parser, PATTERN_OR, form)
                               : new_pattern(parser, PATTERN_INVALID, form);
    }
    if (sexp_head(form) && name_is_capitalised(sexp_head(form))) return parse_ctor_pattern(parser, form);
    Diagnostic *error = report_expected(parser, form, "a pattern");
    diag_help(error,
              "a pattern is `_`, a name, a literal, `Ctor`, `(Ctor PATTERN...)`, `(list ...)`, `(or ...)` "
              "or `(as name PATTERN)`");
    if (sexp_has_head(form, "app") && form->count > 1) {
        diag_help(error, "a pattern has no `app`: write `(Ctor PATTERN...)`");
        diag_edit(error, span_within(form->span, form->items[0].span.start, form->items[1].span.start), "");
    }
    return new_pattern(parser, PATTERN_INVALID, form);
}

/* PAT = _ | name | literal | Ctor | (Ctor PAT+) | (list PAT*) | (or PAT PAT+) | (as name PAT) */
Pattern *parse_pattern(Parser *parser, const Sexp *item) {
    if (item->kind == SEXP_LIST) return parse_list_form(parser, item);
    if (item->kind == SEXP_FLOAT)
        diag_help(diag_error(parser->errors, ERROR_BAD_PATTERN, item->span, "a Float cannot be a pattern"),
                  "bind a name, and compare it in a `(when ...)`");
    if (item->kind == SEXP_FLOAT || item->kind == SEXP_INVALID)
        return new_pattern(parser, PATTERN_INVALID, item);
    if (sexp_is_name(item, "_")) return new_pattern(parser, PATTERN_ANY, item);
    if (item->kind == SEXP_NAME && name_is_capitalised(item->text)) return parse_ctor_pattern(parser, item);
    Pattern *pattern = new_pattern(parser, PATTERN_LITERAL, item);
    if (parse_literal(parser, item, &pattern->literal)) return pattern;
    pattern->kind = PATTERN_BIND;
    pattern->local = parse_local(parser, item);
    return pattern;
}

/* P = (name TYPE) | PAT */
Pattern *parse_lam_param(Parser *parser, const Sexp *item) {
    if (!sexp_head(item) || name_is_capitalised(sexp_head(item)) || item->count != 2)
        return parse_pattern(parser, item);
    Pattern *pattern = parse_pattern(parser, &item->items[0]);
    pattern->annotation = parse_type(parser, &item->items[1]);
    return pattern;
}
