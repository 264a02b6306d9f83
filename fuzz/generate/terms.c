/* Terms: the table of forms, and those forms that branch, bind or jump. */
#include "fuzz/generate/generator.h"

void emit_condition(Generator *g, GenContext context) {
    static const char *const COMPARISONS[] = {"lt", "le", "gt", "ge", "eq", "ne"};
    context = context_of_operand(context);
    if (gen_chance(g, 30)) {
        emit_term(g, context, g->plain[BUILTIN_BOOL]);
        return;
    }
    /* A comparison of what is in scope goes different ways on different iterations. */
    const GenType *type = gen_chance(g, 50) ? g->plain[BUILTIN_INT] : gen_choose_type(g, context, TRAIT_ORD);
    emit(g, "(app %s ", RANDOM_ITEM(&g->random, COMPARISONS));
    emit_leaf(g, context, type);
    emit(g, " ");
    if (!emit_construction(g, context_of_leaf(context), type)) emit_leaf(g, context, type);
    emit(g, ")");
}

static bool emit_if(Generator *g, GenContext context, const GenType *type) {
    emit(g, "(if ");
    emit_condition(g, context);
    for (int arm = 0; arm < 2; arm++) {
        emit(g, " ");
        emit_term(g, context_of_branch(context), type);
    }
    emit(g, ")");
    return true;
}

static bool emit_cond(Generator *g, GenContext context, const GenType *type) {
    emit(g, "(cond");
    for (uint32_t left = gen_between(g, 1, 2); left > 0; left--) {
        emit(g, " (case ");
        emit_condition(g, context);
        emit_block(g, context_of_branch(context), type);
        emit(g, ")");
    }
    emit(g, " (else");
    emit_block(g, context_of_branch(context), type);
    emit(g, "))");
    return true;
}

static bool emit_logic(Generator *g, GenContext context, const GenType *type) {
    if (!gen_is(type, BUILTIN_BOOL)) return false;
    emit(g, gen_chance(g, 50) ? "(and" : "(or");
    for (uint32_t left = gen_between(g, 1, 3); left > 0; left--) {
        emit(g, " ");
        emit_condition(g, context);
    }
    emit(g, ")");
    return true;
}

