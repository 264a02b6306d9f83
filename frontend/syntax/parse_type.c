/* Parsing types and signatures. */
#include "base/limits.h"
#include "base/spelling.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

static TypeExpr *new_type(Parser *parser, TypeExprKind kind, const Sexp *item) {
    TypeExpr *type = NEW(parser->arena, TypeExpr);
    type->kind = kind;
    type->span = item->span;
    return type;
}

static bool is_capitalised_name(const Sexp *item) {
    return item->kind == SEXP_NAME && name_is_capitalised(item->text);
}

bool looks_like_type(const Parser *parser, const Sexp *item) {
    if (item->kind != SEXP_NAME) return sexp_has_head(item, "con") || sexp_has_head(item, "fn-type");
    EACH (i, parser->decl->vars)
        if (strcmp(parser->decl->vars.items[i].name, item->text) == 0) return true;
    return false;
}

/* `items` starts with the type's name. */
static TypeExpr *parse_named_type(Parser *parser, const Sexp *whole, const Sexp *items, uint32_t count) {
    TypeExpr *type = new_type(parser, TYPE_EXPR_CON, whole);
    for (uint32_t i = 1; i < count; i++) PUSH(parser->arena, type->args, parse_type(parser, &items[i]));
    type->name = parse_name(parser, &items[0], NAME_EITHER, "a type's name");
    if (!type->name.name) type->kind = TYPE_EXPR_INVALID;
    return type;
}

static TypeExpr *parse_type_without_con(Parser *parser, const Sexp *item) {
    bool applied = item->kind == SEXP_LIST;
    const Sexp *name = applied ? item->items : item;
    Diagnostic *error =
        diag_error(parser->errors, ERROR_MISSING_CON, item->span, "the type `%s` needs a `con`", name->text);
    diag_help(error, "write `(con %s%s)`", name->text, applied && item->count > 1 ? " ..." : "");
    if (applied)
        diag_edit(error, span_start(name->span), "con ");
    else
        diag_wrap(error, name->span, "(con ", ")");
    diag_certain(error);
    return parse_named_type(parser, item, name, applied ? item->count : 1);
}

/* PARAM = TYPE | (own TYPE) | (borrow TYPE) */
static TypeExpr *parse_param_type(Parser *parser, const Sexp *item) {
    bool own = sexp_has_head(item, "own");
    if (!own && !sexp_has_head(item, "borrow")) return parse_type(parser, item);
    if (!has_operands(parser, item, 1, 1, own ? "(own TYPE)" : "(borrow TYPE)"))
        return new_type(parser, TYPE_EXPR_INVALID, item);
    TypeExpr *type = parse_type(parser, &item->items[1]);
    type->passing = own ? PASSING_OWN : PASSING_BORROW;
    return type;
}

/* FNTYPE = (fn-type (params PARAM*) (ret TYPE) (effects EFFECT*)?) */
static TypeExpr *parse_fn_type(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {
        "(fn-type (params TYPE...) (ret TYPE) (effects EFFECT...))",
        1,
        {{"params", 0, .required = true}, {"ret", 1, .required = true}, {"effects", .rank = 2}}};
    bool complete = check_clauses(parser, form, &rules);
    const Sexp *params = find_clause(form, &rules, "params"), *ret = find_clause(form, &rules, "ret");
    if (!complete || !has_operands(parser, ret, 1, 1, "(ret TYPE)"))
        return new_type(parser, TYPE_EXPR_INVALID, form);

    TypeExpr *type = new_type(parser, TYPE_EXPR_FN, form);
    for (uint32_t i = 1; i < params->count; i++)
        PUSH(parser->arena, type->args, parse_param_type(parser, &params->items[i]));
    type->result = parse_type(parser, &ret->items[1]);
    const Sexp *effects = find_clause(form, &rules, "effects");
    if (effects) type->effects_clause = effects->span;
    for (uint32_t i = 1; effects && i < effects->count; i++) {
        Ident effect = parse_name(parser, &effects->items[i], NAME_EITHER, "an effect such as `IO`");
        if (!effect.name) return new_type(parser, TYPE_EXPR_INVALID, form);
        PUSH(parser->arena, type->effects, effect);
    }
    return type;
}

