/* Blocks and their statements. A term is made for a type; most statements start from a variable instead, so
 * that what has been computed gets used, shared, updated and printed. */
#include "fuzz/generate/generator.h"
#include "fuzz/self_check.h"

enum { OBSERVATION_DEPTH = 3 };

/* Like a TermWriter, for a term of type Unit or a `let`, whose names stay in scope. */
typedef bool StatementWriter(Generator *g, GenContext context);

typedef const GenType *ValueWriter(Generator *g, GenContext context);

/* The pattern comes first in the text, but depends on the type that the value turns out to have. */
static bool emit_let_of(Generator *g, GenContext context, ValueWriter *emit_value) {
    uint32_t uses = g->growing_uses;
    size_t start = g->out->len;
    const GenType *type = emit_value(g, context);
    if (!type) return false;
    g_autofree char *value = g_strdup(g->out->str + start);
    g_string_truncate(g->out, start);
    emit(g, "(let ");
    emit_binding_pattern(g, type, g->growing_uses != uses);
    emit(g, " %s)", value);
    return true;
}

static const GenType *emit_any_value(Generator *g, GenContext context) {
    const GenType *type = gen_choose_type(g, context, 0);
    emit_term(g, context, type);
    return type;
}

static const GenType *emit_derived_value(Generator *g, GenContext context) {
    const GenVariable *subject = gen_find(g, context, NULL, NULL);
    return subject ? emit_call_on(g, context, *subject) : NULL;
}

static const GenType *emit_any_call(Generator *g, GenContext context) {
    const GenFn *function = &g->functions.items[random_below(&g->random, g->functions.count)];
    return function->weight ? emit_call_of(g, context, function) : NULL;
}

static bool is_checkable(const GenVariable *variable, const void *unused) {
    (void)unused;
    return gen_has(variable->type, TRAIT_MEASURABLE) && !gen_has(variable->type, TRAIT_BOUNDED);
}

void emit_checked_update(Generator *g, GenContext context, GenVariable subject) {
    GenTypes params = {0};
    PUSH(g->arena, params, subject.type);
    emit(g, "(app " SELF_CHECK_NAME " ");
    emit_use(g, &subject);
    emit(g, " ");
    emit_lam(g, context, gen_fn(g->arena, params, subject.type, 0), true);
    emit(g, ")");
}

static const GenType *emit_checked_value(Generator *g, GenContext context) {
    const GenVariable *subject =
        context.effects & EFFECT_IO ? gen_find(g, context, is_checkable, NULL) : NULL;
    if (!subject) return NULL;
    emit_checked_update(g, context, *subject);
    return subject->type;
}

static bool emit_let_checked(Generator *g, GenContext context) {
    return emit_let_of(g, context, emit_checked_value);
}

static bool emit_let_value(Generator *g, GenContext context) {
    return emit_let_of(g, context, emit_any_value);
}

static bool emit_let_derived(Generator *g, GenContext context) {
    return emit_let_of(g, context, emit_derived_value);
}

static bool emit_let_call(Generator *g, GenContext context) {
    return emit_let_of(g, context, emit_any_call);
}

/* A term whose value is unused must still panic. */
static bool emit_discard(Generator *g, GenContext context) {
    if (!g->swarm.panics) return false;
    emit(g, "(let _ ");
    if (gen_chance(g, 60) || !emit_derived_value(g, context))
        emit_arithmetic(g, context_of_leaf(context), g->plain[BUILTIN_INT]);
    emit(g, ")");
    return true;
}

static bool is_rebindable(const GenVariable *variable, const void *is_var) {
    return variable->is_var == *(const bool *)is_var && !variable->is_counter;
}

/* The new variable has the name and the type of the old, so the scope need not change. */
static bool emit_shadowing(Generator *g, GenContext context) {
    const GenVariable *old = gen_find(g, context, is_rebindable, &(bool){false});
    if (!old) return false;
    emit(g, "(let %s ", old->name);
    context.first_growing = old->may_grow ? context.first_growing : g->scope.count;
    emit_fed_back(g, context, old->type, old);
    emit(g, ")");
    return true;
}

static bool emit_assign(Generator *g, GenContext context) {
    const GenVariable *target = gen_find(g, context, is_rebindable, &(bool){true});
    if (!target) return false;
    emit(g, "(assign %s ", target->name);
    if (context.loop_depth > 0 || gen_chance(g, 50))
        emit_fed_back(g, context, target->type, target);
    else
        emit_term(g, context, target->type);
    emit(g, ")");
    return true;
}

void emit_print(Generator *g, GenContext context, GenVariable variable) {
    bool has_io = context.effects & EFFECT_IO;
    context.depth = OBSERVATION_DEPTH;
    emit(g, has_io ? "(app print " : "(let _ (app trace ");
    emit_observation(g, context, variable);
    emit(g, has_io ? ")" : "))");
}

static bool emit_print_any(Generator *g, GenContext context) {
    const GenVariable *variable = gen_find(g, context, NULL, NULL);
    if (!variable || (!(context.effects & EFFECT_IO) && gen_chance(g, 60))) return false;
    emit_print(g, context, *variable);
    return true;
}

