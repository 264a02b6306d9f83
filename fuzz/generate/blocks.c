/* Blocks and their statements. A term is made for a type; most statements start from a variable instead, so
 * that what has been computed gets used, shared, updated and printed. */
#include "fuzz/generate/generator.h"
#include "fuzz/self_check.h"

enum { OBSERVATION_DEPTH = 3 };

/* Like a TermForm, for a term of type Unit or a `let`, whose names stay in scope. */
typedef bool StatementForm(Generator *g, Place place);

typedef const GenType *ValueForm(Generator *g, Place place);

/* The pattern comes first in the text, but depends on the type that the value turns out to have. */
static bool emit_let_of(Generator *g, Place place, ValueForm *emit_value) {
    uint32_t uses = g->growing_uses;
    size_t start = g->out->len;
    const GenType *type = emit_value(g, place);
    if (!type) return false;
    g_autofree char *value = g_strdup(g->out->str + start);
    g_string_truncate(g->out, start);
    emit(g, "(let ");
    emit_binding_pattern(g, type, g->growing_uses != uses);
    emit(g, " %s)", value);
    return true;
}

static const GenType *emit_any_value(Generator *g, Place place) {
    const GenType *type = gen_choose_type(g, place, 0);
    emit_term(g, place, type);
    return type;
}

static const GenType *emit_derived_value(Generator *g, Place place) {
    const Variable *subject = gen_find(g, place, NULL, NULL);
    return subject ? emit_call_on(g, place, *subject) : NULL;
}

static const GenType *emit_any_call(Generator *g, Place place) {
    const GenFn *function = &g->functions.items[random_below(&g->random, g->functions.count)];
    return function->weight ? emit_call_of(g, place, function) : NULL;
}

static bool is_checkable(const Variable *variable, const void *unused) {
    (void)unused;
    return gen_has(variable->type, TRAIT_MEASURABLE) && !gen_has(variable->type, TRAIT_BOUNDED);
}

void emit_checked_update(Generator *g, Place place, Variable subject) {
    GenTypes params = {0};
    PUSH(g->arena, params, subject.type);
    emit(g, "(app " SELF_CHECK_NAME " ");
    emit_use(g, &subject);
    emit(g, " ");
    emit_lam(g, place, gen_fn(g->arena, params, subject.type, 0), true);
    emit(g, ")");
}

static const GenType *emit_checked_value(Generator *g, Place place) {
    const Variable *subject = place.effects & EFFECT_IO ? gen_find(g, place, is_checkable, NULL) : NULL;
    if (!subject) return NULL;
    emit_checked_update(g, place, *subject);
    return subject->type;
}

static bool emit_let_checked(Generator *g, Place place) {
    return emit_let_of(g, place, emit_checked_value);
}

static bool emit_let_value(Generator *g, Place place) {
    return emit_let_of(g, place, emit_any_value);
}

static bool emit_let_derived(Generator *g, Place place) {
    return emit_let_of(g, place, emit_derived_value);
}

static bool emit_let_call(Generator *g, Place place) {
    return emit_let_of(g, place, emit_any_call);
}

/* A term whose value is unused must still panic. */
static bool emit_discard(Generator *g, Place place) {
    if (!g->swarm.panics) return false;
    emit(g, "(let _ ");
    if (gen_chance(g, 60) || !emit_derived_value(g, place))
        emit_arithmetic(g, place_of_leaf(place), g->plain[BUILTIN_INT]);
    emit(g, ")");
    return true;
}

static bool is_rebindable(const Variable *variable, const void *is_var) {
    return variable->is_var == *(const bool *)is_var && !variable->is_counter;
}

/* The new variable has the name and the type of the old, so the scope need not change. */
static bool emit_shadowing(Generator *g, Place place) {
    const Variable *old = gen_find(g, place, is_rebindable, &(bool){false});
    if (!old) return false;
    emit(g, "(let %s ", old->name);
    place.first_growing = old->may_grow ? place.first_growing : g->scope.count;
    emit_fed_back(g, place, old->type, old);
    emit(g, ")");
    return true;
}

static bool emit_assign(Generator *g, Place place) {
    const Variable *target = gen_find(g, place, is_rebindable, &(bool){true});
    if (!target) return false;
    emit(g, "(assign %s ", target->name);
    if (place.loop_depth > 0 || gen_chance(g, 50))
        emit_fed_back(g, place, target->type, target);
    else
        emit_term(g, place, target->type);
    emit(g, ")");
    return true;
}

void emit_print(Generator *g, Place place, Variable variable) {
    bool has_io = place.effects & EFFECT_IO;
    place.depth = OBSERVATION_DEPTH;
    emit(g, has_io ? "(app print " : "(let _ (app trace ");
    emit_observation(g, place, variable);
    emit(g, has_io ? ")" : "))");
}

