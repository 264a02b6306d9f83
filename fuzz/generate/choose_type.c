/* Choosing types, and spelling them. */
#include "fuzz/generate/generator.h"

/* The weights of a swarm's types are indexed by BuiltinType, where NONE stands for declared data, and by: */
enum { KIND_FUNCTION = BUILTIN_COUNT, KIND_VARIABLE, KIND_COUNT };

static const uint32_t USUAL_WEIGHTS[KIND_COUNT] = {
    [BUILTIN_NONE] = 14, [BUILTIN_INT] = 3,    [BUILTIN_FLOAT] = 2,  [BUILTIN_BOOL] = 1,   [BUILTIN_UNIT] = 1,
    [BUILTIN_CHAR] = 1,  [BUILTIN_STR] = 8,    [BUILTIN_LIST] = 10,  [BUILTIN_MAP] = 4,    [BUILTIN_SET] = 2,
    [BUILTIN_ITER] = 4,  [BUILTIN_REF] = 2,    [BUILTIN_OPTION] = 4, [BUILTIN_RESULT] = 2, [BUILTIN_PAIR] = 3,
    [KIND_FUNCTION] = 5, [KIND_VARIABLE] = 10,
};

void gen_swarm_types(Generator *g) {
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
        g->swarm.types[kind] = gen_swarm_weight(g, USUAL_WEIGHTS[kind]);
    g->swarm.types[BUILTIN_STR] += 4;
    g->swarm.types[BUILTIN_NONE] += 4;
    g->swarm.types[KIND_VARIABLE] += 4;
}

const GenType *gen_apply(Generator *g, BuiltinType builtin, const GenType *first, const GenType *second) {
    return gen_con(g->arena, g->builtins[builtin], first, second);
}

EffectSet gen_effects_for(Generator *g, const GenType *result) {
    static const EffectSet CHOICES[] = {0, 0, 0, EFFECT_IO, EFFECT_MUT, EFFECT_IO | EFFECT_MUT};
    return RANDOM_ITEM(&g->random, CHOICES) | (gen_has(result, TRAIT_PURE) ? 0 : EFFECT_MUT);
}

static const GenType *new_function_type(Generator *g, int depth) {
    GenTypes params = {0};
    for (uint32_t left = gen_between(g, 0, 2); left > 0; left--)
        PUSH(g->arena, params, gen_new_type(g, TRAIT_PURE, depth - 1));
    const GenType *result = gen_new_type(g, 0, depth - 1);
    return gen_fn(g->arena, params, result, gen_effects_for(g, result));
}

static const GenType *new_application(Generator *g, const GenData *data, Traits needs, int depth) {
    if ((data->traits & needs) != needs || (data->arity > 0 && depth <= 0)) return NULL;
    Traits first_needs = needs;
    if (data->builtin == BUILTIN_MAP || data->builtin == BUILTIN_SET) first_needs |= TRAIT_HASH;
    if (data->builtin == BUILTIN_REF) first_needs |= TRAIT_STORABLE;
    /* The arguments of a declared type may end up in a pure function's result. */
    if (data->builtin == BUILTIN_NONE) first_needs = needs |= TRAIT_PURE;
    const GenType *first = data->arity > 0 ? gen_new_type(g, first_needs, depth - 1) : NULL;
    const GenType *second = data->arity > 1 ? gen_new_type(g, needs, depth - 1) : NULL;
    if ((data->arity > 0 && !first) || (data->arity > 1 && !second)) return NULL;
    return gen_con(g->arena, data, first, second);
}

static const GenType *any_of(Generator *g, GenTypes types) {
    return types.count > 0 ? types.items[random_below(&g->random, types.count)] : NULL;
}

static const GenType *try_new_type(Generator *g, Traits needs, int depth) {
    uint32_t kind = random_weighted(&g->random, g->swarm.types, KIND_COUNT);
    if (kind == KIND_VARIABLE) return any_of(g, g->type_vars);
    if (kind == KIND_FUNCTION) return depth > 0 ? new_function_type(g, depth) : NULL;
    if (kind != BUILTIN_NONE) return new_application(g, g->builtins[kind], needs, depth);
    uint32_t first = gen_between(g, 0, g->data.count - 1); /* leans toward the program's own */
    return new_application(g, g->data.items[gen_between(g, first, g->data.count - 1)], needs, depth);
}

/* Int is an instance of every class, the program's too. */
const GenType *gen_new_type(Generator *g, Traits needs, int depth) {
    if (needs & TRAIT_NUM && gen_has(g->plain[BUILTIN_FLOAT], needs) && gen_chance(g, 50))
        return g->plain[BUILTIN_FLOAT];
    for (int attempt = 0; attempt < 8; attempt++) {
        const GenType *type = gen_chance(g, 25) ? any_of(g, g->favourites) : try_new_type(g, needs, depth);
        if (type && type->size <= GEN_MAX_TYPE_SIZE && gen_has(type, needs)) return type;
    }
    return g->plain[BUILTIN_INT];
}

static bool is_usable(const GenVariable *variable, const void *needs) {
    return variable->type->size <= GEN_MAX_TYPE_SIZE && gen_has(variable->type, *(const Traits *)needs);
}

const GenType *gen_choose_type(Generator *g, GenContext context, Traits needs) {
    if (!(context.effects & EFFECT_MUT)) needs |= TRAIT_PURE;
    if (needs & TRAIT_NUM) return gen_new_type(g, needs, 0);
    const GenVariable *variable = gen_chance(g, 50) ? gen_find(g, context, is_usable, &needs) : NULL;
    if (variable) return variable->type;
    const GenType *favourite = gen_chance(g, 60) ? any_of(g, g->favourites) : NULL;
    return favourite && gen_has(favourite, needs) ? favourite : gen_new_type(g, needs, 1);
}

void emit_type(Generator *g, const GenType *type) {
    EACH (i, g->aliases) {
        if (!gen_same(g->aliases.items[i].type, type)) continue;
        emit(g, "(con %s)", g->aliases.items[i].name);
        return;
    }
    emit(g, "%s", type->text);
}

void emit_the(Generator *g, const GenType *type) {
    emit(g, "(the ");
    emit_type(g, type);
    emit(g, " ");
}