static void emit_inner_statements(Generator *g, GenContext context) {
    uint32_t outer = g->scope.count;
    emit_statements(g, context_of_branch(context), gen_between(g, 1, 2));
    g->scope.count = outer;
}

static bool emit_when(Generator *g, GenContext context) {
    emit(g, "(if ");
    emit_condition(g, context);
    emit(g, " (seq");
    emit_inner_statements(g, context);
    emit(g, "))");
    return true;
}

static bool emit_early_exit(Generator *g, GenContext context) {
    return emit_guarded_jump(g, context, NULL);
}

static bool emit_attempt(Generator *g, GenContext context) {
    if (!g->swarm.catches) return false;
    emit(g, context.effects & EFFECT_IO ? "(app print (catch" : "(let _ (catch");
    emit_inner_statements(g, context);
    emit(g, "))");
    return true;
}

static bool emit_unit_term(Generator *g, GenContext context) {
    return gen_chance(g, 50) ? emit_match(g, context, g->plain[BUILTIN_UNIT])
                             : emit_library_call(g, context, g->plain[BUILTIN_UNIT]);
}

/* Enough live values around a few statements that an early exit among those shares its releases. */
static bool emit_crowd(Generator *g, GenContext context) {
    enum { CROWD = 26 };
    if (!gen_chance(g, 20)) return false;
    const char *stem = gen_name(g, "many");
    uint32_t outer = g->scope.count;
    emit(g, "(seq");
    for (int i = 0; i < CROWD; i++) emit(g, " (let %s_%d (str %d))", stem, i, i);
    gen_declare(g,
                (GenVariable){.name = arena_printf(g->arena, "%s_0", stem), .type = g->plain[BUILTIN_STR]});
    for (int i = 0; i < 2; i++) {
        emit(g, " ");
        emit_early_exit(g, context);
        emit_statements(g, context_of_branch(context), 1);
    }
    emit(g, " (let _ (app trace (str");
    for (int i = 0; i < CROWD; i++) emit(g, " %s_%d", stem, i);
    emit(g, "))))");
    g->scope.count = outer;
    return true;
}

GenVariable emit_var(Generator *g, GenContext context, const GenType *type) {
    GenVariable variable = gen_fresh(g, type, true);
    variable.is_var = true;
    emit(g, " (var %s ", variable.name);
    if (!gen_has(type, TRAIT_SHOW) || gen_chance(g, 50)) emit_type(g, type); /* effects must be written */
    emit(g, " ");
    emit_term(g, context, type);
    emit(g, ")");
    gen_declare(g, variable);
    return variable;
}

static bool emit_block_var(Generator *g, GenContext context) {
    emit_var(g, context_of_operand(context), gen_choose_type(g, context, 0));
    return true;
}

void emit_vars(Generator *g, GenContext context) {
    for (uint32_t left = gen_between(g, 1, 2); left > 0; left--)
        emit_var(g, context_of_operand(context), gen_choose_type(g, context, 0));
}

static const struct {
    StatementWriter *emit;
    uint32_t weight;
    bool nests, is_essential;
} FORMS[] = {
    {emit_let_value, 10, false, true},    {emit_let_derived, 14, false, true},
    {emit_let_call, 8, false, true},      {emit_print_any, 12, false, true},
    {emit_assign, 30, false, true},       {emit_shadowing, 3, false, false},
    {emit_early_exit, 6, false, false},   {emit_when, 5, true, false},
    {emit_attempt, 5, true, false},       {emit_unit_term, 6, true, false},
    {emit_let_checked, 8, false, false},  {emit_discard, 6, false, false},
    {emit_kernel, 7, true, false},        {emit_for, 9, true, false},
    {emit_while, 5, true, false},         {emit_crowd, 3, true, false},
    {emit_block_var, 4, false, false},    {emit_store_statement, 16, false, false},
    {emit_nested_stores, 6, true, false},
};

void gen_swarm_statements(Generator *g) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
        g->swarm.statements[i] =
            FORMS[i].is_essential ? FORMS[i].weight : gen_swarm_weight(g, FORMS[i].weight);
}

static void emit_statement(Generator *g, GenContext context) {
    g->cost += context.iterations;
    g->budget--;
    for (;;) { /* emit_let_value always fits */
        uint32_t index = random_weighted(&g->random, g->swarm.statements, G_N_ELEMENTS(FORMS));
        if (FORMS[index].nests && (context.depth <= 0 || g->budget <= 0)) continue;
        if (FORMS[index].emit(g, context)) return;
    }
}

void emit_statements(Generator *g, GenContext context, uint32_t count) {
    context.is_tail = false;
    context.loop = NULL;
    for (; count > 0; count--) {
        emit(g, " ");
        emit_statement(g, context);
    }
}

void emit_block(Generator *g, GenContext context, const GenType *type) {
    static const uint32_t LENGTHS[] = {0, 0, 0, 1, 1, 2};
    uint32_t outer = g->scope.count;
    if (context.depth > 0 && g->budget > 0)
        emit_statements(g, context_of_branch(context), RANDOM_ITEM(&g->random, LENGTHS));
    emit(g, " ");
    emit_term(g, context, type);
    g->scope.count = outer;
}
