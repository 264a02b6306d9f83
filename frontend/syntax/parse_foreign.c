/* Parsing `extern` and `handle`. */
#include "base/spelling.h"
#include "frontend/syntax/foreign.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

static const char *const kind_words[] = {[FOREIGN_VOID] = "void",
                                         [FOREIGN_TEXT] = "text",
                                         [FOREIGN_BYTES] = "bytes",
                                         [FOREIGN_BUFFER] = "buffer",
                                         [FOREIGN_NULL] = "null"};

static const char *parse_c_name(Parser *parser, const Sexp *item, const char *what) {
    if (item->kind != SEXP_STR)
        report_expected(parser, item, arena_printf(parser->arena, "the %s's name as a Str", what));
    else if (item->count == 0 || strlen(item->text) != item->count)
        diag_error(parser->errors, ERROR_FOREIGN, item->span, "a %s's name cannot %s", what,
                   item->count ? "hold a NUL" : "be empty");
    else
        return arena_string(parser->arena, item->text, item->count);
    return NULL;
}

/* (from "library" "symbol") */
static bool parse_from(Parser *parser, const Sexp *clause, Foreign *foreign) {
    if (!clause || !has_operands(parser, clause, 2, 2, "(from \"library\" \"symbol\")")) return false;
    foreign->from = clause->span;
    foreign->library = parse_c_name(parser, &clause->items[1], "library");
    foreign->symbol = parse_c_name(parser, &clause->items[2], "symbol");
    return foreign->library && foreign->symbol;
}

static void report_unknown_c_type(Parser *parser, const Sexp *item) {
    Diagnostic *error = report_expected(parser, item, "a C type");
    diag_help(error, "write `i8` to `i64`, `u8` to `u64`, `f32`, `f64`, `ptr`, `text`, `bytes`, `buffer`, or "
                     "the bare name of a `handle`; C's `int` is `i32`, and `size_t` is `u64`");
    if (item->kind != SEXP_NAME) return;
    Spelling spelling = {.word = item->text};
    for (size_t i = 0; i < G_N_ELEMENTS(kind_words); i++)
        if (kind_words[i]) spelling_offer(&spelling, kind_words[i]);
    suggest_spelling(error, item->span, spelling.best);
}

/* CTYPE | bytes | buffer | null */
static bool parse_c_type(Parser *parser, const Sexp *item, ForeignType *type) {
    if (sexp_has_head(item, "text")) {
        type->kind = FOREIGN_TEXT;
        return has_operands(parser, item, 1, 1, "(text \"symbol\")") &&
               (type->freed_by = parse_c_name(parser, &item->items[1], "symbol"));
    }
    for (type->kind = 0; type->kind < G_N_ELEMENTS(kind_words); type->kind++)
        if (kind_words[type->kind] && sexp_is_name(item, kind_words[type->kind])) return true;
    if (item->kind == SEXP_NAME && name_is_capitalised(item->text)) {
        type->kind = FOREIGN_HANDLE;
        type->written = NEW(parser->arena, TypeExpr);
        *type->written = (TypeExpr){TYPE_EXPR_CON, .span = item->span,
                                    .name = {arena_intern(parser->arena, item->text), item->span}};
        return true;
    }
    type->kind = FOREIGN_NUMBER;
    type->number = item->kind == SEXP_NAME ? c_type_named(item->text) : C_TYPE_COUNT;
    if (type->number == C_TYPE_COUNT) report_unknown_c_type(parser, item);
    return type->number != C_TYPE_COUNT;
}

/* Why the type cannot have its role; NULL if it can. */
static const char *misfit(const ForeignType *type) {
    bool is_value =
        type->kind == FOREIGN_NUMBER || type->kind == FOREIGN_TEXT || type->kind == FOREIGN_HANDLE;
    switch (type->role) {
    case FOREIGN_IN:
        if (type->kind == FOREIGN_VOID) return "a parameter cannot be `void`; for none, write `(params)`";
        return type->freed_by ? "only a result is freed; as a parameter, write `text`" : NULL;
    case FOREIGN_OUT: return is_value ? NULL : "`out` takes a number, `ptr`, `text` or a handle";
    case FOREIGN_INOUT: return type->kind == FOREIGN_NUMBER ? NULL : "`inout` takes a number or `ptr`";
    case FOREIGN_CLOSE: return type->kind == FOREIGN_HANDLE ? NULL : "`close` takes a handle";
    case FOREIGN_RETURNED: break;
    }
    return is_value || type->kind == FOREIGN_VOID ? NULL : "this can be a parameter, but not a result";
}

