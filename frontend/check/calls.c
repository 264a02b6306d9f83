/* Checking names, calls and closures. */
#include "base/spelling.h"
#include "frontend/check/body.h"
#include "frontend/check/hints.h"
#include "frontend/syntax/parser.h"

#include <string.h>

bool require_function(CheckedBody *body, const Term *term, const char *word) {
    if (body->function->lam || body->decl->kind == DECL_FN) return true;
    diag_error(body->errors, ERROR_MISPLACED_JUMP, term->span,
               "`%s` leaves a function, so it cannot stand directly in a `%s`", word,
               body->decl->kind == DECL_CONST ? "const" : "test");
    return false;
}

/* Reports a `var` that belongs outside the current `lam`, once for each `lam` that captures it. */
static void check_capture(CheckedBody *body, const Term *use, Local *local) {
    bool assigns = use->is_place;
    EnclosingFunction *captor = body->function;
    if (!local->is_var || local->lam_depth == captor->lam_depth || !diagnostics_listening(body->errors))
        return;
    while (captor->lam_depth > local->lam_depth + 1) captor = captor->outer;
    for (uint32_t i = 0; !assigns && i < captor->captured_vars.count; i++)
        if (captor->captured_vars.items[i] == local) return;
    PUSH(body->arena, captor->captured_vars, local);
    Name name = local->ident.name;
    Diagnostic *error = diag_error(body->errors, ERROR_CAPTURED_VAR, use->span,
                                   "a `lam` cannot %s `%s`, a `var` of the function around it",
                                   assigns ? "assign" : "read", name);
    if (assigns) {
        diag_help(error, "use a `for` loop in place of the `lam`, return the new value, or keep it in a Ref");
        return;
    }
    diag_help(error, "copy it with `let` before the `lam`: `(let %s %s (lam ...))`", name, name);
    diag_wrap(error, captor->lam->span, arena_printf(body->arena, "(let %s %s ", name, name), ")");
}

static Type *use_local(CheckedBody *body, Term *term, Local *local) {
    term->kind = TERM_LOCAL;
    term->name.local = local;
    check_capture(body, term, local);
    add_mention(body->checker,
                (Mention){term->span, local->ident.span, local->type, NULL, body->decl, local});
    return local->type;
}

Type *instantiate_ctor(CheckedBody *body, const Ctor *ctor, Ident use, Types *type_args) {
    *type_args = new_unknowns(body, ctor->data->vars.count);
    Type *type = substitute(body->checker, ctor->type, &(Substitution){.types = *type_args});
    add_mention(body->checker, (Mention){use.span, ctor->ident.span, type, ctor->data, .within = body->decl});
    return type;
}

static bool is_prelude_name(const Term *term, const char *name) {
    return term->kind == TERM_GLOBAL && term->name.decl->module->is_prelude &&
           strcmp(term->name.decl->ident.name, name) == 0;
}

static Type *use_global(CheckedBody *body, Term *term, Decl *decl) {
    resolve_decl(body->checker, decl);
    term->kind = TERM_GLOBAL;
    term->name.decl = decl;
    Types args = term->name.type_args = new_unknowns(body, decl->vars.count);
    uint8_t last_effect = 0;
    EACH (i, decl->vars) last_effect = MAX(last_effect, decl->var_uses[i]);
    Substitution substitution = {args, last_effect >= VAR_FIRST_EFFECT
                                           ? NEW_ARRAY(body->arena, EffectUnknown, last_effect + 1)
                                           : NULL};
    Type *type = substitute(body->checker, decl->type, &substitution);

    Ident user = {term->name.text, term->span};
    EACH (i, decl->constraints) {
        const Constraint *constraint = &decl->constraints.items[i];
        if (constraint->class)
            PUSH(body->arena, body->obligations,
                 ((Obligation){constraint->class, args.items[constraint->var], user}));
    }
    if (is_prelude_name(term, "iter"))
        add_demand(body, (Demand){DEMAND_SOURCE, term, args.items[0], term->span,
                                  .parts = {&args.items[1], .count = 1}});
    add_mention(body->checker, (Mention){term->span, decl->ident.span, type, decl, .within = body->decl});
    return decl->is_damaged ? give_up(body) : type;
}

static Type *reject_name(CheckedBody *body, Term *term) {
    term->kind = TERM_INVALID;
    return give_up(body);
}

Type *infer_name(CheckedBody *body, Term *term) {
    Ident ident = {term->name.text, term->span};
    Local *local = g_hash_table_lookup(body->locals, ident.name);
    if (local) return use_local(body, term, local);
    if (ident.name == body->being_bound &&
        !find_name(body->checker, body->decl->module, SPACE_VALUE, ident.name)) {
        diag_help(diag_error(body->errors, ERROR_UNKNOWN_NAME, ident.span, "unknown name `%s`", ident.name),
                  "a `let` does not see its own name; to recurse, write a `fn` or a `loop`");
        return reject_name(body, term);
    }
    if (!name_is_capitalised(ident.name)) {
        Decl *decl = require_name(body->checker, body->decl->module, SPACE_VALUE, ident, body->locals);
        return decl ? use_global(body, term, decl) : reject_name(body, term);
    }
    term->kind = TERM_CTOR;
    term->name.ctor = require_name(body->checker, body->decl->module, SPACE_CTOR, ident, NULL);
    if (!term->name.ctor || term->name.ctor->data->is_damaged) return reject_name(body, term);
    return instantiate_ctor(body, term->name.ctor, ident, &term->name.type_args);
}

