/* Terms: as a value, into a destination, or as a condition. */
#include "frontend/lower/lowering.h"

/* How a kind of term is lowered. Exactly one member is set. */
typedef struct {
    /* For a term that computes its value without branching. */
    MirValues (*value)(LoweredBody *body, Term *term);
    /* For one that branches or jumps: each of its arms delivers to the destination. */
    void (*into)(LoweredBody *body, Term *term, Destination to);
    /* For one whose value is that of a term inside it: lowers what comes first, and gives that term. */
    Term *(*lead_up)(LoweredBody *body, Term *term);
} LoweringRule;

static LoweringRule rule_of(TermKind kind);

static const char *form_name(const Term *term) {
    if (term_head_word(term->kind)) return term_head_word(term->kind);
    if (term->kind == TERM_LITERAL) return "literal";
    return term->kind == TERM_CTOR ? "ctor" : "name";
}

/* Only the program's own terms are marked, so that the prelude's do not count as having been tested. */
static void enter_term(LoweredBody *body, const Term *term) {
    if (body->frame->decl->module->is_prelude) return;
    emit_mark(body, form_name(term));
    check_refs(body->lowering, shape_in_frame(body, term->type), term->span);
}

void set_local(LoweredBody *body, const Local *local, MirValues words) {
    LocalSlot *slot = &body->frame->slots[local->index];
    if (local->is_var)
        slot->mutable = new_mutable(body, shape_in_frame(body, local->type), words);
    else
        slot->words = words;
    name_words(body, local, words);
}

MirValues lower_literal(LoweredBody *body, Literal literal) {
    switch (literal.kind) {
    case LITERAL_UNIT: return NO_VALUES;
    case LITERAL_FLOAT: return one_word(body, mir_float(body->at.program, literal.real));
    case LITERAL_STR: return one_word(body, mir_text(body->at.program, literal.bytes, literal.length));
    case LITERAL_BOOL:
    case LITERAL_INT:
    case LITERAL_CHAR: break;
    }
    return one_word(body, int_value(body, literal.integer));
}

MirValues lower_carried(LoweredBody *body, Term *term) {
    MirValues words = lower_value(body, term);
    while (term->kind == TERM_THE) term = term->the.value;
    if (term->kind != TERM_LITERAL || term->literal.kind != LITERAL_STR) return words;
    blame(body, term);
    return one_word(body, emit_prim(body, PRIM_HEAP_STR, words));
}

static Term *lower_statements(LoweredBody *body, Term *term) {
    for (uint32_t i = 0; i + 1 < term->terms.count; i++) lower_value(body, term->terms.items[i]);
    return term->terms.items[term->terms.count - 1];
}

static Term *skip_annotation(G_GNUC_UNUSED LoweredBody *body, Term *term) {
    return term->the.value;
}

static Term *skip_to_last(LoweredBody *body, Term *term) {
    while (rule_of(term->kind).lead_up) {
        enter_term(body, term);
        term = rule_of(term->kind).lead_up(body, term);
    }
    return term;
}

/* Goes on if the `and` or `or` is true. */
static void lower_connective(LoweredBody *body, Term *term, MirBlock *otherwise) {
    MirBlock *holds = new_block(body);
    EACH (i, term->terms) {
        bool decides = term->kind == TERM_AND || i + 1 == term->terms.count;
        MirBlock *next = decides ? otherwise : new_block(body);
        lower_guard(body, term->terms.items[i], next);
        if (!decides) {
            emit_jump(body, holds, NO_VALUES);
            move_to(body, next);
        }
    }
    emit_jump(body, holds, NO_VALUES);
    move_to(body, holds);
}

void lower_guard(LoweredBody *body, Term *term, MirBlock *otherwise) {
    term = skip_to_last(body, term);
    if (term->kind != TERM_AND && term->kind != TERM_OR) {
        emit_guard(body, lower_word(body, term), otherwise);
        return;
    }
    enter_term(body, term);
    lower_connective(body, term, otherwise);
}

/* Goes on if the condition is false. */
static void lower_case(LoweredBody *body, Term *condition, Term *result, Destination to) {
    MirBlock *otherwise = new_block(body);
    lower_guard(body, condition, otherwise);
    lower_into(body, result, to);
    move_to(body, otherwise);
}

static void lower_if(LoweredBody *body, Term *term, Destination to) {
    lower_case(body, term->branch.condition, term->branch.then, to);
    if (term->branch.otherwise)
        lower_into(body, term->branch.otherwise, to);
    else
        deliver(body, to, NO_VALUES);
}

static void lower_cond(LoweredBody *body, Term *term, Destination to) {
    EACH (i, term->match.cases) {
        Case next = term->match.cases.items[i];
        if (next.condition)
            lower_case(body, next.condition, next.body, to);
        else
            lower_into(body, next.body, to);
    }
}

/* The last term's value is the whole's, so a call there can be the function's last act. */
static void lower_truth(LoweredBody *body, Term *term, Destination to) {
    bool is_and = term->kind == TERM_AND;
    MirBlock *decided = new_block(body);
    for (uint32_t i = 0; i + 1 < term->terms.count; i++) {
        MirBlock *otherwise = is_and ? decided : new_block(body);
        lower_guard(body, term->terms.items[i], otherwise);
        if (is_and) continue;
        emit_jump(body, decided, NO_VALUES);
        move_to(body, otherwise);
    }
    lower_into(body, term->terms.items[term->terms.count - 1], to);
    move_to(body, decided);
    deliver(body, to, VALUES(int_value(body, !is_and)));
}