static bool emit_print_any(Generator *g, Place place) {
    const Variable *variable = gen_find(g, place, NULL, NULL);
    if (!variable || (!(place.effects & EFFECT_IO) && gen_chance(g, 60))) return false;
    emit_print(g, place, *variable);
    return true;
}

static void emit_inner_statements(Generator *g, Place place) {
    uint32_t outer = g->scope.count;
    emit_statements(g, place_of_branch(place), gen_between(g, 1, 2));
    g->scope.count = outer;
}

static bool emit_when(Generator *g, Place place) {
    emit(g, "(if ");
    emit_condition(g, place);
    emit(g, " (seq");
    emit_inner_statements(g, place);
    emit(g, "))");
    return true;
}

static bool emit_early_exit(Generator *g, Place place) {
    return emit_guarded_jump(g, place, NULL);
}

static bool emit_attempt(Generator *g, Place place) {
    if (!g->swarm.catches) return false;
    emit(g, place.effects & EFFECT_IO ? "(app print (catch" : "(let _ (catch");
    emit_inner_statements(g, place);
    emit(g, "))");
    return true;
}

static bool emit_unit_term(Generator *g, Place place) {
    return gen_chance(g, 50) ? emit_match(g, place, g->plain[BUILTIN_UNIT])
                             : emit_library_call(g, place, g->plain[BUILTIN_UNIT]);
}

/* Enough live values around a few statements that an early exit among those shares its releases. */
static bool emit_crowd(Generator *g, Place place) {
    enum { CROWD = 26 };
    if (!gen_chance(g, 20)) return false;
    const char *stem = gen_name(g, "many");
    uint32_t outer = g->scope.count;
    emit(g, "(seq");
    for (int i = 0; i < CROWD; i++) emit(g, " (let %s_%d (str %d))", stem, i, i);
    gen_declare(g, (Variable){.name = arena_printf(g->arena, "%s_0", stem), .type = g->plain[BUILTIN_STR]});
    for (int i = 0; i < 2; i++) {
        emit(g, " ");
        emit_early_exit(g, place);
        emit_statements(g, place_of_branch(place), 1);
    }
    emit(g, " (let _ (app trace (str");
    for (int i = 0; i < CROWD; i++) emit(g, " %s_%d", stem, i);
    emit(g, "))))");
    g->scope.count = outer;
    return true;
}

Variable emit_var(Generator *g, Place place, const GenType *type) {
    Variable variable = gen_fresh(g, type, true);
    variable.is_var = true;
    emit(g, " (var %s ", variable.name);
    emit_type(g, type);
    emit(g, " ");
    emit_term(g, place, type);
    emit(g, ")");
    gen_declare(g, variable);
    return variable;
}

void emit_vars(Generator *g, Place place) {
    for (uint32_t left = gen_between(g, 1, 2); left > 0; left--)
        emit_var(g, place_of_operand(place), gen_choose_type(g, place, 0));
}

static const struct {
    StatementForm *emit;
    uint32_t weight;
    bool nests, is_essential;
} FORMS[] = {
    {emit_let_value, 10, false, true},   {emit_let_derived, 14, false, true},
    {emit_let_call, 8, false, true},     {emit_print_any, 12, false, true},
    {emit_assign, 30, false, true},      {emit_shadowing, 3, false, false},
    {emit_early_exit, 6, false, false},  {emit_when, 5, true, false},
    {emit_attempt, 5, true, false},      {emit_unit_term, 6, true, false},
    {emit_let_checked, 8, false, false}, {emit_discard, 6, false, false},
    {emit_kernel, 7, true, false},       {emit_for, 9, true, false},
    {emit_while, 5, true, false},        {emit_crowd, 3, true, false},
};

void gen_swarm_statements(Generator *g) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
        g->swarm.statements[i] =
            FORMS[i].is_essential ? FORMS[i].weight : gen_swarm_weight(g, FORMS[i].weight);
}

static void emit_statement(Generator *g, Place place) {
    g->cost += place.turns;
    g->budget--;
    for (;;) { /* emit_let_value always fits */
        uint32_t index = random_weighted(&g->random, g->swarm.statements, G_N_ELEMENTS(FORMS));
        if (FORMS[index].nests && (place.depth <= 0 || g->budget <= 0)) continue;
        if (FORMS[index].emit(g, place)) return;
    }
}

void emit_statements(Generator *g, Place place, uint32_t count) {
    place.is_tail = false;
    place.loop = NULL;
    for (; count > 0; count--) {
        emit(g, " ");
        emit_statement(g, place);
    }
}

void emit_block(Generator *g, Place place, const GenType *type) {
    static const uint32_t LENGTHS[] = {0, 0, 0, 1, 1, 2};
    uint32_t outer = g->scope.count;
    if (place.depth > 0 && g->budget > 0)
        emit_statements(g, place_of_branch(place), RANDOM_ITEM(&g->random, LENGTHS));
    emit(g, " ");
    emit_term(g, place, type);
    g->scope.count = outer;
}