/* What the parser said of a call that lacks its `app`; NULL if that was not kept. */
static Diagnostic *missing_app_error(const CheckedBody *body, const Term *term) {
    EACH (i, body->errors->list) {
        Diagnostic *error = body->errors->list.items[i];
        if (error->code == ERROR_MISSING_APP && error->span.source == term->span.source &&
            error->span.start == term->span.start)
            return error;
    }
    return NULL;
}

/* `(len xs)` is one letter from a `let`, but we know what it means. */
static bool is_foreign_function(const CheckedBody *body, Name name, const char *head_word) {
    Spelling spelling = {.word = name};
    spelling_offer(&spelling, head_word);
    return spelling.best && guess_name(body->checker, body->decl->module, SPACE_VALUE, name).name;
}

/* The parser took `(f x)` for a call. If there is no `f`, it may rather be a head word that is misspelt. */
static bool reword_as_head_word(CheckedBody *body, const Term *term) {
    const Term *callee = term->call.callee;
    const char *word = callee->kind == TERM_NAME ? suggest_head_word(callee->name.text) : NULL;
    if (!word || g_hash_table_contains(body->locals, callee->name.text)) return false;
    NameSpace space = name_is_capitalised(callee->name.text) ? SPACE_CTOR : SPACE_VALUE;
    if (find_name(body->checker, body->decl->module, space, callee->name.text)) return false;
    Diagnostic *error = missing_app_error(body, term);
    if (error && is_foreign_function(body, callee->name.text, word)) return false;
    if (error) {
        *error =
            (Diagnostic){error->arena, ERROR_SYNTAX, callee->span,
                         .message = arena_printf(error->arena, "unknown head word `%s`", callee->name.text)};
        suggest_spelling(error, callee->span, word);
    }
    return true;
}

static Type *infer_callee(CheckedBody *body, const Term *term) {
    Term *callee = term->call.callee;
    if (callee->kind != TERM_NAME) return infer_term(body, callee);
    if (term->kind != TERM_DO) {
        body->checker->being_called = callee->name.text;
        callee->type = infer_name(body, callee);
        body->checker->being_called = NULL;
        return callee->type;
    }
    Decl *operation = require_operation(body->checker, (Ident){callee->name.text, callee->span});
    return callee->type = operation ? use_global(body, callee, operation) : reject_name(body, callee);
}

const char *callee_title(CheckedBody *body, const Term *call) {
    const Term *callee = call->call.callee;
    bool named = callee->kind == TERM_GLOBAL || callee->kind == TERM_LOCAL || callee->kind == TERM_CTOR;
    return named ? arena_printf(body->arena, "`%s`", callee->name.text) : "the callee";
}

static bool is_arithmetic(const Term *callee) {
    return callee->kind == TERM_GLOBAL && callee->name.decl->kind == DECL_METHOD &&
           callee->name.decl->owner->builtin_class == CLASS_NUM;
}

/* Arithmetic on a type that is no number is reported once, as a missing `Num`. The second operand is then not
 * compared with the first. */
static bool is_no_number(Type *type) {
    return type_resolve(type)->kind == TYPE_CON && type_builtin(type) != BUILTIN_INT &&
           type_builtin(type) != BUILTIN_FLOAT;
}

static void report_argument_count(CheckedBody *body, const Term *term, Type *type) {
    const Term *callee = term->call.callee;
    uint32_t given = term->call.args.count, wanted = type->args.count;
    Diagnostic *error =
        diag_error(body->errors, ERROR_ARGUMENT_COUNT, term->span, "%s takes %u argument%s, but is given %u",
                   callee_title(body, term), wanted, wanted == 1 ? "" : "s", given);
    if (term->kind == TERM_UPDATE)
        diag_help(error, "`update` passes what the place holds as the first argument, and then the terms "
                         "after the function");
    else if (is_arithmetic(callee) && wanted == 2 && given > wanted)
        diag_help(error, "nest the calls: `(app %s (app %s a b) c)`", callee->name.text, callee->name.text);
    else if (is_arithmetic(callee) && strcmp(callee->name.text, "-") == 0)
        diag_help(error, "a number is negated with `neg`");
    else if ((is_prelude_name(callee, "min") || is_prelude_name(callee, "max")) && given == 1)
        diag_help(error, "for a collection, write `(app %s_of (app iter xs))`",
                  callee->name.decl->ident.name);
    else if (is_prelude_name(callee, "range"))
        diag_help(error, "write `(app range from to)`, or `(app range_step from to step)`");
    else if (is_prelude_name(callee, "print") && given > wanted)
        diag_help(error, "join the values with `(str ...)`");
    else
        diag_help(error, "its type is `%s`",
                  callee->kind == TERM_GLOBAL ? signature_text(body->checker, callee->name.decl)
                                              : show_type(body, type));
}

