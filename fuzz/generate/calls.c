/* Calls: choosing a function, its type arguments, and arguments that suit it. */
#include "fuzz/generate/generator.h"

#include <string.h>

enum { MAX_CALL_COST = 20000, MAX_RECURSIVE_CALLS = 3 };

/* What is asked of a call. Either part may be NULL. */
typedef struct {
    const GenType *result;
    const GenVariable *subject; /* one of the arguments */
} Request;

typedef struct {
    const GenFn *function;
    GenBindings bindings;
    uint32_t subject_index;
} Candidate;

static Role role_of(const GenFn *function, uint32_t index) {
    return index < strlen(function->roles) ? (Role)function->roles[index] : ROLE_ANY;
}

static bool meets_needs(const GenFn *function, const GenBindings *bindings, Traits also) {
    for (uint32_t i = 0; i < GEN_MAX_VARS; i++) {
        const GenType *type = bindings->types[i];
        if (type && (type->size > GEN_MAX_TYPE_SIZE || !gen_has(type, function->needs[i] | also)))
            return false;
    }
    return true;
}

/* Makes the parameter take a value of the type, if it can. */
static bool bind_param(Candidate *candidate, uint32_t index, const GenType *type, Traits also) {
    GenBindings bindings = candidate->bindings;
    if (role_of(candidate->function, index) != ROLE_ANY) return false;
    if (!gen_match(candidate->function->type->args.items[index], type, &bindings)) return false;
    if (!meets_needs(candidate->function, &bindings, also)) return false;
    candidate->bindings = bindings;
    return true;
}

static Traits needs_at(GenContext context) {
    return context.effects & EFFECT_MUT ? 0 : TRAIT_PURE;
}

static bool is_affordable(GenContext context, const GenFn *function) {
    return (uint64_t)function->cost * context.iterations <= MAX_CALL_COST;
}

static bool fits(Generator *g, GenContext context, Request request, Candidate *candidate) {
    const GenFn *function = candidate->function;
    const GenType *type = function->type;
    if (function->is_const || !is_affordable(context, function)) return false;
    if (type->effects & EFFECT_FIRST_VARIABLE && gen_chance(g, 70))
        candidate->bindings.effects = context.effects;
    if (gen_substitute_effects(type->effects, &candidate->bindings) & ~context.effects) return false;
    if (request.result && !gen_match(type->result, request.result, &candidate->bindings)) return false;
    if (!meets_needs(function, &candidate->bindings, needs_at(context))) return false;
    if (!request.subject) return true;
    EACH (i, type->args) {
        candidate->subject_index = i;
        if (bind_param(candidate, i, request.subject->type, needs_at(context))) return true;
    }
    return false;
}

/* A function that fits every request would crowd out the others. */
static uint32_t weight_of(const Candidate *candidate, Request request) {
    const GenType *type = candidate->function->type;
    const GenType *asked = request.subject ? type->args.items[candidate->subject_index] : type->result;
    return candidate->function->weight * (asked->kind == TYPE_VAR ? 1 : 6);
}

typedef bool FunctionTest(const GenFn *function);

static const Candidate *choose(Generator *g, GenContext context, Request request, FunctionTest *test) {
    Lottery lottery = {0};
    Candidate *best = NEW(g->arena, Candidate);
    EACH (i, g->functions) {
        Candidate candidate = {.function = &g->functions.items[i]};
        if (!candidate.function->weight || (test && !test(candidate.function))) continue;
        if (!fits(g, context, request, &candidate)) continue;
        lottery_offer(&lottery, &g->random, candidate.function, weight_of(&candidate, request));
        if (lottery.winner == candidate.function) *best = candidate;
    }
    return lottery.winner ? best : NULL;
}

/* Binds the remaining type variables, where possible so that variables in scope can be the arguments. */
static const GenType *instantiate(Generator *g, GenContext context, Candidate candidate) {
    const GenFn *function = candidate.function;
    for (uint32_t attempt = 0; attempt < 3 * function->type->args.count && function->type->mentioned;
         attempt++) {
        const GenVariable *variable = gen_find(g, context, NULL, NULL);
        if (variable && !(function->needs[0] & TRAIT_NUM))
            bind_param(&candidate, attempt / 3, variable->type, needs_at(context));
    }
    for (uint32_t i = 0; i < GEN_MAX_VARS; i++)
        if (function->type->mentioned & (1U << i) && !candidate.bindings.types[i])
            candidate.bindings.types[i] = gen_choose_type(g, context, function->needs[i] | TRAIT_PURE);
    return gen_substitute(g->arena, function->type, &candidate.bindings);
}

