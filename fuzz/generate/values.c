/* Making a value of any type from its parts, and taking any value apart to look at it. */
#include "fuzz/generate/generator.h"

/* Below this depth collections are empty and constructors are the first, so that recursive data ends. */
enum { DEPTH_OF_SMALLEST = -2 };

static uint32_t choose_literal(Generator *g, uint32_t count) {
    return random_below(&g->random, g->swarm.few_literals ? 2 : count);
}

void emit_literal(Generator *g, BuiltinType builtin) {
    static const char *const INTS[] = {"0", "1", "2", "3", "4", "5", "7", "10", "-1", "-6", "42", "0xff"};
    static const char *const EXTREME_INTS[] = {"9223372036854775807", "-9223372036854775808", "4294967296",
                                               "-2147483649", "0x4000000000000000"};
    static const char *const FLOATS[] = {"0.0", "1.0", "0.5", "-2.25", "8.0", "0.1", "3.75", "100.0"};
    static const char *const EXTREME_FLOATS[] = {"-0.0", "1e308", "-1e-300", "9.3e18", "5e-324"};
    static const char *const CHARS[] = {"'a'",   "'Z'",   "'7'", "' '",         "','",
                                        "'\\n'", "'\\''", "'é'", "'\\u{1F600}'"};
    static const char *const STRS[] = {"a",          "b",       "ab",    "key",
                                       "a,b",        "one two", " Pad ", "x\\ny",
                                       "\\\"q\\\"",  "né€",     "",      "longer than a small block",
                                       "\\xff\\x00a"};
    if (g->swarm.extremes && gen_chance(g, 15) && (builtin == BUILTIN_INT || builtin == BUILTIN_FLOAT)) {
        emit(g, "%s",
             builtin == BUILTIN_INT ? RANDOM_ITEM(&g->random, EXTREME_INTS)
                                    : RANDOM_ITEM(&g->random, EXTREME_FLOATS));
        return;
    }
    switch (builtin) {
    case BUILTIN_INT: emit(g, "%s", INTS[choose_literal(g, G_N_ELEMENTS(INTS))]); break;
    case BUILTIN_FLOAT: emit(g, "%s", FLOATS[choose_literal(g, G_N_ELEMENTS(FLOATS))]); break;
    case BUILTIN_BOOL: emit(g, gen_chance(g, 50) ? "true" : "false"); break;
    case BUILTIN_CHAR: emit(g, "%s", CHARS[choose_literal(g, G_N_ELEMENTS(CHARS))]); break;
    case BUILTIN_STR: emit(g, "\"%s\"", STRS[choose_literal(g, G_N_ELEMENTS(STRS))]); break;
    case BUILTIN_NONE:
    case BUILTIN_UNIT:
    case BUILTIN_LIST:
    case BUILTIN_MAP:
    case BUILTIN_SET:
    case BUILTIN_ITER:
    case BUILTIN_FILE:
    case BUILTIN_REF:
    case BUILTIN_OPTION:
    case BUILTIN_RESULT:
    case BUILTIN_PAIR:
    case BUILTIN_TRIPLE:
    case BUILTIN_COUNT: emit(g, "unit");
    }
}

/* A literal is static, so most Strs are built. */
static void emit_str(Generator *g, GenContext context) {
    if (gen_chance(g, 30)) {
        emit_literal(g, BUILTIN_STR);
        return;
    }
    emit(g, "(str");
    if (context.depth <= 0) {
        emit(g, " ");
        emit_literal(g, BUILTIN_STR);
        emit(g, " %u", choose_literal(g, 10));
    }
    for (uint32_t left = context.depth > 0 ? gen_between(g, 1, 3) : 0; left > 0; left--) {
        emit(g, " ");
        emit_term(g, context_of_operand(context), gen_choose_type(g, context, TRAIT_SHOW));
    }
    emit(g, ")");
}

static void emit_list(Generator *g, GenContext context, const GenType *element) {
    static const uint32_t LENGTHS[] = {0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 5};
    if (emit_large_list(g, context, element)) return;
    uint32_t length = context.depth <= DEPTH_OF_SMALLEST ? 0 : RANDOM_ITEM(&g->random, LENGTHS);
    if (element->size > 1 || context.depth < 0) length = MIN(length, 2);
    if (length == 0) {
        emit_the(g, gen_apply(g, BUILTIN_LIST, element, NULL));
        emit(g, "(list))");
        return;
    }
    emit(g, "(list");
    for (; length > 0; length--) {
        emit(g, " ");
        emit_term(g, context_of_operand(context), element);
    }
    emit(g, ")");
}