static bool emit_let(Generator *g, GenContext context, const GenType *type) {
    uint32_t outer = g->scope.count, uses = g->growing_uses;
    const GenType *bound = gen_choose_type(g, context, 0);
    GenVariable variable = gen_fresh(g, bound, true);
    emit(g, "(let %s ", variable.name);
    emit_term(g, context_of_operand(context), bound);
    variable.may_grow &= g->growing_uses != uses || !gen_has(bound, TRAIT_PURE);
    gen_declare(g, variable);
    emit_block(g, context_of_branch(context), type);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

static bool emit_seq(Generator *g, GenContext context, const GenType *type) {
    uint32_t outer = g->scope.count;
    emit(g, "(seq");
    emit_statements(g, context_of_branch(context), 1);
    emit_block(g, context_of_branch(context), type);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

static bool emit_mut(Generator *g, GenContext context, const GenType *type) {
    uint32_t outer = g->scope.count;
    emit(g, "(mut");
    emit_vars(g, context);
    emit_statements(g, context, gen_between(g, 1, 3));
    emit(g, " ");
    emit_term(g, context_of_branch(context), type);
    emit(g, ")");
    g->scope.count = outer;
    return true;
}

typedef enum { JUMP_RETURN, JUMP_BREAK, JUMP_CONTINUE, JUMP_PANIC, JUMP_EXIT, JUMP_NONE } Jump;

static Jump choose_jump(Generator *g, GenContext context) {
    const uint32_t weights[] = {
        [JUMP_RETURN] = context.result ? 20 : 0,
        [JUMP_BREAK] = context.may_break ? 30 : 0,
        [JUMP_CONTINUE] = context.may_break ? 30 : 0,
        [JUMP_PANIC] = g->swarm.panics ? 15 : 0,
        [JUMP_EXIT] = g->swarm.exits && context.effects & EFFECT_IO ? 15 : 0,
        [JUMP_NONE] = 1,
    };
    return (Jump)random_weighted(&g->random, weights, G_N_ELEMENTS(weights));
}

static void emit_jump(Generator *g, GenContext context, Jump jump) {
    switch (jump) {
    case JUMP_BREAK: emit(g, "(break)"); break;
    case JUMP_CONTINUE: emit(g, "(continue)"); break;
    case JUMP_PANIC: emit_panic(g, context); break;
    case JUMP_EXIT: emit(g, "(do io/exit %u)", gen_between(g, 0, 3)); break;
    case JUMP_NONE: break;
    case JUMP_RETURN:
        emit(g, "(return ");
        emit_term(g, context_of_operand(context), context.result);
        emit(g, ")");
    }
}

bool emit_guarded_jump(Generator *g, GenContext context, const GenType *type) {
    Jump jump = choose_jump(g, context);
    if (jump == JUMP_NONE) return false;
    emit(g, "(if ");
    emit_condition(g, context);
    emit(g, " ");
    emit_jump(g, context, jump);
    if (type) {
        emit(g, " ");
        emit_term(g, context_of_branch(context), type);
    }
    emit(g, ")");
    return true;
}

/* What follows it is dead code, which the compiler must also get right. */
static bool emit_bare_jump(Generator *g, GenContext context, const GenType *type) {
    Jump jump = choose_jump(g, context);
    if (jump == JUMP_NONE) return false;
    emit_the(g, type);
    emit_jump(g, context, jump);
    emit(g, ")");
    return true;
}

static bool emit_try(Generator *g, GenContext context, const GenType *type) {
    const GenType *result = context.result;
    if (!result || !(gen_is(result, BUILTIN_OPTION) || gen_is(result, BUILTIN_RESULT))) return false;
    emit(g, "(try ");
    emit_term(g, context_of_operand(context),
              gen_con(g->arena, result->data, type, result->args.items[result->args.count - 1]));
    emit(g, ")");
    return true;
}

static bool emit_catch(Generator *g, GenContext context, const GenType *type) {
    if (!g->swarm.catches) return false;
    uint32_t outer = g->scope.count;
    GenVariable value = gen_fresh(g, type, true), message = gen_fresh(g, g->plain[BUILTIN_STR], true);
    emit(g, "(match (catch");
    emit_block(g, context_of_operand(context), type);
    emit(g, ") (case (Ok %s) %s) (case (Err %s) ", value.name, value.name, message.name);
    gen_declare(g, message);
    emit_term(g, context_of_branch(context), type);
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

static bool has_field(const GenVariable *variable, const void *wanted) {
    return field_of_type(variable->type, wanted) != UINT32_MAX;
}

static bool emit_get(Generator *g, GenContext context, const GenType *type) {
    WantedField wanted = {g->arena, type};
    const GenVariable *record = gen_find(g, context, has_field, &wanted);
    if (!record) return false;
    emit(g, "(get ");
    if (gen_chance(g, 75))
        emit_use(g, record);
    else
        emit_term(g, context_of_operand(context), record->type);
    emit(g, " %s)", gen_field_name(g->arena, record->type->data, field_of_type(record->type, &wanted)));
    return true;
}

static bool emit_with(Generator *g, GenContext context, const GenType *type) {
    if (type->kind != TYPE_CON || !type->data->is_record) return false;
    GenTypes fields = gen_fields(g->arena, type, &type->data->ctors.items[0]);
    uint32_t first = random_below(&g->random, fields.count);
    emit(g, "(with ");
    emit_term(g, context_of_operand(context), type);
    for (uint32_t i = gen_between(g, 1, MIN(2, fields.count)); i-- > 0;) {
        uint32_t index = (first + i) % fields.count;
        emit(g, " (%s ", gen_field_name(g->arena, type->data, index));
        emit_term(g, context_of_operand(context), fields.items[index]);
        emit(g, ")");
    }
    emit(g, ")");
    return true;
}

/* With the operands that the optimiser has rules for, and those that make an operation panic. */
bool emit_arithmetic(Generator *g, GenContext context, const GenType *type) {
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
            emit_term(g, context_of_operand(context), type);
    }
    emit(g, ")");
    return true;
}

static bool emit_updated(Generator *g, GenContext context, const GenType *type) {
    const GenVariable *subject = gen_find_typed(g, context, type);
    return subject && emit_update_call(g, context, *subject);
}

typedef struct {
    TermWriter *emit;
    uint32_t weight; /* forms that seldom fit have more */
    bool is_essential;
} TermChoice;

/* What is written for its shape, and not for one head word. */
static const TermChoice IDIOMS[] = {
    {emit_construction, 16, true},  {emit_declared_call, 24, true}, {emit_recursive_call, 60, true},
    {emit_closure_call, 14, false}, {emit_updated, 12, false},      {emit_rebuild, 16, false},
    {emit_iter, 24, false},         {emit_guarded_jump, 6, false},  {emit_bare_jump, 1, false},
    {emit_arithmetic, 24, false},
};

enum { CHOICE_COUNT = TERM_KIND_COUNT + G_N_ELEMENTS(IDIOMS) };
G_STATIC_ASSERT((int)CHOICE_COUNT <= (int)GEN_MAX_FORMS);

/* Without a weight for a form that is written only as a part of something else. */
static TermChoice choice_of_form(TermKind kind) {
    switch (kind) {
    case TERM_APP: return (TermChoice){emit_library_call, 30, true};
    case TERM_IF: return (TermChoice){emit_if, 7, false};
    case TERM_COND: return (TermChoice){emit_cond, 2, false};
    case TERM_AND: return (TermChoice){emit_logic, 10, false};
    case TERM_MATCH: return (TermChoice){emit_match, 8, false};
    case TERM_LET: return (TermChoice){emit_let, 3, false};
    case TERM_BLOCK: return (TermChoice){emit_seq, 4, false};
    case TERM_MUT: return (TermChoice){emit_mut, 5, false};
    case TERM_LOOP: return (TermChoice){emit_loop, 5, false};
    case TERM_FOR_YIELD: return (TermChoice){emit_for_yield, 16, false};
    case TERM_TRY: return (TermChoice){emit_try, 14, false};
    case TERM_CATCH: return (TermChoice){emit_catch, 4, false};
    case TERM_GET: return (TermChoice){emit_get, 20, false};
    case TERM_AT: return (TermChoice){emit_at, 14, false};
    case TERM_WITH: return (TermChoice){emit_with, 20, false};
    /* Statements: see blocks.c. */
    case TERM_ASSIGN:
    case TERM_UPDATE:
    case TERM_VAR:
    case TERM_WHILE:
    case TERM_FOR:
        /* Parts of the idioms and of the forms above. */
    case TERM_TAIL_APP:
    case TERM_DO:
    case TERM_LAM:
    case TERM_OR:
    case TERM_RECUR:
    case TERM_BREAK:
    case TERM_CONTINUE:
    case TERM_RETURN:
    case TERM_LIST:
    case TERM_STR:
    case TERM_THE:
    case TERM_INVALID:
    case TERM_LITERAL:
    case TERM_NAME:
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR: break;
    }
    return (TermChoice){0};
}

static TermChoice choice_at(uint32_t index) {
    return index < TERM_KIND_COUNT ? choice_of_form(index) : IDIOMS[index - TERM_KIND_COUNT];
}

void gen_swarm_terms(Generator *g) {
    for (uint32_t i = 0; i < CHOICE_COUNT; i++) {
        TermChoice choice = choice_at(i);
        g->swarm.terms[i] = choice.is_essential ? choice.weight : gen_swarm_weight(g, choice.weight);
    }
}

static bool emit_compound(Generator *g, GenContext context, const GenType *type) {
    g->budget--;
    for (int attempt = 0; attempt < 6; attempt++)
        if (choice_at(random_weighted(&g->random, g->swarm.terms, CHOICE_COUNT)).emit(g, context, type))
            return true;
    return false;
}

void emit_term(Generator *g, GenContext context, const GenType *type) {
    g->cost += context.iterations;
    bool may_nest = context.depth > 0 && g->budget > 0;
    if (context.loop && gen_chance(g, may_nest ? 45 : 85)) {
        emit_recur(g, context);
        return;
    }
    bool wants_variable = !context.loop && !context.is_tail && gen_chance(g, g->swarm.variable_percent);
    const GenVariable *variable = wants_variable ? gen_find_typed(g, context, type) : NULL;
    if (variable)
        emit_use(g, variable);
    else if (!may_nest || !emit_compound(g, context, type))
        emit_leaf(g, context, type);
}