static void emit_small_int(Generator *g, GenContext context, uint32_t low, uint32_t high) {
    if (g->swarm.panics && gen_chance(g, 4)) {
        emit(g, "%d", (int)low - 1);
    } else if (gen_chance(g, 25)) {
        emit(g, "(app bit_and ");
        emit_term(g, context, g->plain[BUILTIN_INT]);
        emit(g, " %d)", high > 1 ? 3 : 1);
    } else {
        emit(g, "%u", gen_between(g, low, high));
    }
}

static void emit_argument(Generator *g, GenContext context, const GenType *type, Role role) {
    static const char *const PATTERNS[] = {"a", ",", " ", "ab", "e", "1"};
    static const char *const NUMERALS[] = {"12", "-7", "+0", "2.5", "1e3", "99999999999999999999", "1x"};
    if (role == ROLE_POSITIVE && g->swarm.panics && gen_chance(g, 25)) role = ROLE_ANY;
    if (role == ROLE_COPIED && type->kind == TYPE_FN && gen_has(type->result, TRAIT_BOUNDED)) role = ROLE_ANY;
    if (role == ROLE_NUMERAL && gen_chance(g, 25)) role = ROLE_ANY;
    switch (role) {
    case ROLE_INDEX: emit_small_int(g, context, 0, gen_chance(g, 50)); break;
    case ROLE_COUNT: emit_small_int(g, context, 0, 4); break;
    case ROLE_FUEL: emit(g, "%u", gen_between(g, 1, 3)); break;
    case ROLE_PATTERN: emit(g, "\"%s\"", RANDOM_ITEM(&g->random, PATTERNS)); break;
    case ROLE_NUMERAL: emit(g, "\"%s\"", RANDOM_ITEM(&g->random, NUMERALS)); break;
    case ROLE_STORED: emit_limited(g, context, type); break;
    case ROLE_REPEATED: emit_lam(g, context, type, true); break;
    case ROLE_FOLDED: emit_lam(g, context_in_walk(g, context), type, true); break;
    case ROLE_COPIED: emit_limited(g, context_in_walk(g, context), type); break;
    case ROLE_POSITIVE:
        if (gen_is(type, BUILTIN_INT)) {
            emit(g, "%u", gen_between(g, 1, 63));
            break;
        }
        __attribute__((fallthrough));
    case ROLE_ANY: emit_term(g, context, type);
    }
}

void emit_operands(Generator *g, GenContext context, GenTypes types) {
    EACH (i, types) {
        emit(g, " ");
        emit_term(g, context_of_operand(context), types.items[i]);
    }
}

static const char *call_word(Generator *g, GenContext context, uint32_t tail_percent) {
    return context.is_tail && gen_chance(g, tail_percent) ? "tail-app" : "app";
}

static bool is_operation(const GenFn *function) {
    return g_str_has_prefix(function->name, "io/");
}

static const GenType *emit_call(Generator *g, GenContext context, const Candidate *candidate,
                                Request request) {
    if (!candidate) return NULL;
    GenFn function = *candidate->function;
    const GenType *type = instantiate(g, context, *candidate);
    g->cost += function.cost * context.iterations;

    uint32_t determined = 0;
    EACH (i, type->args) determined |= function.type->args.items[i]->mentioned;
    bool is_ambiguous = determined != function.type->mentioned;
    if (is_ambiguous) emit_the(g, type->result);
    const char *word = is_operation(&function) ? "do" : call_word(g, context, function.cost > 1 ? 60 : 10);
    emit(g, "(%s %s", word, function.name);
    EACH (i, type->args) {
        emit(g, " ");
        if (request.subject && i == candidate->subject_index)
            emit_use(g, request.subject);
        else
            emit_argument(g, context_of_operand(context), type->args.items[i], role_of(&function, i));
    }
    emit(g, is_ambiguous ? "))" : ")");
    return type->result;
}

static const GenType *emit_requested(Generator *g, GenContext context, Request request, FunctionTest *test) {
    return emit_call(g, context, choose(g, context, request, test), request);
}

static bool is_declared(const GenFn *function) {
    return function->cost > 1;
}

static bool is_from_library(const GenFn *function) {
    return !is_declared(function);
}

static bool is_update(const GenFn *function) {
    return function->is_update;
}

bool emit_library_call(Generator *g, GenContext context, const GenType *type) {
    return emit_requested(g, context, (Request){.result = type}, is_from_library);
}

bool emit_declared_call(Generator *g, GenContext context, const GenType *type) {
    EACH (i, g->functions) {
        const GenFn *constant = &g->functions.items[i];
        if (!constant->is_const || !constant->weight || !gen_same(constant->type, type) || gen_chance(g, 50))
            continue;
        emit(g, "%s", constant->name);
        return true;
    }
    return emit_requested(g, context, (Request){.result = type}, is_declared);
}

