/* The generator's output, its variables, and the contexts that terms stand in. */
#include "fuzz/generate/generator.h"

#include <string.h>

void emit(Generator *g, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(g->out, format, args);
    va_end(args);
}

void emit_template(Generator *g, const char *template, HoleFiller *fill, void *context) {
    for (const char *hole = strchr(template, '$'); hole; hole = strchr(template, '$')) {
        emit(g, "%.*s", (int)(hole - template), template);
        fill(g, context, hole[1]);
        template = hole + 2;
    }
    emit(g, "%s", template);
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

GenVariable gen_fresh(Generator *g, const GenType *type, bool may_grow) {
    static const char *const STEMS[BUILTIN_COUNT] = {
        [BUILTIN_INT] = "n",   [BUILTIN_STR] = "s",   [BUILTIN_LIST] = "xs", [BUILTIN_MAP] = "m",
        [BUILTIN_SET] = "set", [BUILTIN_ITER] = "it", [BUILTIN_REF] = "r",
    };
    const char *stem = type->kind == TYPE_FN ? "f" : NULL;
    if (type->kind == TYPE_CON) stem = STEMS[type->data->builtin];
    return (GenVariable){
        .name = gen_name(g, stem ? stem : "x"),
        .type = type,
        .may_grow = (may_grow && !gen_has(type, TRAIT_BOUNDED)) || !gen_has(type, TRAIT_PURE),
    };
}

void gen_declare(Generator *g, GenVariable variable) {
    PUSH(g->arena, g->scope, variable);
}

void emit_use(Generator *g, const GenVariable *variable) {
    g->growing_uses += variable->may_grow;
    g->unbounded_uses += !gen_has(variable->type, TRAIT_BOUNDED);
    emit(g, "%s", variable->name);
}

static bool counts_as_growing(const GenVariable *variable, uint32_t index, GenContext context) {
    return variable->may_grow || (index < context.first_in_walk && !gen_has(variable->type, TRAIT_BOUNDED));
}

static bool is_in_reach(const GenVariable *variable, uint32_t index, GenContext context) {
    if (variable->is_var && index < context.first_own) return false;
    return index >= context.first_growing || !counts_as_growing(variable, index, context);
}

/* Gives a copy, because the scope's slots are reused. */
const GenVariable *gen_find(Generator *g, GenContext context, GenVariableTest *test, const void *wanted) {
    Lottery lottery = {0};
    EACH (i, g->scope) {
        const GenVariable *variable = &g->scope.items[i];
        if (!is_in_reach(variable, i, context) || (test && !test(variable, wanted))) continue;
        uint32_t weight = g->scope.count - i <= 4 ? 3 : 1;
        lottery_offer(&lottery, &g->random, variable,
                      gen_has(variable->type, TRAIT_BOUNDED) ? weight : 3 * weight);
    }
    const GenVariable *winner = lottery.winner;
    if (!winner) return NULL;
    GenVariable *found = arena_copy(g->arena, winner, sizeof(GenVariable));
    uint32_t index = (uint32_t)(winner - g->scope.items);
    found->may_grow = counts_as_growing(winner, index, context);
    found->is_multiple = found->may_grow && !found->is_part && index >= context.first_repeated;
    return found;
}

static bool has_type(const GenVariable *variable, const void *type) {
    return gen_same(variable->type, type);
}

const GenVariable *gen_find_typed(Generator *g, GenContext context, const GenType *type) {
    return gen_find(g, context, has_type, type);
}

GenContext context_of_branch(GenContext context) {
    context.depth--;
    return context;
}

GenContext context_of_operand(GenContext context) {
    context.is_tail = false;
    context.loop = NULL;
    return context_of_branch(context);
}

GenContext context_of_leaf(GenContext context) {
    context = context_of_operand(context);
    context.depth = MIN(context.depth, 0);
    return context;
}

GenContext context_in_loop(const Generator *g, GenContext context) {
    context.first_repeated = MIN(context.first_repeated, g->scope.count);
    context.loop_depth++;
    context.iterations *= GEN_TYPICAL_ITERATIONS;
    context.may_recurse = false;
    return context;
}

GenContext context_in_walk(const Generator *g, GenContext context) {
    context.first_in_walk = g->scope.count;
    return context;
}
