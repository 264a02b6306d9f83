/* Wording a type that does not fit its position, with a hint for each common cause. */
#include "frontend/check/body.h"
#include "frontend/check/hints.h"

Diagnostic *report_mismatch(CheckedBody *body, Span span, Type *found, Type *expected) {
    body->tainted = true;
    Diagnostic *error = diag_error(body->errors, ERROR_TYPE_MISMATCH, span, "expected `%s`, found `%s`",
                                   show_type(body, expected), show_type(body, found));
    TypeKind left = type_resolve(found)->kind, right = type_resolve(expected)->kind;
    if (left == TYPE_UNKNOWN || right == TYPE_UNKNOWN)
        diag_help(error, "the type `_` would have to contain itself; only a `data` type can be recursive");
    else if (left == TYPE_VAR || right == TYPE_VAR)
        diag_help(error, "the caller chooses `%s`, so it fits no other type",
                  type_resolve(left == TYPE_VAR ? found : expected)->name);
    return error;
}

static bool same_name(Type *left, Type *right) {
    left = type_resolve(left);
    right = type_resolve(right);
    if (left->kind != right->kind) return false;
    return left->kind == TYPE_CON ? left->decl == right->decl
                                  : left->kind == TYPE_VAR && left->index == right->index;
}

/* The local whose updated copy the term gives, as in `(app list_push xs x)`; or NULL. */
static const Local *updated_local(const Term *term, Type *type) {
    const Term *subject = NULL;
    if (term->kind == TERM_WITH) subject = term->record.subject;
    if (term_is_call(term) && term->call.args.count > 0) subject = term->call.args.items[0];
    return subject && subject->kind == TERM_LOCAL && same_name(subject->type, type) ? subject->name.local
                                                                                    : NULL;
}

/* For a call such as `(app list_push (get r items) x)`, where `r` is a `var`. */
static bool suggest_update(CheckedBody *body, Diagnostic *error, const Term *term, Type *type) {
    const Term *part = term->kind == TERM_APP && term->call.args.count > 0 ? term->call.args.items[0] : NULL;
    if (!part || !term_whole(part) || term->call.lacks_app || !same_name(part->type, type)) return false;
    const Term *root = part, *callee = term->call.callee;
    while (term_whole(root)) root = term_whole(root);
    if (root->kind != TERM_LOCAL || !root->name.local->is_var) return false;
    diag_help(error,
              "%s gives a new value and leaves `%s` as it is; store it with `(update PLACE FUNCTION ...)`",
              callee_title(body, term), root->name.text);
    diag_edit(error, span_within(term->span, term->span.start, part->span.end),
              arena_printf(body->arena, "(update %s %s", span_text(body->arena, part->span),
                           span_text(body->arena, callee->span)));
    return true;
}

static bool suggest_keeping(CheckedBody *body, Diagnostic *error, const Term *term, Type *type) {
    const Local *local = updated_local(term, type);
    if (!local) return suggest_update(body, error, term, type);
    bool named = term_is_call(term) && term->call.callee->kind == TERM_GLOBAL;
    const char *update = named ? arena_printf(body->arena, "`%s`", term->call.callee->name.text) : "this",
               *name = local->ident.name;
    if (local->is_var) {
        diag_help(error, "%s gives a new value and leaves `%s` as it is; keep it with `(assign %s ...)`",
                  update, name, name);
        diag_wrap(error, term->span, arena_printf(body->arena, "(assign %s ", name), ")");
    } else {
        diag_help(error,
                  "%s gives a new value and leaves `%s` as it is; bind it with `(let %s ...)`, or make `%s` "
                  "a `var` and `assign` it",
                  update, name, name, name);
    }
    return true;
}

/* A statement with several arms is reported once. */
static void report_discarded(CheckedBody *body, const Term *term, Type *found, const Term *statement) {
    if (body->last_discarded == statement) return;
    body->last_discarded = statement;
    Diagnostic *error =
        diag_error(body->errors, ERROR_DISCARDED_VALUE, term->span,
                   "this value is discarded: expected `(con Unit)`, found `%s`", show_type(body, found));
    if (suggest_keeping(body, error, term, found)) return;
    if (type_resolve(found)->kind == TYPE_FN) {
        diag_help(error, "a function does nothing until it is called with `(app ...)`");
    } else if (type_builtin(found) == BUILTIN_ITER) {
        diag_help(error,
                  "an Iter is lazy, and does nothing until `for`, `collect` or another consumer runs it");
    } else {
        diag_help(error, "use it, or discard it with `(let _ ...)`");
        if (term == statement) diag_wrap(error, term->span, "(let _ ", ")");
    }
}