static void lower_return(LoweredBody *body, Term *term, Destination to) {
    (void)to;
    lower_into(body, term->operand, body->frame->exit);
}

static void lower_break_or_continue(LoweredBody *body, Term *term, Destination to) {
    (void)to;
    emit_jump(body, term->kind == TERM_BREAK ? body->frame->after_loop : body->frame->next_iteration,
              NO_VALUES);
}

void lower_into(LoweredBody *body, Term *term, Destination to) {
    term = skip_to_last(body, term);
    if (rule_of(term->kind).into) {
        enter_term(body, term);
        blame(body, term);
        rule_of(term->kind).into(body, term, to);
        return;
    }
    MirValues words = to.heap_literals ? lower_carried(body, term) : lower_value(body, term);
    blame(body, term);
    deliver(body, to, words);
}

static MirValues lower_name(LoweredBody *body, Term *term) {
    if (term->kind == TERM_LOCAL) {
        const LocalSlot *slot = &body->frame->slots[term->name.local->index];
        return term->name.local->is_var ? read_mutable(body, slot->mutable) : slot->words;
    }
    blame(body, term);
    if (term->kind == TERM_CTOR && term->name.ctor->fields.count == 0)
        return make_ctor(body, shape_in_frame(body, term->type), term->name.ctor->index, NO_VALUES);
    if (term->kind == TERM_GLOBAL && term->name.decl->kind == DECL_CONST)
        return lower_const_use(body, term->name.decl);
    return one_word(body, lower_function_value(body, term));
}

static MirValues lower_literal_term(LoweredBody *body, Term *term) {
    return lower_literal(body, term->literal);
}

static MirValues lower_let(LoweredBody *body, Term *term) {
    bind_pattern(body, term->let.pattern, lower_value(body, term->let.value));
    return NO_VALUES;
}

static MirValues lower_var(LoweredBody *body, Term *term) {
    set_local(body, term->var.local, lower_value(body, term->var.value));
    return NO_VALUES;
}

static LoweringRule rule_of(TermKind kind) {
    switch (kind) {
    case TERM_LITERAL: return (LoweringRule){.value = lower_literal_term};
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR: return (LoweringRule){.value = lower_name};
    case TERM_APP:
    case TERM_DO: return (LoweringRule){.value = lower_call};
    case TERM_LAM: return (LoweringRule){.value = lower_lam};
    case TERM_LET: return (LoweringRule){.value = lower_let};
    case TERM_ASSIGN: return (LoweringRule){.value = lower_assign};
    case TERM_UPDATE: return (LoweringRule){.value = lower_update};
    case TERM_VAR: return (LoweringRule){.value = lower_var};
    case TERM_AT: return (LoweringRule){.value = lower_at};
    case TERM_WHILE: return (LoweringRule){.value = lower_while};
    case TERM_TRY: return (LoweringRule){.value = lower_try};
    case TERM_LIST: return (LoweringRule){.value = lower_list};
    case TERM_STR: return (LoweringRule){.value = lower_str};
    case TERM_GET: return (LoweringRule){.value = lower_get};
    case TERM_WITH: return (LoweringRule){.value = lower_with};
    case TERM_FOR:
    case TERM_FOR_YIELD: return (LoweringRule){.value = lower_for};
    case TERM_TAIL_APP: return (LoweringRule){.into = lower_tail_call};
    case TERM_IF: return (LoweringRule){.into = lower_if};
    case TERM_COND: return (LoweringRule){.into = lower_cond};
    case TERM_MATCH: return (LoweringRule){.into = lower_match};
    case TERM_LOOP: return (LoweringRule){.into = lower_loop};
    case TERM_RECUR: return (LoweringRule){.into = lower_recur};
    case TERM_CATCH: return (LoweringRule){.into = lower_catch};
    case TERM_RETURN: return (LoweringRule){.into = lower_return};
    case TERM_AND:
    case TERM_OR: return (LoweringRule){.into = lower_truth};
    case TERM_BREAK:
    case TERM_CONTINUE: return (LoweringRule){.into = lower_break_or_continue};
    case TERM_MUT:
    case TERM_BLOCK: return (LoweringRule){.lead_up = lower_statements};
    case TERM_THE: return (LoweringRule){.lead_up = skip_annotation};
    case TERM_INVALID:
    case TERM_NAME: break; /* a checked program has neither */
    }
    g_assert_not_reached();
}

MirValues lower_value(LoweredBody *body, Term *term) {
    term = skip_to_last(body, term);
    if (rule_of(term->kind).into) {
        MirBlock *join = new_join(body, shape_in_frame(body, term->type));
        lower_into(body, term, (Destination){.join = join});
        move_to(body, join);
        return join->params;
    }
    enter_term(body, term);
    return rule_of(term->kind).value(body, term);
}

MirValue *lower_word(LoweredBody *body, Term *term) {
    return lower_value(body, term).items[0];
}
