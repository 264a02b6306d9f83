/* Effects that a function declares, and that no call in its body has. */
#include "frontend/check/warnings.h"

#include <string.h>

static bool is_application(const Term *term) {
    return term_is_call(term) || term->kind == TERM_UPDATE;
}

/* Adds to the set each function that is named other than to call it. */
static void find_function_values(Term *term, void *context) {
    GHashTable *named = context;
    if (is_application(term) && term->call.callee->kind == TERM_GLOBAL) {
        EACH (i, term->call.args) find_function_values(term->call.args.items[i], named);
        return;
    }
    if (term->kind == TERM_GLOBAL) g_hash_table_add(named, term->name.decl);
    term_each_child(term, find_function_values, named);
}

typedef struct {
    const Decl *function;
    EffectSet needed;
} EffectNeeds;

/* A `lam`'s effects count where it is called. What a function declares is no reason for it to declare it, so
 * a call of itself needs only the effects of its arguments. */
static void find_needs(Term *term, void *context) {
    EffectNeeds *needs = context;
    if (term->kind == TERM_LAM) return;
    if (is_application(term)) {
        const Term *callee = term->call.callee;
        Effects effects = type_resolve(callee->type)->effects;
        if (callee->kind != TERM_GLOBAL || callee->name.decl != needs->function)
            needs->needed |= effects.known;
        if (effects.rest) needs->needed |= effects.rest->least;
    }
    term_each_child(term, find_needs, needs);
}

static bool holds_effect(EffectSet effects, const Decl *function, Name name) {
    for (; effects; effects &= effects - 1)
        if (strcmp(effect_name(effects, function), name) == 0) return true;
    return false;
}

static void review_function(Review *review, const Decl *function) {
    const TypeExpr *signature = function->written;
    EffectNeeds needs = {.function = function};
    if (signature->effects.count > 0) find_needs(function->body, &needs);
    EACH (i, signature->effects) {
        Ident effect = signature->effects.items[i];
        if (holds_effect(needs.needed, function, effect.name)) continue;
        Diagnostic *warning = diag_warning(review->warnings, ERROR_UNUSED_EFFECT, effect.span,
                                           "`%s` declares the effect `%s`, and does not need it",
                                           function->ident.name, effect.name);
        diag_help(warning, "remove it, so that more functions can call this one");
        suggest_removal(warning, signature->effects.count == 1 ? signature->effects_clause : effect.span);
        /* An importer of a library, which we do not see, may rely on the exact type. */
        if (function->is_private || review->program->main) diag_certain(warning);
    }
}

/* A method's effects are its class's. A function that is used as a value may need its effects to have the
 * same type as another, in a List for instance. */
void review_effects(Review *review, Decls bodies) {
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    EACH (i, bodies) find_function_values(bodies.items[i]->body, values);
    EACH (i, bodies) {
        const Decl *decl = bodies.items[i];
        if (decl->kind == DECL_FN && !decl->owner && !g_hash_table_contains(values, decl))
            review_function(review, decl);
    }
}
