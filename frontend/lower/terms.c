/* Terms: as a value, into a destination, or as a condition. */
#include "frontend/lower/lowering.h"

static const char *form_name(const Term *term) {
    static const char *const names[] = {[TERM_LITERAL] = "literal", [TERM_LOCAL] = "name",
                                        [TERM_GLOBAL] = "name",     [TERM_CTOR] = "ctor",
                                        [TERM_CALL] = "app",        [TERM_LAM] = "lam",
                                        [TERM_BLOCK] = "seq",       [TERM_LET] = "let",
                                        [TERM_IF] = "if",           [TERM_COND] = "cond",
                                        [TERM_AND] = "and",         [TERM_OR] = "or",
                                        [TERM_MATCH] = "match",     [TERM_LOOP] = "loop",
                                        [TERM_RECUR] = "recur",     [TERM_MUT] = "mut",
                                        [TERM_ASSIGN] = "assign",   [TERM_WHILE] = "while",
                                        [TERM_FOR] = "for",         [TERM_FOR_YIELD] = "for-yield",
                                        [TERM_BREAK] = "break",     [TERM_CONTINUE] = "continue",
                                        [TERM_RETURN] = "return",   [TERM_TRY] = "try",
                                        [TERM_LIST] = "list",       [TERM_STR] = "str",
                                        [TERM_GET] = "get",         [TERM_WITH] = "with",
                                        [TERM_CATCH] = "catch",     [TERM_THE] = "the"};
    if (term->kind == TERM_CALL && (term->call.is_tail || term->call.is_do))
        return term->call.is_tail ? "tail-app" : "do";
    return names[term->kind];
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
}

MirValues lower_literal(LoweredBody *body, Literal literal) {
    switch (literal.kind) {
    case LITERAL_UNIT: return NO_VALUES;
    case LITERAL_FLOAT: return one_word(body, mir_float(body->at.program, literal.real));
    case LITERAL_STR: return one_word(body, mir_text(body->at.program, literal.bytes, literal.length));
    default: return one_word(body, int_value(body, literal.integer));
    }
}

MirValues lower_carried(LoweredBody *body, Term *term) {
    MirValues words = lower_value(body, term);
    while (term->kind == TERM_THE) term = term->the.value;
    if (term->kind != TERM_LITERAL || term->literal.kind != LITERAL_STR) return words;
    blame(body, term);
    return one_word(body, emit_prim(body, PRIM_HEAP_STR, words));
}

/* Lowers all of a block, `mut` or `the` but the term that gives its value, which it returns. */
static Term *lower_lead_up(LoweredBody *body, Term *term) {
    if (term->kind == TERM_THE) return term->the.value;
    if (term->kind == TERM_MUT) {
        EACH (i, term->scope.bindings) {
            Binding binding = term->scope.bindings.items[i];
            set_local(body, binding.local, lower_value(body, binding.value));
        }
        return term->scope.body;
    }
    for (uint32_t i = 0; i + 1 < term->terms.count; i++) lower_value(body, term->terms.items[i]);
    return term->terms.items[term->terms.count - 1];
}

static Term *skip_to_last(LoweredBody *body, Term *term) {
    while (term->kind == TERM_BLOCK || term->kind == TERM_MUT || term->kind == TERM_THE) {
        enter_term(body, term);
        term = lower_lead_up(body, term);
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

typedef void LowerInto(LoweredBody *body, Term *term, Destination to);

/* NULL for a term that computes its value without branching. */
static LowerInto *branching_form(const Term *term) {
    switch (term->kind) {
    case TERM_IF: return lower_if;
    case TERM_COND: return lower_cond;
    case TERM_AND:
    case TERM_OR: return lower_truth;
    case TERM_MATCH: return lower_match;
    case TERM_LOOP: return lower_loop;
    case TERM_RECUR: return lower_recur;
    case TERM_CATCH: return lower_catch;
    case TERM_RETURN: return lower_return;
    case TERM_BREAK:
    case TERM_CONTINUE: return lower_break_or_continue;
    case TERM_CALL: return term->call.is_tail ? lower_tail_call : NULL;
    default: return NULL;
    }
}

void lower_into(LoweredBody *body, Term *term, Destination to) {
    term = skip_to_last(body, term);
    LowerInto *lower = branching_form(term);
    if (lower) {
        enter_term(body, term);
        blame(body, term);
        lower(body, term, to);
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

static void lower_statement(LoweredBody *body, Term *term) {
    if (term->kind == TERM_WHILE) {
        lower_while(body, term);
    } else if (term->kind == TERM_LET) {
        bind_pattern(body, term->let.pattern, lower_value(body, term->let.value));
    } else {
        MirValues words = lower_value(body, term->assign.value);
        write_mutable(body, body->frame->slots[term->assign.target->name.local->index].mutable, words);
    }
}

MirValues lower_value(LoweredBody *body, Term *term) {
    term = skip_to_last(body, term);
    if (branching_form(term)) {
        MirBlock *join = new_join(body, shape_in_frame(body, term->type));
        lower_into(body, term, (Destination){.join = join});
        move_to(body, join);
        return join->params;
    }
    enter_term(body, term);
    switch (term->kind) {
    case TERM_LITERAL: return lower_literal(body, term->literal);
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR: return lower_name(body, term);
    case TERM_CALL: return lower_call(body, term);
    case TERM_LAM: return one_word(body, lower_lam(body, term));
    case TERM_FOR:
    case TERM_FOR_YIELD: return lower_for(body, term);
    case TERM_TRY: return lower_try(body, term);
    case TERM_LIST: return lower_list(body, term);
    case TERM_STR: return one_word(body, lower_str(body, term));
    case TERM_GET: return lower_get(body, term);
    case TERM_WITH: return lower_with(body, term);
    default: lower_statement(body, term); return NO_VALUES;
    }
}

MirValue *lower_word(LoweredBody *body, Term *term) {
    return lower_value(body, term).items[0];
}
