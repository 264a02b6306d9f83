/* Terms: the table of forms, and those forms that branch, bind or jump. */
#include "fuzz/generate/generator.h"

void emit_condition(Generator *g, Place place) {
    static const char *const COMPARISONS[] = {"lt", "le", "gt", "ge", "eq", "ne"};
    place = place_of_operand(place);
    if (gen_chance(g, 30)) {
        emit_term(g, place, g->plain[BUILTIN_BOOL]);
        return;
    }
    /* A comparison of what is in scope goes different ways on different turns. */
    const GenType *type = gen_chance(g, 50) ? g->plain[BUILTIN_INT] : gen_choose_type(g, place, TRAIT_ORD);
    emit(g, "(app %s ", RANDOM_ITEM(&g->random, COMPARISONS));
    emit_leaf(g, place, type);
    emit(g, " ");
    if (!emit_construction(g, place_of_leaf(place), type)) emit_leaf(g, place, type);
    emit(g, ")");
}

static bool emit_if(Generator *g, Place place, const GenType *type) {
    emit(g, "(if ");
    emit_condition(g, place);
    for (int arm = 0; arm < 2; arm++) {
        emit(g, " ");
        emit_term(g, place_of_branch(place), type);
    }
    emit(g, ")");
    return true;
}

static bool emit_cond(Generator *g, Place place, const GenType *type) {
    emit(g, "(cond");
    for (uint32_t left = gen_between(g, 1, 2); left > 0; left--) {
        emit(g, " (case ");
        emit_condition(g, place);
        emit_block(g, place_of_branch(place), type);
        emit(g, ")");
    }
    emit(g, " (else");
    emit_block(g, place_of_branch(place), type);
    emit(g, "))");
    return true;
}

static bool emit_logic(Generator *g, Place place, const GenType *type) {
    if (!gen_is(type, BUILTIN_BOOL)) return false;
    emit(g, gen_chance(g, 50) ? "(and" : "(or");
    for (uint32_t left = gen_between(g, 1, 3); left > 0; left--) {
        emit(g, " ");
        emit_condition(g, place);
    }
    emit(g, ")");
    return true;
}