static void emit_from_list(Generator *g, GenContext context, const char *function, const GenType *element) {
    emit(g, "(app %s ", function);
    emit_list(g, context, element);
    emit(g, ")");
}

static void emit_ctor(Generator *g, GenContext context, const GenType *type) {
    uint32_t last = type->data->ctors.count - 1;
    uint32_t index = context.depth <= DEPTH_OF_SMALLEST ? 0 : gen_between(g, 0, last);
    if (index == 0 && context.depth >= 0) index = gen_between(g, 0, last); /* the first is the dullest */
    const GenCtor *ctor = &type->data->ctors.items[index];

    uint32_t determined = 0;
    EACH (i, ctor->fields) determined |= ctor->fields.items[i]->mentioned;
    bool is_ambiguous = determined != (1U << type->args.count) - 1;
    if (is_ambiguous) emit_the(g, type);
    emit(g, ctor->fields.count > 0 ? "(app %s" : "%s", ctor->name);
    emit_operands(g, ctor->fields.count > 4 ? context_of_leaf(context) : context,
                  gen_fields(g->arena, type, ctor));
    if (ctor->fields.count > 0) emit(g, ")");
    if (is_ambiguous) emit(g, ")");
}

void emit_lam(Generator *g, GenContext context, const GenType *type, bool is_repeated) {
    uint32_t outer = g->scope.count;
    GenContext inside = context_in_loop(g, context_of_operand(context));
    inside.depth = context.depth > 0 ? context.depth : context.depth - 1;
    inside.effects = type->effects;
    inside.result = type->result;
    inside.is_tail = true;
    inside.may_break = false;
    inside.first_own = outer;

    /* Left alone, a `lam` has only the effects that it uses. */
    bool is_annotated = type->effects || gen_chance(g, 20);
    if (is_annotated) emit_the(g, type);
    emit(g, "(lam (params");
    EACH (i, type->args) {
        emit(g, " ");
        if (is_annotated && !is_repeated) {
            emit_binding_pattern(g, type->args.items[i], false);
            continue;
        }
        GenVariable param = gen_fresh(g, type->args.items[i], is_repeated && i == 0);
        emit(g, "(%s ", param.name);
        emit_type(g, param.type);
        emit(g, ")");
        gen_declare(g, param);
    }
    emit(g, ") (body");
    if (is_repeated) {
        GenVariable old = g->scope.items[outer];
        inside.result = NULL;
        inside.is_tail = false;
        emit(g, " ");
        emit_fed_back(g, inside, type->result, &old);
    } else {
        emit_block(g, inside, type->result);
    }
    emit(g, is_annotated ? ")))" : "))");
    g->scope.count = outer;
}

static bool emit_ref(Generator *g, GenContext context, const GenType *type) {
    if (!(context.effects & EFFECT_MUT)) return false;
    emit(g, "(app ref_new");
    emit_operands(g, context, type->args);
    emit(g, ")");
    return true;
}

bool emit_construction(Generator *g, GenContext context, const GenType *type) {
    if (type->kind == TYPE_VAR) return false;
    if (type->kind == TYPE_FN) {
        if (!gen_chance(g, 30) || !emit_function_name(g, context, type)) emit_lam(g, context, type, false);
        return true;
    }
    const GenType *const *args = type->args.items;
    switch (type->data->builtin) {
    case BUILTIN_STR: emit_str(g, context); break;
    case BUILTIN_LIST: emit_list(g, context, args[0]); break;
    case BUILTIN_SET: emit_from_list(g, context, "set_of", args[0]); break;
    case BUILTIN_ITER: emit_from_list(g, context, "iter", args[0]); break;
    case BUILTIN_MAP:
        emit_from_list(g, context, "map_of", gen_apply(g, BUILTIN_PAIR, args[0], args[1]));
        break;
    case BUILTIN_REF: return emit_ref(g, context, type);
    case BUILTIN_FILE: g_assert_not_reached(); /* only `do` makes one */
    case BUILTIN_NONE:
    case BUILTIN_INT:
    case BUILTIN_FLOAT:
    case BUILTIN_BOOL:
    case BUILTIN_UNIT:
    case BUILTIN_CHAR:
    case BUILTIN_OPTION:
    case BUILTIN_RESULT:
    case BUILTIN_PAIR:
    case BUILTIN_TRIPLE:
    case BUILTIN_COUNT:
        if (type->data->ctors.count > 0)
            emit_ctor(g, context, type);
        else
            emit_literal(g, type->data->builtin);
    }
    return true;
}