static const char *conversion_between(BuiltinType found, BuiltinType expected) {
    static const struct {
        BuiltinType from, to;
        const char *function;
    } conversions[] = {
        {BUILTIN_LIST, BUILTIN_ITER, "iter"},         {BUILTIN_SET, BUILTIN_ITER, "iter"},
        {BUILTIN_MAP, BUILTIN_ITER, "iter"},          {BUILTIN_STR, BUILTIN_ITER, "iter"},
        {BUILTIN_ITER, BUILTIN_LIST, "collect"},      {BUILTIN_ITER, BUILTIN_SET, "collect_set"},
        {BUILTIN_LIST, BUILTIN_SET, "set_of"},        {BUILTIN_INT, BUILTIN_FLOAT, "int_to_float"},
        {BUILTIN_FLOAT, BUILTIN_INT, "float_to_int"}, {BUILTIN_CHAR, BUILTIN_INT, "char_to_int"},
        {BUILTIN_INT, BUILTIN_CHAR, "int_to_char"},   {BUILTIN_INT, BUILTIN_STR, "show"},
        {BUILTIN_FLOAT, BUILTIN_STR, "show"},         {BUILTIN_CHAR, BUILTIN_STR, "show"},
        {BUILTIN_BOOL, BUILTIN_STR, "show"},          {BUILTIN_RESULT, BUILTIN_OPTION, "to_option"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conversions); i++)
        if (conversions[i].from == found && conversions[i].to == expected) return conversions[i].function;
    return NULL;
}

/* Whether `outer` is an Option or a Result that holds `inner`. */
static bool wraps(Type *outer, Type *inner) {
    BuiltinType builtin = type_builtin(outer);
    return (builtin == BUILTIN_OPTION || builtin == BUILTIN_RESULT) &&
           same_name(type_resolve(outer)->args.items[0], inner);
}

static void suggest_conversion(CheckedBody *body, Diagnostic *error, const Term *term, Type *found,
                               Type *expected) {
    const char *function = conversion_between(type_builtin(found), type_builtin(expected));
    if (wraps(expected, found)) function = type_builtin(expected) == BUILTIN_OPTION ? "Some" : "Ok";
    if (term->kind == TERM_LITERAL && type_builtin(found) == BUILTIN_INT &&
        type_builtin(expected) == BUILTIN_FLOAT) {
        const char *literal = arena_printf(body->arena, "%" G_GINT64_FORMAT ".0", term->literal.integer);
        diag_help(error, "nothing converts implicitly: write `%s`", literal);
        diag_edit(error, term->span, literal);
        diag_certain(error);
    } else if (function) {
        diag_help(error, "convert it with `%s`: `(app %s ...)`", function, function);
        diag_wrap(error, term->span, arena_printf(body->arena, "(app %s ", function), ")");
    } else if (wraps(found, expected)) {
        diag_help(error, "take the value out with `match` or `try`, or with %s",
                  type_builtin(found) == BUILTIN_OPTION ? "`unwrap_or`" : "`expect`");
    } else if (type_builtin(found) == BUILTIN_OPTION && type_builtin(expected) == BUILTIN_RESULT) {
        diag_help(error, "give it an error for `None` with `(app ok_or OPTION ERROR)`");
    } else if (type_resolve(found)->kind == TYPE_FN && same_name(type_resolve(found)->result, expected)) {
        diag_help(error, "this is a function; call it with `(app ...)`");
        if (type_resolve(found)->args.count == 0) diag_wrap(error, term->span, "(app ", ")");
    } else if (type_builtin(expected) == BUILTIN_UNIT) {
        suggest_keeping(body, error, term, found);
    }
}

/* For a subject of the wrong kind, as in `unwrap` of a Result or `list_len` of a Str. */
static bool suggest_counterpart(CheckedBody *body, Diagnostic *error, Type *found, Expectation wanted) {
    const Term *callee = wanted.callee;
    if (!callee || callee->kind != TERM_GLOBAL || !wanted.is_subject ||
        type_builtin(found) == type_builtin(wanted.type))
        return false;
    const char *other = counterpart_for(body->checker, callee->name.decl, type_builtin(found));
    if (!other) return false;
    diag_help(error, "for this %s, use `%s` in place of `%s`", type_resolve(found)->decl->ident.name, other,
              callee->name.text);
    diag_edit(error, callee->span, other);
    return true;
}

static void explain_expectation(CheckedBody *body, Diagnostic *error, Expectation wanted) {
    if (wanted.why)
        diag_help(error, "%s", wanted.why);
    else if (wanted.callee && wanted.callee->kind == TERM_GLOBAL)
        diag_help(error, "`%s` has the type `%s`", wanted.callee->name.text,
                  signature_text(body->checker, wanted.callee->name.decl));
}

void expect_type(CheckedBody *body, const Term *term, Type *found, Expectation wanted) {
    if (fits(body, found, wanted.type, term->span)) return;
    if (wanted.statement) {
        report_discarded(body, term, found, wanted.statement);
        return;
    }
    Diagnostic *error = report_mismatch(body, term->span, found, wanted.type);
    if (!diagnostics_listening(body->errors)) return;
    if (!suggest_counterpart(body, error, found, wanted))
        suggest_conversion(body, error, term, found, wanted.type);
    if (!error->help) explain_expectation(body, error, wanted);
}
