/* A group of functions that call each other in tail position, with 1 to 20 words of arguments.
 *
 * They aim at the native calling convention: a call may need more or fewer registers than its caller had, go
 * through a closure, give a result of many words, or panic under a `catch`. The bodies do little else, since
 * a path that needs no stack frame is the kind that LLVM has miscompiled. A group has many members and calls,
 * or inlining would leave none. */
#include "fuzz/generate/generator.h"

enum { MOST_MEMBERS = 10, MOST_ARGUMENTS = 19, MOST_FUEL = 12, DRIVER_COST = 200 };

typedef enum { ARGUMENT_INT, ARGUMENT_FLOAT, ARGUMENT_STR, ARGUMENT_CLOSURE, ARGUMENT_KINDS } ArgumentKind;

/* The three formats take a number: that of a literal, or of the parameter aN. */
static const struct {
    const char *type, *literal, *changed, *as_int;
} KINDS[ARGUMENT_KINDS] = {
    {"(con Int)", "%u", "(app wrap_add a%u fuel)", "a%u"},
    {"(con Float)", "%u.0", "(app + a%u 1.0)", "(app float_to_int a%u)"},
    {"(con Str)", "\"%u\"", "(str a%u fuel)", "(app str_len a%u)"},
    {"(fn-type (params (con Int)) (ret (con Int)))", "(lam (params x) (body (app + x %u)))",
     "(lam (params x) (body (app a%u (app + x fuel))))", "(app a%u 1)"},
};

/* Each value is made of the Int `sum`. */
static const struct {
    const char *type, *value;
} RESULTS[] = {
    {"(con Int)", "sum"},
    {"(con Float)", "(app int_to_float sum)"},
    {"(con Str)", "(str sum)"},
    {"(con Pair (con Float) (con Int))", "(app Pair 0.5 sum)"},
    {"(con Pair (con Pair (con Int) (con Str)) (con Pair (con Float) (con Option (con Int))))",
     "(app Pair (app Pair sum (str sum)) (app Pair (app int_to_float sum) (app Some sum)))"},
};

typedef struct {
    const char *name;
    uint32_t count; /* of parameters after the fuel */
    ArgumentKind kinds[MOST_ARGUMENTS];
} TailMember;

typedef struct {
    TailMember members[MOST_MEMBERS];
    uint32_t count, result;
    bool uses_closures, panics;
} TailGroup;

static uint32_t choose_argument_count(Generator *g) {
    enum { FIRST_PAST_REGISTERS = 7 };
    if (gen_chance(g, 25)) return gen_between(g, FIRST_PAST_REGISTERS, MOST_ARGUMENTS);
    return gen_between(g, 0, gen_chance(g, 90) ? 3 : FIRST_PAST_REGISTERS);
}

/* Half of the groups have only Ints and never panic, so that most of their paths need no stack frame. */
static void choose_group(Generator *g, TailGroup *group) {
    bool is_mixed = gen_chance(g, 50);
    uint32_t weights[ARGUMENT_KINDS] = {[ARGUMENT_INT] = 4};
    for (uint32_t kind = ARGUMENT_FLOAT; is_mixed && kind < ARGUMENT_KINDS; kind++)
        if (gen_chance(g, 50)) weights[kind] = kind == ARGUMENT_FLOAT ? 8 : 1;
    group->count = is_mixed ? gen_between(g, 3, MOST_MEMBERS / 2) : MOST_MEMBERS;
    group->uses_closures = is_mixed && gen_chance(g, 50);
    group->panics = is_mixed && g->swarm.catches;
    group->result = is_mixed ? random_below(&g->random, G_N_ELEMENTS(RESULTS)) : 0;
    EACH (i, *group) {
        TailMember *member = &group->members[i];
        member->name = gen_global_name(g, "hop");
        member->count = choose_argument_count(g);
        EACH (j, *member) member->kinds[j] = random_weighted(&g->random, weights, ARGUMENT_KINDS);
    }
}

/* Mostly one of the caller's parameters, so that the words change places. */
static void emit_tail_arguments(Generator *g, const TailMember *caller, const TailMember *callee) {
    EACH (i, *callee) {
        ArgumentKind kind = callee->kinds[i];
        uint32_t from = gen_between(g, 0, caller->count);
        emit(g, " ");
        if (from == caller->count || caller->kinds[from] != kind)
            emit(g, KINDS[kind].literal, gen_between(g, 0, 9));
        else
            emit(g, gen_chance(g, 20) ? KINDS[kind].changed : "a%u", from);
    }
}

static void emit_tail_call(Generator *g, const TailGroup *group, const TailMember *caller) {
    const TailMember *callee = &group->members[random_below(&g->random, group->count)];
    if (group->uses_closures && gen_chance(g, 25))
        emit(g, " (tail-app (app list_get (list %s %s) (app bit_and fuel 1))", callee->name, callee->name);
    else
        emit(g, " (tail-app %s", callee->name);
    emit(g, " (app wrap_sub fuel 1)");
    emit_tail_arguments(g, caller, callee);
    emit(g, ")");
}

/* The cases that make no call. The result depends on each parameter and on its position. */
static void emit_endings(Generator *g, const TailGroup *group, const TailMember *member) {
    emit(g, " (case (app le fuel 0) (let sum fuel)");
    EACH (i, *member) {
        emit(g, " (let sum (app wrap_add (app wrap_mul sum 3) ");
        emit(g, KINDS[member->kinds[i]].as_int, i);
        emit(g, "))");
    }
    emit(g, " %s)", RESULTS[group->result].value);
    if (group->panics && gen_chance(g, 25))
        emit(g, " (case (app eq fuel 9) (app panic \"%u\"))", member->count);
}

static void emit_tail_member(Generator *g, const TailGroup *group, const TailMember *member) {
    emit(g, "(fn %s (type (fn-type (params (con Int)", member->name);
    EACH (i, *member) emit(g, " %s", KINDS[member->kinds[i]].type);
    emit(g, ") (ret %s))) (params fuel", RESULTS[group->result].type);
    EACH (i, *member) emit(g, " a%u", i);
    emit(g, ") (body (cond");
    emit_endings(g, group, member);
    if (gen_chance(g, 50)) {
        emit(g, " (case (app eq (app bit_and fuel 7) 1)");
        emit_tail_call(g, group, member);
        emit(g, ")");
    }
    emit(g, " (case (app eq (app bit_and fuel %u) 0)", gen_between(g, 1, 3));
    emit_tail_call(g, group, member);
    emit(g, ") (else");
    emit_tail_call(g, group, member);
    emit(g, "))))");
}

void emit_tail_call_group(Generator *g) {
    TailGroup group = {0};
    choose_group(g, &group);
    EACH (i, group) emit_tail_member(g, &group, &group.members[i]);

    GenFn driver = {.name = gen_global_name(g, "hops"), .roles = "", .cost = DRIVER_COST, .weight = 1};
    driver.type = gen_fn(g->arena, (GenTypes){0}, g->plain[BUILTIN_UNIT], EFFECT_IO);
    emit(g, "(fn %s (type %s) (params) (body (for fuel (app range 0 %d)", driver.name, driver.type->text,
         MOST_FUEL);
    EACH (i, group) {
        emit(g, " (app print (%s (app %s fuel", g->swarm.catches ? "catch" : "seq", group.members[i].name);
        emit_tail_arguments(g, &(TailMember){0}, &group.members[i]);
        emit(g, ")))");
    }
    emit(g, ")))");
    PUSH(g->arena, g->functions, driver);
}
