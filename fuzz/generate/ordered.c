/* A merge and a search, whose two arms do the same to different operands, or nearly the same. Native
 * code runs such arms as one, and chance alone does not write them. */
#include "fuzz/generate/generator.h"

enum { ORDERED_COST = 300, ALIKE_PERCENT = 75 };

static const char *const ORDERS[] = {"lt", "le", "gt", "ge", "eq"};

/* What an arm does with a key. Two of them panic for some keys. */
static const char *const KEY_STEPS[] = {"%s", "%s", "(app * %s 1152921504606846976)", "(app trace %s)",
                                        "(app / 100 %s)"};

typedef struct {
    const char *tree, *tip, *node; /* the type and its constructors */
    const char *build, *merge, *find;
} Ordered;

/* Gives the same step twice, but now and then two different ones. */
static void choose_steps(Generator *g, const char *names[2], const char *steps[2]) {
    const char *step = RANDOM_ITEM(&g->random, KEY_STEPS);
    for (int i = 0; i < 2; i++) {
        steps[i] = arena_printf(g->arena, g->swarm.panics ? step : "%s", names[i]);
        if (!gen_chance(g, ALIKE_PERCENT)) step = RANDOM_ITEM(&g->random, KEY_STEPS);
    }
}

static void emit_ordered_build(Generator *g, const Ordered *o) {
    emit(g, "(fn %s (type (fn-type (params (con Int) (con Int)) (ret %s))) (params n salt) (body", o->build,
         o->tree);
    emit(g, " (if (app le n 0) %s (app %s (app %% (app * n salt) %u) (str n)", o->tip, o->node,
         gen_between(g, 5, 13));
    emit(g, " (app %s (app - n 1) salt) (app %s (app - n 3) (app + salt 1))))))", o->build, o->build);
}

static void emit_ordered_merge(Generator *g, const Ordered *o) {
    /* Of each arm: its node's Str, and two ways to merge one child and keep the other. */
    static const char *const NAMES[] = {"s", "t"};
    static const char *const CHILDREN[][2] = {{"xs b) l", "l b) xs"}, {"a ys) r", "a r) ys"}};
    const char *keys[2];
    choose_steps(g, (const char *[]){"x", "y"}, keys);
    emit(g, "(fn %s (type (fn-type (params %s %s) (ret %s))) (params a b) (body (match (app Pair a b)",
         o->merge, o->tree, o->tree, o->tree);
    emit(g, " (case (Pair %s _) b) (case (Pair _ %s) a)", o->tip, o->tip);
    emit(g, " (case (Pair (%s x s xs l) (%s y t ys r)) (if (app %s x y)", o->node, o->node,
         RANDOM_ITEM(&g->random, ORDERS));
    bool keeps_name = gen_chance(g, 70);
    for (int arm = 0; arm < 2; arm++) {
        emit(g, " (let k %s (app %s k %s (app %s %s))", keys[arm], o->node, keeps_name ? NAMES[arm] : "\"-\"",
             o->merge, CHILDREN[arm][gen_chance(g, 30)]);
        keeps_name ^= !gen_chance(g, ALIKE_PERCENT);
    }
    emit(g, ")))))");
}

static void emit_ordered_find(Generator *g, const Ordered *o) {
    const char *keys[2];
    choose_steps(g, (const char *[]){"key", "k"}, keys);
    emit(g, "(fn %s (type (fn-type (params %s (con Int)) (ret (con Str)))) (params tree key) (body", o->find,
         o->tree);
    emit(g, " (match tree (case %s (str key)) (case (%s k s left right) (cond", o->tip, o->node);
    emit(g, " (case (app %s key k) (tail-app %s left %s))", RANDOM_ITEM(&g->random, ORDERS), o->find,
         keys[0]);
    const char *order = RANDOM_ITEM(&g->random, ORDERS);
    const char *onward = arena_printf(g->arena, "(tail-app %s right %s)", o->find, keys[1]);
    bool ends_first = gen_chance(g, 50);
    emit(g, " (case (app %s key k) %s) (else %s))))))", order, ends_first ? "s" : onward,
         ends_first ? onward : "s");
}

void emit_ordered_functions(Generator *g) {
    const char *type = gen_global_name(g, "Ordered");
    Ordered o = {arena_printf(g->arena, "(con %s)", type),
                 gen_global_name(g, "Tip"),
                 gen_global_name(g, "Fork"),
                 gen_global_name(g, "grow"),
                 gen_global_name(g, "merge"),
                 gen_global_name(g, "search")};
    emit(g, "(data %s (ctor %s) (ctor %s (con Int) (con Str) %s %s))", type, o.tip, o.node, o.tree, o.tree);
    emit_ordered_build(g, &o);
    emit_ordered_merge(g, &o);
    emit_ordered_find(g, &o);
    GenFn driver = {.name = gen_global_name(g, "ordered"), .roles = "", .cost = ORDERED_COST, .weight = 1};
    driver.type = gen_fn(g->arena, (GenTypes){0}, g->plain[BUILTIN_UNIT], EFFECT_IO);
    emit(g, "(fn %s (type %s) (params) (body (let one (app %s %u 3))", driver.name, driver.type->text,
         o.build, gen_between(g, 3, 6));
    emit(g, " (for key (app range 0 6) (app print (app %s one key)))", o.find);
    emit(g, " (app print (app %s one (app %s %u 5))) %s))", o.merge, o.build, gen_between(g, 3, 6),
         gen_chance(g, 50) ? "(app print one)" : "");
    PUSH(g->arena, g->functions, driver);
}