void emit_panic(Generator *g, GenContext context) {
    emit(g, "(app panic ");
    emit_term(g, context_of_leaf(context), g->plain[BUILTIN_STR]);
    emit(g, ")");
}

void emit_leaf(Generator *g, GenContext context, const GenType *type) {
    context.depth = MIN(context.depth, 0);
    const GenVariable *variable = gen_chance(g, 80) ? gen_find_typed(g, context, type) : NULL;
    if (!variable && emit_construction(g, context, type)) return;

    /* Only a variable can give a type variable's value, or a Ref where there is no Mut. No loop feeds the
     * earliest one back. */
    if (!variable) variable = gen_find_typed(g, context, type);
    for (uint32_t i = 0; !variable && i < g->scope.count; i++)
        if (!g->scope.items[i].is_var && gen_same(g->scope.items[i].type, type))
            variable = &g->scope.items[i];
    if (variable) {
        emit_use(g, variable);
        return;
    }
    emit_the(g, type);
    emit(g, "(app panic \"no value\"))");
}

static void observe_each(Generator *g, GenContext context, GenVariable source, const GenType *element) {
    GenVariable item = gen_fresh(g, element, source.may_grow);
    emit(g, "(for-yield %s %s ", item.name, source.name);
    emit_observation(g, context, item);
    emit(g, ")");
}

static void observe_call(Generator *g, GenContext context, const char *callee, const GenType *type,
                         const char *subject) {
    GenVariable result = gen_fresh(g, type->kind == TYPE_FN ? type->result : type->args.items[0], true);
    emit(g, "(let %s (app %s%s", result.name, callee, subject);
    if (type->kind == TYPE_FN) emit_operands(g, context_of_leaf(context), type->args);
    emit(g, ") ");
    emit_observation(g, context, result);
    emit(g, ")");
}

static void observe_fields(Generator *g, GenContext context, GenVariable variable) {
    emit(g, "(match %s", variable.name);
    EACH (c, variable.type->data->ctors) {
        uint32_t outer = g->scope.count;
        emit(g, " (case ");
        emit_ctor_pattern(g, variable.type, &variable.type->data->ctors.items[c], variable.may_grow);
        emit(g, " (str %u", c);
        for (uint32_t i = outer, end = MIN(g->scope.count, outer + 3); i < end; i++) {
            emit(g, " ");
            emit_observation(g, context, g->scope.items[i]);
        }
        emit(g, "))");
        g->scope.count = outer;
    }
    emit(g, ")");
}

static bool observe_parts(Generator *g, GenContext context, GenVariable variable) {
    const GenType *type = variable.type;
    if (type->kind == TYPE_VAR) return false;
    if (type->kind == TYPE_FN) {
        if (type->effects & ~context.effects) return false;
        observe_call(g, context, variable.name, type, "");
    } else if (gen_is(type, BUILTIN_REF)) {
        if (!(context.effects & EFFECT_MUT)) return false;
        observe_call(g, context, "ref_get ", type, variable.name);
    } else if (gen_is(type, BUILTIN_MAP)) {
        observe_each(g, context, variable,
                     gen_apply(g, BUILTIN_PAIR, type->args.items[0], type->args.items[1]));
    } else if (type->data->ctors.count == 0) {
        observe_each(g, context, variable, type->args.items[0]);
    } else {
        observe_fields(g, context, variable);
    }
    return true;
}

void emit_observation(Generator *g, GenContext context, GenVariable variable) {
    g->growing_uses += variable.may_grow;
    if (gen_has(variable.type, TRAIT_SHOW))
        emit(g, "%s", variable.name);
    else if (context.depth <= 0 || !observe_parts(g, context_of_operand(context), variable))
        emit(g, "'?'");
}