static bool parse_in_role(Parser *parser, const Sexp *item, ForeignRole role, ForeignType *type) {
    *type = (ForeignType){.role = role, .span = item->span};
    if (!parse_c_type(parser, item, type)) return false;
    if (misfit(type)) diag_error(parser->errors, ERROR_FOREIGN, item->span, "%s", misfit(type));
    return !misfit(type);
}

/* CPARAM = CTYPE | bytes | buffer | null | (out CTYPE) | (inout CTYPE) | (close Name) */
static bool parse_c_param(Parser *parser, const Sexp *item, ForeignType *type) {
    static const struct {
        const char *word, *shape;
        ForeignRole role;
    } wrappers[] = {{"out", "(out CTYPE)", FOREIGN_OUT},
                    {"inout", "(inout CTYPE)", FOREIGN_INOUT},
                    {"close", "(close Name)", FOREIGN_CLOSE}};
    for (size_t i = 0; i < G_N_ELEMENTS(wrappers); i++)
        if (sexp_has_head(item, wrappers[i].word))
            return has_operands(parser, item, 1, 1, wrappers[i].shape) &&
                   parse_in_role(parser, &item->items[1], wrappers[i].role, type);
    return parse_in_role(parser, item, FOREIGN_IN, type);
}

/* (effects IO) */
static bool parse_io(Parser *parser, const Sexp *clause, Foreign *foreign) {
    if (!clause) return true;
    foreign->has_io = clause->count == 2 && sexp_is_name(&clause->items[1], "IO");
    if (!foreign->has_io)
        diag_help(diag_error(parser->errors, ERROR_FOREIGN, clause->span, "an extern's one effect is `IO`"),
                  "write `(effects IO)`, or leave the clause out for a pure function");
    return foreign->has_io;
}

static Foreign *begin_foreign(Parser *parser, const Sexp *form, const ClauseForm *rules) {
    Decl *decl = parser->decl;
    parse_clauses(parser, form, rules);
    decl->foreign = NEW(parser->arena, Foreign);
    decl->is_damaged |= !parse_from(parser, find_clause(form, rules, "from"), decl->foreign);
    return decl->foreign;
}

/* (extern name META* (from "library" "symbol") (params CPARAM*) (ret CTYPE) (effects IO)?) */
void parse_extern(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {"(extern name (doc \"...\") (from \"library\" \"symbol\") (params "
                                     "CTYPE...) (ret CTYPE) (effects IO))",
                                     2,
                                     {META_CLAUSES,
                                      {"from", 1, .required = true},
                                      {"params", 2, .required = true},
                                      {"ret", 3, .required = true},
                                      {"effects", .rank = 4}}};
    Foreign *foreign = begin_foreign(parser, form, &rules);
    const Sexp *params = find_clause(form, &rules, "params"), *result = find_clause(form, &rules, "ret");
    bool whole = true;
    for (uint32_t i = 1; params && i < params->count; i++) {
        ForeignType param = {0};
        whole &= parse_c_param(parser, &params->items[i], &param);
        PUSH(parser->arena, foreign->params, param);
    }
    whole &= result && has_operands(parser, result, 1, 1, "(ret CTYPE)") &&
             parse_in_role(parser, &result->items[1], FOREIGN_RETURNED, &foreign->result);
    whole &= parse_io(parser, find_clause(form, &rules, "effects"), foreign);
    parser->decl->is_damaged |= !whole;
}

/* (handle Name META* (from "library" "symbol")) */
void parse_handle(Parser *parser, const Sexp *form) {
    static const ClauseForm rules = {"(handle Name (doc \"...\") (from \"library\" \"symbol\"))",
                                     2,
                                     {META_CLAUSES, {"from", 1, .required = true}}};
    begin_foreign(parser, form, &rules);
    parser->decl->builtin = BUILTIN_FILE;
}
