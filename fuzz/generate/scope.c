/* The generator's output, its variables, and the places that terms stand in. */
#include "fuzz/generate/generator.h"

void emit(Generator *g, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(g->out, format, args);
    va_end(args);
}

bool gen_chance(Generator *g, uint32_t percent) {
    return random_chance(&g->random, percent);
}

uint32_t gen_between(Generator *g, uint32_t low, uint32_t high) {
    return random_between(&g->random, low, high);
}

uint32_t gen_swarm_weight(Generator *g, uint32_t usual) {
    static const uint32_t FACTORS[] = {0, 0, 1, 1, 1, 4};
    return usual * RANDOM_ITEM(&g->random, FACTORS);
}

const char *gen_name(Generator *g, const char *stem) {
    return arena_printf(g->arena, "%s%u", stem, ++g->names);
}

const char *gen_global_name(Generator *g, const char *stem) {
    return arena_printf(g->arena, "%s%s", g->qualifier, gen_name(g, stem));
}

Variable gen_fresh(Generator *g, const GenType *type, bool may_grow) {
    static const char *const STEMS[BUILTIN_COUNT] = {
        [BUILTIN_INT] = "n",   [BUILTIN_STR] = "s",   [BUILTIN_LIST] = "xs", [BUILTIN_MAP] = "m",
        [BUILTIN_SET] = "set", [BUILTIN_ITER] = "it", [BUILTIN_REF] = "r",
    };
    const char *stem = type->kind == TYPE_FN ? "f" : NULL;
    if (type->kind == TYPE_CON) stem = STEMS[type->data->builtin];
    return (Variable){
        .name = gen_name(g, stem ? stem : "x"),
        .type = type,
        .may_grow = (may_grow && !gen_has(type, TRAIT_BOUNDED)) || !gen_has(type, TRAIT_PURE),
    };
}

void gen_declare(Generator *g, Variable variable) {
    PUSH(g->arena, g->scope, variable);
}

void emit_use(Generator *g, const Variable *variable) {
    g->growing_uses += variable->may_grow;
    g->unbounded_uses += !gen_has(variable->type, TRAIT_BOUNDED);
    emit(g, "%s", variable->name);
}

static bool counts_as_growing(const Variable *variable, uint32_t index, Place place) {
    return variable->may_grow || (index < place.first_in_walk && !gen_has(variable->type, TRAIT_BOUNDED));
}

static bool is_in_reach(const Variable *variable, uint32_t index, Place place) {
    if (variable->is_var && index < place.first_own) return false;
    return index >= place.first_growing || !counts_as_growing(variable, index, place);
}

/* Gives a copy, because the scope's slots are reused. */
const Variable *gen_find(Generator *g, Place place, VariableTest *test, const void *wanted) {
    Lottery lottery = {0};
    EACH (i, g->scope) {
        const Variable *variable = &g->scope.items[i];
        if (!is_in_reach(variable, i, place) || (test && !test(variable, wanted))) continue;
        uint32_t weight = g->scope.count - i <= 4 ? 3 : 1;
        lottery_offer(&lottery, &g->random, variable,
                      gen_has(variable->type, TRAIT_BOUNDED) ? weight : 3 * weight);
    }
    const Variable *winner = lottery.winner;
    if (!winner) return NULL;
    Variable *found = arena_copy(g->arena, winner, sizeof(Variable));
    uint32_t index = (uint32_t)(winner - g->scope.items);
    found->may_grow = counts_as_growing(winner, index, place);
    found->is_multiple = found->may_grow && !found->is_part && index >= place.first_repeated;
    return found;
}

static bool has_type(const Variable *variable, const void *type) {
    return gen_same(variable->type, type);
}

const Variable *gen_find_typed(Generator *g, Place place, const GenType *type) {
    return gen_find(g, place, has_type, type);
}

Place place_of_branch(Place place) {
    place.depth--;
    return place;
}

Place place_of_operand(Place place) {
    place.is_tail = false;
    place.loop = NULL;
    return place_of_branch(place);
}

Place place_of_leaf(Place place) {
    place = place_of_operand(place);
    place.depth = MIN(place.depth, 0);
    return place;
}

Place place_in_loop(const Generator *g, Place place) {
    place.first_repeated = MIN(place.first_repeated, g->scope.count);
    place.loop_depth++;
    place.turns *= GEN_TYPICAL_TURNS;
    place.may_recurse = false;
    return place;
}

Place place_in_walk(const Generator *g, Place place) {
    place.first_in_walk = g->scope.count;
    return place;
}
