/* Declarations of functions and constants. */
#include "fuzz/generate/generator.h"

enum { BODY_DEPTH = 4, BODY_BUDGET = 12, CONST_BUDGET = 4, CALLS_OF_RECURSION = 40 };

GenContext gen_begin_body(Generator *g, EffectSet effects, int budget) {
    g->scope.count = 0;
    g->cost = 2; /* more than any of the library's functions */
    g->budget = budget;
    g->recursive_calls = 0;
    return (GenContext){
        .depth = BODY_DEPTH, .effects = effects, .first_repeated = UINT32_MAX, .iterations = 1};
}

static void emit_constraints(Generator *g, const GenType *var) {
    static const struct {
        Traits trait;
        const char *name;
    } CLASSES[] = {
        {TRAIT_EQ, "Eq"}, {TRAIT_ORD, "Ord"}, {TRAIT_SHOW, "Show"}, {TRAIT_HASH, "Hash"}, {TRAIT_NUM, "Num"}};
    Traits traits = var->traits & (var->traits & (TRAIT_ORD | TRAIT_HASH) ? ~TRAIT_EQ : ~0U);
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++)
        if (traits & CLASSES[i].trait) emit(g, " (%s %s)", CLASSES[i].name, var->text);
    EACH (i, g->classes)
        if (traits & (Traits)TRAIT_FIRST_CLASS << i) emit(g, " (%s %s)", g->classes.items[i], var->text);
}

void emit_forall(Generator *g, EffectSet effects) {
    bool is_constrained = false;
    emit(g, "(forall (vars");
    EACH (i, g->type_vars) {
        emit(g, " %s", g->type_vars.items[i]->text);
        is_constrained |= g->type_vars.items[i]->traits != TRAIT_PURE;
    }
    emit(g, effects & EFFECT_FIRST_VARIABLE ? " e) " : ") ");
    if (!is_constrained) return;
    emit(g, "(where");
    EACH (i, g->type_vars) emit_constraints(g, g->type_vars.items[i]);
    emit(g, ") ");
}

/* The base case, then a body that is likely to recurse. */
static void emit_fuelled_body(Generator *g, GenContext context, const GenType *result) {
    emit(g, " (if (app le %s 0) ", g->fuel);
    emit_term(g, context_of_leaf(context), result);
    emit(g, " (seq");
    context.may_recurse = true;
    context.first_repeated = g->scope.count;
    emit_statements(g, context_of_branch(context), gen_between(g, 0, 2));
    emit(g, " ");
    g->budget = MAX(g->budget, 3);
    if (!(gen_chance(g, 50) && emit_rebuild(g, context, result)) &&
        !(gen_chance(g, 50) && emit_recursive_call(g, context, result)))
        emit_term(g, context, result);
    emit(g, "))");
}

void emit_definition(Generator *g, const GenType *type, int budget) {
    bool is_recursive = g->group.count > 0;
    GenContext context = gen_begin_body(g, type->effects, budget);
    context.result = type->result;
    context.is_tail = true;
    emit(g, "(params");
    EACH (i, type->args) {
        GenVariable param = gen_fresh(g, type->args.items[i], is_recursive);
        if (is_recursive && i == 0) {
            param.name = g->fuel = gen_name(g, "fuel");
            param.is_counter = true;
        }
        emit(g, " %s", param.name);
        gen_declare(g, param);
    }
    emit(g, ") (body");
    if (is_recursive)
        emit_fuelled_body(g, context, type->result);
    else
        emit_block(g, context, type->result);
    emit(g, ")");
}

static void choose_type_vars(Generator *g) {
    static const Traits CHOICES[] = {
        0, 0, TRAIT_SHOW, TRAIT_SHOW, TRAIT_EQ, TRAIT_ORD | TRAIT_SHOW, TRAIT_HASH | TRAIT_SHOW, TRAIT_NUM};
    g->type_vars = (GenTypes){0};
    for (uint32_t i = 0, count = gen_chance(g, 30) ? gen_between(g, 1, 2) : 0; i < count; i++) {
        Traits traits = RANDOM_ITEM(&g->random, CHOICES);
        if (g->classes.count > 0 && gen_chance(g, 50))
            traits = (Traits)TRAIT_FIRST_CLASS << (g->classes.count - 1);
        PUSH(g->arena, g->type_vars, gen_var(g->arena, i, traits));
    }
}

static const GenType *choose_signature_type(Generator *g) {
    if (g->type_vars.count > 0 || gen_chance(g, 25)) return gen_new_type(g, 0, 1);
    return g->favourites.items[random_below(&g->random, g->favourites.count)];
}

