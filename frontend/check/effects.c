/* Effects. Each call, and each position where a function meets a function type, bounds one set of effects by
 * another. Unknown sets start empty and grow only as the bounds force them to, which gives each `lam` the
 * fewest effects that fit. A bound whose larger side is written in a signature cannot give way, so that is
 * where errors show. */
#include "frontend/check/body.h"

/* The bound through which an unknown first got these effects. */
typedef struct EffectCause {
    EffectSet effects;
    const EffectBound *bound;
    struct EffectCause *next;
} EffectCause;

Effects new_effects(CheckedBody *body) {
    return (Effects){.rest = NEW(body->arena, EffectUnknown)};
}

static EffectSet least_of(Effects effects) {
    return effects.known | (effects.rest ? effects.rest->least : 0);
}

static EffectSet excess_of(const EffectBound *bound) {
    return least_of(bound->fewer) & ~least_of(bound->more);
}

static void propagate(CheckedBody *body, const EffectBound *first) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (void *)first);
    while (pending->len > 0) {
        const EffectBound *bound = g_ptr_array_steal_index(pending, pending->len - 1);
        EffectUnknown *unknown = bound->more.rest;
        if (!unknown || !excess_of(bound)) continue;
        EffectCause *cause = NEW(body->arena, EffectCause);
        *cause = (EffectCause){excess_of(bound), bound, unknown->causes};
        unknown->causes = cause;
        unknown->least |= cause->effects;
        for (EffectBound *flow = unknown->flows_out; flow; flow = flow->next_flow)
            g_ptr_array_add(pending, flow);
    }
}

void bound_effects(CheckedBody *body, Effects fewer, Effects more, Span span, const Term *call) {
    if (!(fewer.known & ~more.known) && (!fewer.rest || fewer.rest == more.rest)) return;
    EffectBound *bound = NEW(body->arena, EffectBound);
    *bound = (EffectBound){fewer, more, span, .call = call};
    if (fewer.rest) {
        bound->next_flow = fewer.rest->flows_out;
        fewer.rest->flows_out = bound;
    }
    if (!more.rest) PUSH(body->arena, body->bounds, bound);
    if (more.rest && excess_of(bound)) propagate(body, bound);
}

/* Points at the call, inside some `lam`, that the effect comes from. */
static void note_origin(CheckedBody *body, Diagnostic *error, const EffectBound *bound, EffectSet effect) {
    const EffectBound *origin = bound;
    while (!(origin->fewer.known & effect)) {
        const EffectCause *cause = origin->fewer.rest->causes;
        while (!(cause->effects & effect)) cause = cause->next;
        origin = cause->bound;
    }
    if (origin != bound && origin->call)
        diag_note(error, origin->span, "`%s` comes from %s", effect_name(effect, body->decl),
                  callee_title(body, origin->call));
}

static void suggest_declaring(CheckedBody *body, Diagnostic *error, const char *effect) {
    const TypeExpr *signature = body->decl->written;
    bool has_clause = signature->effects_clause.source != NULL;
    Span around = has_clause ? signature->effects_clause : signature->span;
    diag_help(error,
              has_clause ? "add `%s` to the `(effects ...)` in the type of `%s`"
                         : "add `(effects %s)` after the `(ret ...)` in the type of `%s`",
              effect, body->decl->ident.name);
    diag_edit(error, span_within(around, around.end - 1, around.end - 1),
              arena_printf(body->arena, has_clause ? " %s" : " (effects %s)", effect));
    diag_certain(error);
}

static Diagnostic *report_call(CheckedBody *body, const EffectBound *bound, EffectSet effect) {
    const Decl *decl = body->decl;
    const char *name = effect_name(effect, decl);
    Diagnostic *error = diag_error(body->errors, ERROR_EFFECT, bound->span,
                                   "%s has the effect `%s`, which `%s` does not declare",
                                   callee_title(body, bound->call), name, decl->ident.name);
    if (decl->kind == DECL_CONST)
        diag_help(error, "a `const` is pure; make it a `fn` with `(effects %s)`", name);
    else if (decl->owner)
        diag_help(error, "a method has only the effects that its class gives it");
    else if (effect >= EFFECT_FIRST_VARIABLE && bound->more.known >= EFFECT_FIRST_VARIABLE)
        diag_help(error, "a list of effects has one variable at most: use `%s` for both", name);
    else
        suggest_declaring(body, error, name);
    return error;
}

static Diagnostic *report_function(CheckedBody *body, const EffectBound *bound, EffectSet effect) {
    const char *name = effect_name(effect, body->decl);
    Diagnostic *error = diag_error(body->errors, ERROR_EFFECT, bound->span,
                                   "a function with the effect `%s` meets a function type without it", name);
    diag_help(error,
              "declare `(effects %s)` in that type, or run the effect in a `for`, `for_each` or `fold`; "
              "function types inside other types must match exactly",
              name);
    return error;
}

void report_effects(CheckedBody *body) {
    EffectSet undeclared = 0; /* one signature lacks these, so each is reported once */
    Span last_function = {0};
    for (uint32_t i = 0; i < body->bounds.count; i++) {
        const EffectBound *bound = body->bounds.items[i];
        EffectSet excess = excess_of(bound) & ~(bound->call ? undeclared : 0);
        if (!excess || (!bound->call && last_function.start == bound->span.start)) continue;
        EffectSet effect = excess & -excess;
        bool kept = diagnostics_listening(body->errors);
        Diagnostic *error = (bound->call ? report_call : report_function)(body, bound, effect);
        if (kept) note_origin(body, error, bound, effect);
        if (bound->call) undeclared |= effect;
        if (!bound->call) last_function = bound->span;
    }
}
