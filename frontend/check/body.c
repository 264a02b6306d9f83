/* Checking a body from its parameters to the questions that wait for its end, and the scope of its locals. */
#include "frontend/check/body.h"

#include <string.h>

Type *give_up(CheckedBody *body) {
    body->tainted = true;
    return body->checker->invalid;
}

Type *resolve_annotation(CheckedBody *body, const TypeExpr *written) {
    return resolve_type(body->checker, body->decl, written);
}

const char *show_type(CheckedBody *body, Type *type) {
    return type_text(body->checker, type, body->decl);
}

static bool is_ignored(const Local *local) {
    return strcmp(local->ident.name, "_") == 0;
}

Local *innermost_local(const CheckedBody *body) {
    return body->scope.count > 0 ? body->scope.items[body->scope.count - 1] : NULL;
}

void bind_local(CheckedBody *body, Local *local, Type *type) {
    local->type = type;
    local->index = body->decl->local_count++;
    local->lam_depth = body->function->lam_depth;
    if (is_ignored(local)) return;
    local->shadowed = g_hash_table_lookup(body->locals, local->ident.name);
    g_hash_table_insert(body->locals, (void *)local->ident.name, local);
    local->outer = innermost_local(body);
    PUSH(body->arena, body->scope, local);
    add_mention(body->checker,
                (Mention){local->ident.span, local->ident.span, type, NULL, body->decl, local});
}

void report_repeated_locals(CheckedBody *body, uint32_t first) {
    for (uint32_t i = first; i < body->scope.count; i++) {
        const Local *local = body->scope.items[i];
        if (!local->shadowed || local->shadowed->index < body->scope.items[first]->index) continue;
        Diagnostic *error = diag_error(body->errors, ERROR_DUPLICATE_NAME, local->ident.span,
                                       "`%s` is bound twice", local->ident.name);
        diag_help(error, "give each its own name, or write `_` for one that is not used");
    }
}

void leave_scope(CheckedBody *body, uint32_t first, Span last) {
    while (body->scope.count > first) {
        Local *local = body->scope.items[--body->scope.count];
        local->scope_end = last.end;
        if (local->shadowed)
            g_hash_table_insert(body->locals, (void *)local->ident.name, local->shadowed);
        else
            g_hash_table_remove(body->locals, local->ident.name);
    }
}

static void bind_params(CheckedBody *body) {
    Decl *decl = body->decl;
    bool typed = decl->type->kind == TYPE_FN;
    if (typed && decl->params.count != decl->type->args.count) {
        diag_help(diag_error(body->errors, ERROR_ARGUMENT_COUNT, decl->params_clause,
                             "`%s` names %u parameter%s, but its type has %u", decl->ident.name,
                             decl->params.count, decl->params.count == 1 ? "" : "s", decl->type->args.count),
                  "its type is `%s`", show_type(body, decl->type));
        typed = false;
    }
    EACH (i, decl->params) {
        if (typed) decl->params.items[i]->passing = decl->written->args.items[i]->passing;
        bind_local(body, decl->params.items[i], typed ? decl->type->args.items[i] : give_up(body));
    }
    report_repeated_locals(body, 0);
}

static EnclosingFunction outermost_function(CheckedBody *body) {
    const Decl *decl = body->decl;
    if (decl->kind == DECL_CONST) return (EnclosingFunction){.result = decl->type};
    if (decl->kind == DECL_TEST)
        return (EnclosingFunction){.result = decl->type, .effects.known = EFFECT_IO | EFFECT_MUT};
    if (decl->type->kind != TYPE_FN)
        return (EnclosingFunction){.result = give_up(body), .effects.known = ~(EffectSet)0};
    return (EnclosingFunction){.result = decl->type->result, .effects = decl->type->effects};
}

/* The vectors keep their room from one body to the next. */
static CheckedBody *begin_body(Checker *checker, Decl *decl) {
    if (!checker->body) {
        checker->body = NEW(checker->arena, CheckedBody);
        *checker->body = (CheckedBody){checker, checker->arena, checker->errors,
                                       .locals = arena_table(checker->arena, NULL, NULL)};
    }
    CheckedBody *body = checker->body;
    body->decl = decl;
    body->tainted = body->too_large = false;
    body->unknowns.count = body->demands.count = body->obligations.count = body->bounds.count = 0;
    return body;
}

static void finish_body(CheckedBody *body) {
    leave_scope(body, 0, body->decl->body->span);
    report_unsettled_demands(body);
    finish_unknowns(body);
    report_effects(body);
    for (uint32_t i = 0; !body->too_large && i < body->obligations.count; i++) {
        const Obligation *obligation = &body->obligations.items[i];
        require_class(body->checker, body->decl, obligation->class, obligation->type, obligation->user);
    }
    body->function = NULL;
}

void check_body(Checker *checker, Decl *decl) {
    resolve_decl(checker, decl);
    if (decl->stage == STAGE_CHECKED || decl->kind == DECL_METHOD || !decl->body) return;
    decl->stage = STAGE_CHECKED;
    bool was_muted = diagnostics_mute(checker->errors, decl->is_damaged);
    uint32_t earlier_errors = checker->errors->list.count;
    CheckedBody *body = begin_body(checker, decl);
    EnclosingFunction function = outermost_function(body);
    body->function = &function;
    if (decl->kind == DECL_FN) bind_params(body);
    const char *why = decl->kind == DECL_TEST
                          ? "a test gives Unit; check a condition with `assert`"
                          : "this is the declaration's result, whose type its signature gives";
    check_term(body, decl->body, (Expectation){function.result, .is_tail = true, .why = why});
    body->tainted |= checker->errors->list.count > earlier_errors;
    finish_body(body);
    checker->errors->muted = was_muted;
}
