/* Checking `var`, `at`, `assign` and `update`. A place is checked as the term that reads it. */
#include "frontend/check/body.h"

void check_var(CheckedBody *body, const Term *term, Expectation wanted) {
    const Binding *var = &term->var;
    Type *type = var->annotation ? resolve_annotation(body, var->annotation) : new_unknown(body);
    check_operand(body, var->value, type);
    bind_local(body, var->local, type);
    wanted.why = "a block that ends in a `var` gives Unit; put its value after the `var`";
    expect_type(body, term, scalar_type(body->checker, BUILTIN_UNIT), wanted);
}

Type *infer_at(CheckedBody *body, Term *term) {
    Type *collection = infer_term(body, term->at.subject);
    Types parts = new_unknowns(body, 2);
    add_demand(body, (Demand){DEMAND_AT, term, collection, term->at.subject->span, .parts = parts});
    check_term(
        body, term->at.index,
        (Expectation){parts.items[1], .why = "`at` takes an Int for a List or a Str, and a key for a Map"});
    if (term->at.fallback)
        check_term(body, term->at.fallback,
                   (Expectation){parts.items[0], .why = "a default has the type of the Map's values"});
    return parts.items[0];
}

static void report_not_a_var(CheckedBody *body, const Term *place, const Term *root) {
    Name name = root->name.text;
    Diagnostic *error =
        diag_error(body->errors, ERROR_NOT_A_VAR, root->span, "`%s` is not a `var`, so %s be assigned", name,
                   place == root ? "it cannot" : "no part of it can");
    if (root->kind == TERM_LOCAL) diag_note(error, root->name.local->ident.span, "it is bound here");
    diag_help(error, "declare it with `(var %s TERM)`, or copy it into a variable with `(var %s %s)`", name,
              name, name);
}

/* Gives the type of what the place holds. */
static Type *infer_place(CheckedBody *body, Term *place) {
    infer_term(body, place);
    const Term *root = place;
    while (term_whole(root)) root = term_whole(root);
    if (root->kind == TERM_LOCAL && root->name.local->is_var) return place->type;
    if (root->kind != TERM_INVALID) report_not_a_var(body, place, root);
    return place->type = give_up(body);
}

Type *infer_assign(CheckedBody *body, const Term *term) {
    check_operand(body, term->assign.value, infer_place(body, term->assign.place));
    return scalar_type(body->checker, BUILTIN_UNIT);
}

/* `(update xs (app list_push x))` gives `list_push` one argument too few. */
static void explain_partial_call(Diagnostic *error, const Term *function) {
    if (error->code == ERROR_ARGUMENT_COUNT && function->kind == TERM_APP &&
        error->span.start == function->span.start)
        diag_help(error,
                  "`update` makes the call itself: write `(update PLACE FUNCTION TERM...)`, without `app`");
}

Type *infer_update(CheckedBody *body, Term *term) {
    Type *held = infer_place(body, term->call.args.items[0]);
    uint32_t earlier_errors = body->errors->list.count;
    Type *result = infer_application(body, term, 1);
    Span function = term->call.callee->span;
    if (body->errors->list.count > earlier_errors)
        explain_partial_call(body->errors->list.items[earlier_errors], term->call.callee);
    else if (!fits(body, result, held, function))
        diag_help(report_mismatch(body, function, result, held),
                  "`update` stores the result of its function, so that must have the type of the place");
    return scalar_type(body->checker, BUILTIN_UNIT);
}
