/* Unification. Types share parts, so a small program can describe an enormous one: every walk here stops
 * after LIMIT_TYPE_SIZE steps, and a type that holds no unknown remembers its size. */
#include "base/limits.h"
#include "frontend/check/body.h"

Type *new_unknown(CheckedBody *body) {
    Type *unknown = NEW(body->arena, Type);
    unknown->kind = TYPE_UNKNOWN;
    PUSH(body->arena, body->unknowns, unknown);
    return unknown;
}

Types new_unknowns(CheckedBody *body, uint32_t count) {
    Types unknowns = new_types(body->checker, count);
    EACH (i, unknowns) unknowns.items[i] = new_unknown(body);
    return unknowns;
}

typedef struct {
    const Type *sought;
    bool found;
    uint32_t size, unknowns;
} TypeSurvey;

/* Before an unknown is bound to a type, we make sure that it does not occur in that type. It can occur behind
 * another unknown only if `is_linked_to` is set. Most are not, so we need not look behind the others, which
 * would walk a growing type again for each new layer. The size of such a type is checked at the end of the
 * body. */
static bool can_skip(const TypeSurvey *state, Type *type) {
    return state->sought && !state->sought->is_linked_to && type->kind == TYPE_UNKNOWN && type->link &&
           type_resolve(type)->size == 0;
}

static void survey(TypeSurvey *state, Type *type) {
    if (can_skip(state, type)) {
        state->size++;
        state->unknowns++;
        return;
    }
    type = type_resolve(type);
    if (type->kind == TYPE_UNKNOWN) type->is_linked_to = true;
    uint32_t size_before = state->size, unknowns_before = state->unknowns;
    state->size += MAX(type->size, 1);
    state->unknowns += type->kind == TYPE_UNKNOWN;
    state->found |= type == state->sought;
    if (type->size) return;
    for (uint32_t i = 0; i < type->args.count && state->size <= LIMIT_TYPE_SIZE; i++)
        survey(state, type->args.items[i]);
    if (type->kind == TYPE_FN && state->size <= LIMIT_TYPE_SIZE) survey(state, type->result);
    if (state->unknowns == unknowns_before && state->size <= LIMIT_TYPE_SIZE)
        type->size = state->size - size_before;
}

static Type *refuse_size(CheckedBody *body, Span span) {
    if (!body->too_large) report_type_too_large(body->checker, span);
    body->too_large = true;
    return give_up(body);
}

static bool bind_unknown(CheckedBody *body, Type *unknown, Type *type, Span span) {
    TypeSurvey state = {.sought = unknown};
    if (!body->too_large) survey(&state, type);
    if (state.found) return false;
    for (Demand *demand = unknown->waiting; demand; demand = demand->next)
        PUSH(body->arena, body->ready, demand);
    unknown->link = body->too_large || state.size > LIMIT_TYPE_SIZE ? refuse_size(body, span) : type;
    return true;
}

typedef struct {
    CheckedBody *body;
    Span span;
    uint32_t steps;
} Unifier;

static bool unify_types(Unifier *unifier, Type *left, Type *right);

static bool unify_parts(Unifier *unifier, const Type *left, const Type *right) {
    if (left->args.count != right->args.count) return false;
    EACH (i, left->args)
        if (!unify_types(unifier, left->args.items[i], right->args.items[i])) return false;
    return left->kind != TYPE_FN || unify_types(unifier, left->result, right->result);
}

static bool unify_types(Unifier *unifier, Type *left, Type *right) {
    CheckedBody *body = unifier->body;
    left = type_resolve(left);
    right = type_resolve(right);
    bool invalid = left->kind == TYPE_INVALID || right->kind == TYPE_INVALID;
    body->tainted |= invalid;
    if (left == right) return true;
    if (right->kind == TYPE_UNKNOWN) return bind_unknown(body, right, left, unifier->span);
    if (left->kind == TYPE_UNKNOWN) return bind_unknown(body, left, right, unifier->span);
    if (++unifier->steps > LIMIT_TYPE_SIZE) refuse_size(body, unifier->span);
    if (invalid || body->too_large) return true;
    if (left->kind != right->kind) return false;
    if (left->kind == TYPE_VAR) return left->index == right->index;
    if (left->kind == TYPE_CON) return left->decl == right->decl && unify_parts(unifier, left, right);
    if (!unify_parts(unifier, left, right)) return false;
    bound_effects(body, left->effects, right->effects, unifier->span, NULL);
    bound_effects(body, right->effects, left->effects, unifier->span, NULL);
    return true;
}

bool unify(CheckedBody *body, Type *left, Type *right, Span span) {
    return unify_types(&(Unifier){body, .span = span}, left, right);
}

/* Makes the unknown a function like this one, but with effects of its own. */
static bool bind_to_similar(CheckedBody *body, Type *unknown, const Type *function, Span span) {
    return bind_unknown(
        body, unknown, new_fn_type(body->checker, function->args, function->result, new_effects(body)), span);
}

bool fits(CheckedBody *body, Type *found, Type *expected, Span span) {
    found = type_resolve(found);
    expected = type_resolve(expected);
    if (found->kind == TYPE_FN && expected->kind == TYPE_UNKNOWN &&
        !bind_to_similar(body, expected, found, span))
        return false;
    if (found->kind == TYPE_UNKNOWN && expected->kind == TYPE_FN &&
        !bind_to_similar(body, found, expected, span))
        return false;
    found = type_resolve(found);
    expected = type_resolve(expected);
    if (found->kind != TYPE_FN || expected->kind != TYPE_FN) return unify(body, found, expected, span);
    if (!unify_parts(&(Unifier){body, .span = span}, found, expected)) return false;
    bound_effects(body, found->effects, expected->effects, span, NULL);
    return true;
}

/* A type may have grown since it was bound, through the unknowns in it. */
void finish_unknowns(CheckedBody *body) {
    Type *fallback = body->tainted ? body->checker->invalid : scalar_type(body->checker, BUILTIN_UNIT);
    EACH (i, body->unknowns)
        if (!body->unknowns.items[i]->link) body->unknowns.items[i]->link = fallback;
    for (uint32_t i = 0; i < body->unknowns.count && !body->too_large; i++) {
        TypeSurvey state = {0};
        survey(&state, body->unknowns.items[i]);
        if (state.size > LIMIT_TYPE_SIZE) refuse_size(body, body->decl->ident.span);
    }
}