static bool emit_let(Generator *g, Place place, const GenType *type) {
    uint32_t outer = g->scope.count, uses = g->growing_uses;
    const GenType *bound = gen_choose_type(g, place, 0);
    Variable variable = gen_fresh(g, bound, true);
    emit(g, "(let %s ", variable.name);
    emit_term(g, place_of_operand(place), bound);
    variable.may_grow &= g->growing_uses != uses || !gen_has(bound, TRAIT_PURE);
    gen_declare(g, variable);
    emit_block(g, place_of_branch(place), type);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

static bool emit_seq(Generator *g, Place place, const GenType *type) {
    uint32_t outer = g->scope.count;
    emit(g, "(seq");
    emit_statements(g, place_of_branch(place), 1);
    emit_block(g, place_of_branch(place), type);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

static bool emit_mut(Generator *g, Place place, const GenType *type) {
    uint32_t outer = g->scope.count;
    emit(g, "(mut");
    emit_vars(g, place);
    emit_statements(g, place, gen_between(g, 1, 3));
    emit(g, " ");
    emit_term(g, place_of_branch(place), type);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

typedef enum { JUMP_RETURN, JUMP_BREAK, JUMP_CONTINUE, JUMP_PANIC, JUMP_EXIT, JUMP_NONE } Jump;

static Jump choose_jump(Generator *g, Place place) {
    const uint32_t weights[] = {
        [JUMP_RETURN] = place.result ? 20 : 0,
        [JUMP_BREAK] = place.may_break ? 30 : 0,
        [JUMP_CONTINUE] = place.may_break ? 30 : 0,
        [JUMP_PANIC] = g->swarm.panics ? 15 : 0,
        [JUMP_EXIT] = g->swarm.exits && place.effects & EFFECT_IO ? 15 : 0,
        [JUMP_NONE] = 1,
    };
    return (Jump)random_weighted(&g->random, weights, G_N_ELEMENTS(weights));
}

static void emit_jump(Generator *g, Place place, Jump jump) {
    switch (jump) {
    case JUMP_BREAK: emit(g, "(break)"); break;
    case JUMP_CONTINUE: emit(g, "(continue)"); break;
    case JUMP_PANIC: emit_panic(g, place); break;
    case JUMP_EXIT: emit(g, "(do io/exit %u)", gen_between(g, 0, 3)); break;
    default:
        emit(g, "(return ");
        emit_term(g, place_of_operand(place), place.result);
        emit(g, ")");
    }
}

bool emit_guarded_jump(Generator *g, Place place, const GenType *type) {
    Jump jump = choose_jump(g, place);
    if (jump == JUMP_NONE) return false;
    emit(g, "(if ");
    emit_condition(g, place);
    emit(g, " ");
    emit_jump(g, place, jump);
    if (type) {
        emit(g, " ");
        emit_term(g, place_of_branch(place), type);
    }
    emit(g, ")");
    return true;
}

/* What follows it is dead code, which the compiler must also get right. */
static bool emit_bare_jump(Generator *g, Place place, const GenType *type) {
    Jump jump = choose_jump(g, place);
    if (jump == JUMP_NONE) return false;
    emit_the(g, type);
    emit_jump(g, place, jump);
    emit(g, ")");
    return true;
}

static bool emit_try(Generator *g, Place place, const GenType *type) {
    const GenType *result = place.result;
    if (!result || !(gen_is(result, BUILTIN_OPTION) || gen_is(result, BUILTIN_RESULT))) return false;
    emit(g, "(try ");
    emit_term(g, place_of_operand(place),
              gen_con(g->arena, result->data, type, result->args.items[result->args.count - 1]));
    emit(g, ")");
    return true;
}

static bool emit_catch(Generator *g, Place place, const GenType *type) {
    if (!g->swarm.catches) return false;
    uint32_t outer = g->scope.count;
    Variable value = gen_fresh(g, type, true), message = gen_fresh(g, g->plain[BUILTIN_STR], true);
    emit(g, "(match (catch");
    emit_block(g, place_of_operand(place), type);
    emit(g, ") (case (Ok %s) %s) (case (Err %s) ", value.name, value.name, message.name);
    gen_declare(g, message);
    emit_term(g, place_of_branch(place), type);
    emit(g, "))");
    g->scope.count = outer;
    return true;
}

typedef struct {
    Arena *arena;
    const GenType *type;
} WantedField;

/* The index of a field of that type, or UINT32_MAX. */
static uint32_t field_of_type(const GenType *record, const WantedField *wanted) {
    if (record->kind != TYPE_CON || !record->data->is_record) return UINT32_MAX;
    GenTypes fields = gen_fields(wanted->arena, record, &record->data->ctors.items[0]);
    for (uint32_t i = fields.count; i-- > 0;)
        if (gen_same(fields.items[i], wanted->type)) return i;
    return UINT32_MAX;
}

static bool has_field(const Variable *variable, const void *wanted) {
    return field_of_type(variable->type, wanted) != UINT32_MAX;
}

static bool emit_get(Generator *g, Place place, const GenType *type) {
    WantedField wanted = {g->arena, type};
    const Variable *record = gen_find(g, place, has_field, &wanted);
    if (!record) return false;
    emit(g, "(get ");
    if (gen_chance(g, 75))
        emit_use(g, record);
    else
        emit_term(g, place_of_operand(place), record->type);
    emit(g, " %s)", gen_field_name(g->arena, record->type->data, field_of_type(record->type, &wanted)));
    return true;
}

static bool emit_with(Generator *g, Place place, const GenType *type) {
    if (type->kind != TYPE_CON || !type->data->is_record) return false;
    GenTypes fields = gen_fields(g->arena, type, &type->data->ctors.items[0]);
    uint32_t first = random_below(&g->random, fields.count);
    emit(g, "(with ");
    emit_term(g, place_of_operand(place), type);
    for (uint32_t i = gen_between(g, 1, MIN(2, fields.count)); i-- > 0;) {
        uint32_t index = (first + i) % fields.count;
        emit(g, " (%s ", gen_field_name(g->arena, type->data, index));
        emit_term(g, place_of_operand(place), fields.items[index]);
        emit(g, ")");
    }
    emit(g, ")");
    return true;
}

/* With the operands that the optimiser has rules for, and those that make an operation panic. */
bool emit_arithmetic(Generator *g, Place place, const GenType *type) {
    static const char *const TOTAL[] = {"wrap_add", "wrap_sub", "wrap_mul", "bit_and",
                                        "bit_or",   "bit_xor",  "+",        "-"};
    static const char *const PARTIAL[] = {"+", "-", "*", "/", "%", "shl", "shr", "ushr"};
    static const char *const EDGES[] = {"0", "0", "1", "-1", "2", "64", "9223372036854775807"};
    if (!gen_is(type, BUILTIN_INT)) return false;
    bool may_panic = g->swarm.panics && gen_chance(g, 70);
    emit(g, "(app %s", may_panic ? RANDOM_ITEM(&g->random, PARTIAL) : RANDOM_ITEM(&g->random, TOTAL));
    for (uint32_t i = 0, edge = gen_between(g, 0, 2); i < 2; i++) {
        emit(g, " ");
        if (i == edge)
            emit(g, "%s", EDGES[random_below(&g->random, G_N_ELEMENTS(EDGES) - !may_panic)]);
        else
            emit_term(g, place_of_operand(place), type);
    }
    emit(g, ")");
    return true;
}

static bool emit_updated(Generator *g, Place place, const GenType *type) {
    const Variable *subject = gen_find_typed(g, place, type);
    return subject && emit_update_call(g, place, *subject);
}

static const struct {
    TermForm *emit;
    uint32_t weight; /* forms that seldom fit have more */
    bool is_essential;
} FORMS[] = {
    {emit_construction, 16, true},
    {emit_library_call, 30, true},
    {emit_declared_call, 24, true},
    {emit_recursive_call, 60, true},
    {emit_closure_call, 14, false},
    {emit_updated, 12, false},
    {emit_if, 7, false},
    {emit_cond, 2, false},
    {emit_logic, 10, false},
    {emit_match, 8, false},
    {emit_rebuild, 16, false},
    {emit_let, 3, false},
    {emit_seq, 4, false},
    {emit_mut, 5, false},
    {emit_loop, 5, false},
    {emit_for_yield, 16, false},
    {emit_iter, 24, false},
    {emit_guarded_jump, 6, false},
    {emit_bare_jump, 1, false},
    {emit_try, 14, false},
    {emit_catch, 4, false},
    {emit_get, 20, false},
    {emit_with, 20, false},
    {emit_arithmetic, 24, false},
};

void gen_swarm_terms(Generator *g) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++)
        g->swarm.terms[i] = FORMS[i].is_essential ? FORMS[i].weight : gen_swarm_weight(g, FORMS[i].weight);
}

static bool emit_compound(Generator *g, Place place, const GenType *type) {
    g->budget--;
    for (int attempt = 0; attempt < 6; attempt++)
        if (FORMS[random_weighted(&g->random, g->swarm.terms, G_N_ELEMENTS(FORMS))].emit(g, place, type))
            return true;
    return false;
}

void emit_term(Generator *g, Place place, const GenType *type) {
    g->cost += place.turns;
    bool may_nest = place.depth > 0 && g->budget > 0;
    if (place.loop && gen_chance(g, may_nest ? 45 : 85)) {
        emit_recur(g, place);
        return;
    }
    bool wants_variable = !place.loop && !place.is_tail && gen_chance(g, g->swarm.variable_percent);
    const Variable *variable = wants_variable ? gen_find_typed(g, place, type) : NULL;
    if (variable)
        emit_use(g, variable);
    else if (!may_nest || !emit_compound(g, place, type))
        emit_leaf(g, place, type);
}