const GenType *emit_call_on(Generator *g, GenContext context, GenVariable subject) {
    return emit_requested(g, context, (Request){.subject = &subject}, NULL);
}

bool emit_update_call(Generator *g, GenContext context, GenVariable subject) {
    return emit_requested(g, context, (Request){subject.type, &subject}, is_update);
}

const GenType *emit_call_of(Generator *g, GenContext context, const GenFn *function) {
    if (function->is_const) {
        emit(g, "%s", function->name);
        return function->type;
    }
    Candidate candidate = {.function = function};
    return fits(g, context, (Request){0}, &candidate) ? emit_call(g, context, &candidate, (Request){0})
                                                      : NULL;
}

static bool is_callable(const GenVariable *variable, const void *wanted) {
    const GenType *type = variable->type, *call = wanted;
    return type->kind == TYPE_FN && gen_same(type->result, call->result) && !(type->effects & ~call->effects);
}

bool emit_closure_call(Generator *g, GenContext context, const GenType *type) {
    const GenType *callee = gen_fn(g->arena, (GenTypes){0}, type, context.effects);
    const GenVariable *variable = gen_find(g, context, is_callable, callee);
    if (!variable && (type->size > GEN_MAX_TYPE_SIZE || gen_chance(g, 70))) return false;
    if (variable) {
        callee = variable->type;
    } else {
        GenTypes params = {0};
        PUSH(g->arena, params, gen_choose_type(g, context, 0));
        callee = gen_fn(g->arena, params, type,
                        gen_has(type, TRAIT_PURE) && gen_chance(g, 50) ? 0 : context.effects);
    }
    emit(g, "(%s ", call_word(g, context, 60));
    if (variable)
        emit_use(g, variable);
    else
        emit_term(g, context_of_operand(context), callee);
    emit_operands(g, context, callee->args);
    emit(g, ")");
    return true;
}

/* The functions of a group share their type variables, their result and their effects. */
bool emit_recursive_call(Generator *g, GenContext context, const GenType *type) {
    if (!context.may_recurse || g->recursive_calls == MAX_RECURSIVE_CALLS) return false;
    GenFn callee = g->group.items[random_below(&g->random, g->group.count)];
    if (!gen_same(callee.type->result, type)) return false;
    g->recursive_calls++;
    g->growing_uses++;
    emit(g, "(%s %s (app - %s 1)", call_word(g, context, 80), callee.name, g->fuel);
    for (uint32_t i = 1; i < callee.type->args.count; i++) {
        const GenType *param = callee.type->args.items[i];
        emit(g, " ");
        const GenVariable *old = gen_find_typed(g, context, param);
        emit_fed_back(g, context_of_operand(context), param, old && !old->is_multiple ? old : NULL);
    }
    emit(g, ")");
    return true;
}

/* A function with fewer effects than the type will do. One that needs suitable arguments will not. */
static bool can_stand_for(const GenFn *function, const GenType *type, Arena *arena) {
    if (function->is_const || *function->roles || is_operation(function)) return false;
    if (function->type->args.count != type->args.count || function->type->effects & ~type->effects)
        return false;
    if (function->type->effects & EFFECT_FIRST_VARIABLE) return false;
    GenBindings bindings = {0};
    return gen_match(function->type, gen_fn(arena, type->args, type->result, function->type->effects),
                     &bindings) &&
           meets_needs(function, &bindings, 0);
}

static const char *ctor_standing_for(Generator *g, const GenType *type) {
    if (type->result->kind != TYPE_CON || type->args.count == 0) return NULL;
    EACH (i, type->result->data->ctors) {
        const GenCtor *ctor = &type->result->data->ctors.items[i];
        GenTypes fields = gen_fields(g->arena, type->result, ctor);
        if (gen_same(type, gen_fn(g->arena, fields, type->result, type->effects))) return ctor->name;
    }
    return NULL;
}

bool emit_function_name(Generator *g, GenContext context, const GenType *type) {
    Lottery lottery = {0};
    const char *ctor = ctor_standing_for(g, type);
    if (ctor) lottery_offer(&lottery, &g->random, ctor, 8);
    EACH (i, g->functions) {
        const GenFn *function = &g->functions.items[i];
        if (function->weight && is_affordable(context_in_loop(g, context), function) &&
            can_stand_for(function, type, g->arena))
            lottery_offer(&lottery, &g->random, function->name, function->weight);
    }
    if (!lottery.winner) return false;
    emit_the(g, type);
    emit(g, "%s)", (const char *)lottery.winner);
    return true;
}