static void report_bad_call(CheckedBody *body, const Term *term, Type *type) {
    const Term *callee = term->call.callee;
    if (type->kind == TYPE_FN) {
        report_argument_count(body, term, type);
        return;
    }
    Diagnostic *error = diag_error(body->errors, ERROR_TYPE_MISMATCH, callee->span,
                                   "expected a function, but %s has the type `%s`", callee_title(body, term),
                                   show_type(body, type));
    if (callee->kind == TERM_LOCAL &&
        find_name(body->checker, body->decl->module, SPACE_VALUE, callee->name.text)) {
        diag_note(error, callee->name.local->ident.span, "this local hides the other `%s`",
                  callee->name.text);
        diag_help(error, "give the local another name");
    } else if (term->kind == TERM_UPDATE) {
        diag_help(error, "`update` takes a function, then its other arguments; `assign` stores a value");
    } else if (term->call.args.count == 0) {
        diag_help(error, "it is a value already: leave out the `app` and its parentheses");
        diag_edit(error, term->span, span_text(body->arena, callee->span));
    }
}

static void check_tail_call(CheckedBody *body, const Term *term, Expectation wanted) {
    if (!require_function(body, term, "tail-app") || wanted.is_tail) return;
    diag_help(diag_error(body->errors, ERROR_NOT_IN_TAIL_POSITION, term->span,
                         "call marked `tail` is not in tail position"),
              "use `app`, or make the call the last term of the function, outside any `catch`, `return`, "
              "`while` or `for`");
}

Type *infer_call(CheckedBody *body, Term *term, Expectation wanted) {
    if (term->call.lacks_app && reword_as_head_word(body, term)) return reject_name(body, term);
    if (term->kind == TERM_TAIL_APP) check_tail_call(body, term, wanted);
    return infer_application(body, term, 0);
}

Type *infer_application(CheckedBody *body, Term *term, uint32_t checked) {
    Terms args = term->call.args;
    Type *type = type_resolve(infer_callee(body, term));
    if (term->call.lacks_app && type->kind == TYPE_INVALID)
        return reject_name(body, term); /* perhaps no call at all */
    if (type->kind == TYPE_UNKNOWN) {
        unify(
            body, type,
            new_fn_type(body->checker, new_unknowns(body, args.count), new_unknown(body), new_effects(body)),
            term->span);
        type = type_resolve(type);
    }
    if (type->kind != TYPE_FN || type->args.count != args.count) {
        if (type->kind != TYPE_INVALID && !term->call.lacks_app) report_bad_call(body, term, type);
        for (uint32_t i = checked; i < args.count; i++) check_operand(body, args.items[i], give_up(body));
        return give_up(body);
    }
    Diagnostic *missing_app = term->call.lacks_app ? missing_app_error(body, term) : NULL;
    if (missing_app) diag_certain(missing_app);
    EACH (i, args) {
        bool hopeless = i > 0 && is_arithmetic(term->call.callee) && is_no_number(type->args.items[0]);
        Expectation wanted = {hopeless ? give_up(body) : type->args.items[i], .callee = term->call.callee,
                              .is_subject = i == 0};
        if (i < checked)
            expect_type(body, args.items[i], args.items[i]->type, wanted);
        else
            check_term(body, args.items[i], wanted);
    }
    bound_effects(body, type->effects, body->function->effects, term->span, term);
    return type->result;
}

static void bind_lam_params(CheckedBody *body, const Term *term, Types types) {
    uint32_t first = body->scope.count, earlier_errors = body->errors->list.count;
    EACH (i, term->lam.params) {
        Pattern *param = term->lam.params.items[i];
        Type *type = param->annotation ? resolve_annotation(body, param->annotation) : types.items[i];
        if (!unify(body, type, types.items[i], param->span))
            report_mismatch(body, param->annotation->span, type, types.items[i]);
        check_irrefutable(body, param, type, "lam");
    }
    if (body->errors->list.count == earlier_errors) report_repeated_locals(body, first);
}

/* Takes what it can from the expected type, so that errors show inside the `lam`, where their causes are. */
Type *infer_lam(CheckedBody *body, Term *term, Type *expected) {
    expected = type_resolve(expected);
    bool guided = expected->kind == TYPE_FN && expected->args.count == term->lam.params.count;
    Types params = guided ? expected->args : new_unknowns(body, term->lam.params.count);
    EnclosingFunction function = {body->function, term, body->function->lam_depth + 1,
                                  guided ? expected->result : new_unknown(body),
                                  .effects = new_effects(body)};
    uint32_t scope = body->scope.count;
    body->function = &function;
    bind_lam_params(body, term, params);
    check_term(body, term->lam.body, (Expectation){function.result, .is_tail = true});
    body->function = function.outer;
    leave_scope(body, scope, term->span);
    return new_fn_type(body->checker, params, function.result, function.effects);
}