static const GenType *choose_result(Generator *g) {
    const GenType *result = choose_signature_type(g);
    if (!gen_chance(g, 20)) return result; /* the rest can use `try` */
    return gen_apply(g, gen_chance(g, 50) ? BUILTIN_OPTION : BUILTIN_RESULT, result, g->plain[BUILTIN_STR]);
}

static EffectSet choose_effects(Generator *g, const GenType *result) {
    EffectSet effects = gen_effects_for(g, result);
    return effects | (gen_chance(g, 30) ? EFFECT_IO : 0);
}

/* Each type variable is a parameter's type, so that the body has a value of it. */
static GenFn choose_signature(Generator *g, const GenType *result, EffectSet effects, bool is_recursive) {
    GenFn function = {.name = gen_global_name(g, "fun"), .roles = is_recursive ? "f" : "", .weight = 8};
    GenTypes params = {0};
    if (is_recursive) PUSH(g->arena, params, g->plain[BUILTIN_INT]);
    if (gen_chance(g, is_recursive ? 80 : 40)) PUSH(g->arena, params, result);
    EACH (i, g->type_vars) {
        PUSH(g->arena, params, g->type_vars.items[i]);
        function.needs[i] = g->type_vars.items[i]->traits;
    }
    /* Now and then, more than fit in registers. */
    for (uint32_t left = gen_chance(g, 5) ? 8 : gen_between(g, params.count == 0, 2); left > 0; left--)
        PUSH(g->arena, params, choose_signature_type(g));
    if (effects & EFFECT_FIRST_VARIABLE) {
        GenTypes callback = {0};
        PUSH(g->arena, callback, gen_new_type(g, TRAIT_PURE, 0));
        PUSH(g->arena, params,
             gen_fn(g->arena, callback, gen_new_type(g, TRAIT_PURE, 0), EFFECT_FIRST_VARIABLE));
    }
    function.type = gen_fn(g->arena, params, result, effects);
    return function;
}

void emit_signature(Generator *g, const GenType *type) {
    bool is_generic = g->type_vars.count > 0 || type->effects & EFFECT_FIRST_VARIABLE;
    emit(g, "(type ");
    if (is_generic) emit_forall(g, type->effects);
    emit(g, "(fn-type (params");
    EACH (i, type->args) {
        bool has_mode = gen_chance(g, g->swarm.mode_percent);
        emit(g, " ");
        if (has_mode) emit(g, gen_chance(g, 60) ? "(borrow " : "(own ");
        emit_type(g, type->args.items[i]);
        if (has_mode) emit(g, ")");
    }
    emit(g, ") (ret ");
    emit_type(g, type->result);
    emit(g, ")%s)%s) ", gen_effects_clause(g->arena, type->effects), is_generic ? ")" : "");
}

static void emit_fn(Generator *g, GenFn *function) {
    function->is_private = gen_chance(g, 10);
    emit(g, "(fn %s %s", function->name, function->is_private ? "(private) " : "");
    emit_signature(g, function->type);
    emit_definition(g, function->type, BODY_BUDGET);
    emit(g, ")");
    function->cost = g->cost;
}

void emit_function(Generator *g) {
    choose_type_vars(g);
    const GenType *result = choose_result(g);
    EffectSet effects = choose_effects(g, result);
    if (gen_chance(g, 10)) effects |= EFFECT_FIRST_VARIABLE;
    GenFn function = choose_signature(g, result, effects, false);
    emit_fn(g, &function);
    PUSH(g->arena, g->functions, function);
    g->type_vars.count = 0;
}

void emit_recursive_group(Generator *g) {
    choose_type_vars(g);
    const GenType *result = choose_result(g);
    EffectSet effects = choose_effects(g, result);
    for (uint32_t left = gen_chance(g, 30) ? 2 : 1; left > 0; left--)
        PUSH(g->arena, g->group, choose_signature(g, result, effects, true));
    uint32_t cost = 0;
    EACH (i, g->group) {
        emit_fn(g, &g->group.items[i]);
        cost += g->cost * (g->recursive_calls > 1 ? CALLS_OF_RECURSION : GEN_TYPICAL_ITERATIONS);
    }
    EACH (i, g->group) {
        g->group.items[i].cost = cost;
        PUSH(g->arena, g->functions, g->group.items[i]);
    }
    g->group.count = 0;
    g->type_vars.count = 0;
}

void emit_const(Generator *g) {
    GenFn constant = {.name = gen_global_name(g, "const"), .roles = "", .weight = 8, .is_const = true};
    GenContext context = gen_begin_body(g, 0, CONST_BUDGET);
    constant.type = gen_choose_type(g, context, 0);
    emit(g, "(const %s (type %s) (body", constant.name, constant.type->text);
    emit_block(g, context, constant.type);
    emit(g, "))");
    constant.cost = g->cost;
    PUSH(g->arena, g->functions, constant);
}