static void report_not_a_type(Parser *parser, const Sexp *item) {
    Diagnostic *error = report_expected(parser, item, "a type");
    diag_help(error, "a type is `(con Name TYPE...)`, `(fn-type ...)` or a type variable");
    if (!sexp_head(item)) return;
    if (sexp_has_head(item, "forall"))
        diag_help(error, "only the whole signature of a `fn` can have a `forall`");
    if (sexp_has_head(item, "own") || sexp_has_head(item, "borrow"))
        diag_help(error, "`%s` can only mark a parameter of a `fn-type`", sexp_head(item));
    Spelling spelling = {.word = sexp_head(item)};
    spelling_offer(&spelling, "con");
    spelling_offer(&spelling, "fn-type");
    suggest_spelling(error, item->items[0].span, spelling.best);
}

/* TYPE = (con Name TYPE*) | a | FNTYPE */
TypeExpr *parse_type(Parser *parser, const Sexp *item) {
    if (sexp_has_head(item, "fn-type")) return parse_fn_type(parser, item);
    if (is_capitalised_name(item) || (sexp_head(item) && is_capitalised_name(item->items)))
        return parse_type_without_con(parser, item);
    if (item->kind == SEXP_NAME) {
        TypeExpr *variable = new_type(parser, TYPE_EXPR_VAR, item);
        variable->name = (Ident){arena_intern(parser->arena, item->text), item->span};
        return variable;
    }
    if (!sexp_has_head(item, "con"))
        report_not_a_type(parser, item);
    else if (has_operands(parser, item, 1, ANY_NUMBER, "(con Name TYPE...)"))
        return parse_named_type(parser, item, item->items + 1, item->count - 1);
    return new_type(parser, TYPE_EXPR_INVALID, item);
}

/* (vars a*) */
void parse_vars(Parser *parser, const Sexp *clause) {
    if (clause->count - 1 > LIMIT_TYPE_VARIABLES) {
        diag_error(parser->errors, ERROR_LIMIT, clause->span, "more variables than the limit of %d",
                   LIMIT_TYPE_VARIABLES);
        parser->decl->is_damaged = true;
        return;
    }
    for (uint32_t i = 1; i < clause->count; i++) {
        Ident variable = parse_name(parser, &clause->items[i], NAME_LOWER, "a type variable");
        if (variable.name) PUSH(parser->arena, parser->decl->vars, variable);
    }
}

/* (where (Class a)+) */
static void parse_where(Parser *parser, const Sexp *clause) {
    has_operands(parser, clause, 1, ANY_NUMBER, "(where (Class a)...)");
    for (uint32_t i = 1; i < clause->count; i++) {
        const Sexp *item = &clause->items[i];
        if (!sexp_head(item) || item->count != 2 || item->items[1].kind != SEXP_NAME) {
            report_expected(parser, item, "a class and a type variable, such as `(Show a)`");
            parser->decl->is_damaged = true;
            return;
        }
        Constraint constraint = {.class_name = parse_name(parser, &item->items[0], NAME_EITHER, "a class"),
                                 .var_name =
                                     parse_name(parser, &item->items[1], NAME_EITHER, "a type variable")};
        if (constraint.class_name.name && constraint.var_name.name)
            PUSH(parser->arena, parser->decl->constraints, constraint);
    }
}

/* SCHEME = TYPE | (forall (vars a+) (where (Class a)+)? TYPE) */
void parse_scheme(Parser *parser, const Sexp *item) {
    static const ClauseForm rules = {
        "(forall (vars a...) (where (Class a)...) TYPE)",
        1,
        {{"vars", 0, .required = true}, {"where", .rank = 1}, {"", 2, .required = true}}};
    if (!sexp_has_head(item, "forall")) {
        parser->decl->written = parse_type(parser, item);
    } else if (check_clauses(parser, item, &rules)) {
        const Sexp *vars = find_clause(item, &rules, "vars"), *where = find_clause(item, &rules, "where");
        has_operands(parser, vars, 1, ANY_NUMBER, "(vars a...)");
        parse_vars(parser, vars);
        if (where) parse_where(parser, where);
        parser->decl->written = parse_type(parser, find_clause(item, &rules, ""));
    } else {
        parser->decl->is_damaged = true;
    }
}
