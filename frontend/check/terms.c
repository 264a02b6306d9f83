/* Checking terms. One that only chooses or sequences other terms hands its expectation down to them, so that
 * an error points at the arm that is wrong; any other has a type of its own, which must then meet the
 * expectation. */
#include "frontend/check/body.h"

void check_operand(CheckedBody *body, Term *term, Type *expected) {
    check_term(body, term, (Expectation){.type = expected});
}

Type *infer_term(CheckedBody *body, Term *term) {
    Type *type = new_unknown(body);
    check_operand(body, term, type);
    return type;
}

static Type *unit_type(const CheckedBody *body) {
    return scalar_type(body->checker, BUILTIN_UNIT);
}

Type *literal_type(const CheckedBody *body, Literal literal) {
    switch (literal.kind) {
    case LITERAL_UNIT: return scalar_type(body->checker, BUILTIN_UNIT);
    case LITERAL_BOOL: return scalar_type(body->checker, BUILTIN_BOOL);
    case LITERAL_INT: return scalar_type(body->checker, BUILTIN_INT);
    case LITERAL_FLOAT: return scalar_type(body->checker, BUILTIN_FLOAT);
    case LITERAL_CHAR: return scalar_type(body->checker, BUILTIN_CHAR);
    case LITERAL_STR: return scalar_type(body->checker, BUILTIN_STR);
    }
    g_assert_not_reached();
}

static void check_condition(CheckedBody *body, Term *term) {
    check_term(body, term,
               (Expectation){scalar_type(body->checker, BUILTIN_BOOL),
                             .why = "a condition is a Bool; nothing else counts as true or false"});
}

static void check_statement(CheckedBody *body, Term *term) {
    const Term *last = term->kind == TERM_BLOCK ? term->terms.items[term->terms.count - 1] : term;
    check_term(body, term, (Expectation){unit_type(body), .statement = last});
}

static void check_let(CheckedBody *body, Term *let, Expectation wanted) {
    Pattern *pattern = let->let.pattern;
    Name outer = body->being_bound;
    if (pattern->kind == PATTERN_BIND && let->let.value->kind == TERM_LAM)
        body->being_bound = pattern->local->ident.name;
    Type *type = infer_term(body, let->let.value);
    body->being_bound = outer;
    check_irrefutable(body, pattern, type, "let");
    wanted.why = "a block that ends in a `let` gives Unit; put its value after the `let`";
    expect_type(body, let, unit_type(body), wanted);
}

static void check_block(CheckedBody *body, const Term *block, Expectation wanted) {
    uint32_t scope = body->scope.count, last = block->terms.count - 1;
    for (uint32_t i = 0; i < last; i++) check_statement(body, block->terms.items[i]);
    check_term(body, block->terms.items[last], wanted);
    leave_scope(body, scope, block->span);
}

static void check_if(CheckedBody *body, const Term *term, Expectation wanted) {
    check_condition(body, term->branch.condition);
    if (!term->branch.otherwise) {
        wanted.why = "an `if` with one arm gives Unit; add the arm for a false condition";
        if (!fits(body, unit_type(body), wanted.type, term->span))
            diag_help(report_mismatch(body, term->span, unit_type(body), wanted.type), "%s", wanted.why);
    }
    check_term(body, term->branch.then, wanted);
    if (term->branch.otherwise) check_term(body, term->branch.otherwise, wanted);
}

static void check_arm(CheckedBody *body, const Case *arm, Expectation wanted) {
    if (arm->condition) check_condition(body, arm->condition);
    check_term(body, arm->body, wanted);
}

static void check_coverage(CheckedBody *body, const Term *match) {
    g_autoptr(GPtrArray) unguarded = g_ptr_array_new();
    EACH (i, match->match.cases)
        if (!match->match.cases.items[i].condition)
            g_ptr_array_add(unguarded, match->match.cases.items[i].pattern);
    const char *missing = find_missing_pattern(
        body, (Patterns){(Pattern **)unguarded->pdata, .count = unguarded->len}, match->span);
    if (missing)
        diag_help(diag_error(body->errors, ERROR_NOT_EXHAUSTIVE, match->span,
                             "this `match` is not exhaustive: it misses `%s`", missing),
                  "add `(case %s ...)`%s", missing,
                  unguarded->len < match->match.cases.count ? "; a case with a `when` does not count" : "");
}

static void check_match(CheckedBody *body, const Term *term, Expectation wanted) {
    Type *subject = infer_term(body, term->match.subject);
    bool sound = true;
    EACH (i, term->match.cases) {
        uint32_t scope = body->scope.count;
        sound &= check_pattern(body, term->match.cases.items[i].pattern, subject);
        check_arm(body, &term->match.cases.items[i], wanted);
        leave_scope(body, scope, term->match.cases.items[i].body->span);
    }
    if (sound) check_coverage(body, term);
}

static void check_loop(CheckedBody *body, const Term *term, Expectation wanted) {
    uint32_t scope = body->scope.count;
    EACH (i, term->scope.bindings) {
        const Binding *binding = &term->scope.bindings.items[i];
        Type *type = resolve_annotation(body, binding->annotation);
        check_operand(body, binding->value, type);
        bind_local(body, binding->local, type);
    }
    const Term *outer_loop = body->function->loop;
    body->function->loop = term;
    wanted.is_loop_tail = true;
    check_term(body, term->scope.body, wanted);
    body->function->loop = outer_loop;
    leave_scope(body, scope, term->span);
}

static void report_stray_jump(CheckedBody *body, const Term *term, const char *word, const char *target) {
    Diagnostic *error = diag_error(body->errors, ERROR_MISPLACED_JUMP, term->span,
                                   "this `%s` is not inside %s", word, target);
    if (body->function->lam)
        diag_help(error, "`%s` cannot leave a `lam`", word);
    else if (body->function->loop)
        diag_help(error, "a `loop` ends by giving a value, and goes round again with `recur`");
}

static void check_recur(CheckedBody *body, const Term *term, Expectation wanted) {
    const Term *loop = body->function->loop;
    uint32_t count = term->terms.count;
    bool matches = loop && loop->scope.bindings.count == count;
    if (!loop)
        report_stray_jump(body, term, "recur", "the body of a `loop`");
    else if (!wanted.is_loop_tail)
        diag_help(diag_error(body->errors, ERROR_NOT_IN_TAIL_POSITION, term->span,
                             "`recur` is not in the tail position of its `loop`"),
                  "it must be the last thing that the loop does; carry a partial result in one more binder");
    else if (!matches)
        diag_help(diag_error(body->errors, ERROR_ARGUMENT_COUNT, term->span,
                             "`recur` is given %u value%s, but its `loop` has %u", count,
                             count == 1 ? "" : "s", loop->scope.bindings.count),
                  "give a value for each binder, in order, even for one that stays the same");
    EACH (i, term->terms)
        check_operand(body, term->terms.items[i],
                      matches ? loop->scope.bindings.items[i].local->type : give_up(body));
}

static void check_break(CheckedBody *body, const Term *term) {
    if (!body->function->can_break)
        report_stray_jump(body, term, term->kind == TERM_BREAK ? "break" : "continue",
                          "the block of a `while`, `for` or `for-yield`");
}

static Type *function_result(CheckedBody *body, const Term *term, const char *word) {
    return require_function(body, term, word) ? body->function->result : give_up(body);
}

/* `yielded` is NULL for a block whose value is not kept. */
static void check_loop_block(CheckedBody *body, Term *block, Type *yielded) {
    bool could_break = body->function->can_break;
    body->function->can_break = true;
    if (yielded)
        check_operand(body, block, yielded);
    else
        check_statement(body, block);
    body->function->can_break = could_break;
}

static Type *infer_while(CheckedBody *body, const Term *term) {
    check_condition(body, term->branch.condition);
    check_loop_block(body, term->branch.then, NULL);
    return unit_type(body);
}

static Type *expected_element(CheckedBody *body, Type *expected) {
    return type_builtin(expected) == BUILTIN_LIST ? type_resolve(expected)->args.items[0] : new_unknown(body);
}

static Type *infer_for(CheckedBody *body, Term *term, Type *expected) {
    Type *source = infer_term(body, term->each.source);
    Types element = new_unknowns(body, 1);
    add_demand(body, (Demand){DEMAND_SOURCE, term, source, term->each.source->span, .parts = element});
    uint32_t scope = body->scope.count;
    Type *yielded = term->kind == TERM_FOR_YIELD ? expected_element(body, expected) : NULL;
    check_irrefutable(body, term->each.pattern, element.items[0], yielded ? "for-yield" : "for");
    check_loop_block(body, term->each.body, yielded);
    leave_scope(body, scope, term->span);
    return yielded ? builtin_type(body->checker, BUILTIN_LIST, yielded, NULL) : unit_type(body);
}

static Type *infer_list(CheckedBody *body, const Term *term, Type *expected) {
    Type *element = expected_element(body, expected);
    EACH (i, term->terms)
        check_term(body, term->terms.items[i],
                   (Expectation){element, .why = "all elements of a List have one type"});
    return builtin_type(body->checker, BUILTIN_LIST, element, NULL);
}

static Type *infer_str(CheckedBody *body, const Term *term) {
    EACH (i, term->terms) {
        Term *part = term->terms.items[i];
        Type *type = infer_term(body, part);
        PUSH(body->arena, body->obligations,
             ((Obligation){body->checker->program->builtin_classes[CLASS_SHOW], type, {"str", part->span}}));
    }
    return scalar_type(body->checker, BUILTIN_STR);
}

static Type *infer_try(CheckedBody *body, Term *term) {
    Types parts = new_types(body->checker, 2);
    parts.items[0] = new_unknown(body);
    parts.items[1] = function_result(body, term, "try");
    add_demand(body, (Demand){DEMAND_TRY, term, infer_term(body, term->operand), term->operand->span,
                              .parts = parts});
    return parts.items[0];
}

static void report_repeated_fields(CheckedBody *body, const Term *with) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH (i, with->record.fields) {
        Ident name = with->record.fields.items[i].name;
        if (!g_hash_table_add(seen, (void *)name.name))
            diag_error(body->errors, ERROR_DUPLICATE_NAME, name.span, "the field `%s` is replaced twice",
                       name.name);
    }
}

/* `get` and `with`. */
static Type *infer_record(CheckedBody *body, Term *term) {
    Type *record = infer_term(body, term->record.subject);
    Types fields = new_unknowns(body, term->record.fields.count);
    add_demand(body, (Demand){DEMAND_FIELDS, term, record, term->record.subject->span, .parts = fields});
    if (term->kind == TERM_GET) return fields.items[0];
    if (fields.count > 1) report_repeated_fields(body, term);
    EACH (i, fields) check_operand(body, term->record.fields.items[i].value, fields.items[i]);
    return record;
}

static Type *infer_the(CheckedBody *body, const Term *term, Expectation wanted) {
    Type *type = resolve_annotation(body, term->the.annotation);
    check_term(body, term->the.value,
               (Expectation){type, wanted.is_tail, .is_loop_tail = wanted.is_loop_tail});
    return type;
}

/* Returns the term's own type, or NULL if it takes the expected one. */
static Type *check_by_kind(CheckedBody *body, Term *term, Expectation wanted) {
    switch (term->kind) {
    case TERM_LITERAL: return literal_type(body, term->literal);
    case TERM_NAME: return infer_name(body, term);
    case TERM_APP:
    case TERM_TAIL_APP:
    case TERM_DO: return infer_call(body, term, wanted);
    case TERM_LAM: return infer_lam(body, term, wanted.type);
    case TERM_ASSIGN: return infer_assign(body, term);
    case TERM_UPDATE: return infer_update(body, term);
    case TERM_AT: return infer_at(body, term);
    case TERM_WHILE: return infer_while(body, term);
    case TERM_FOR:
    case TERM_FOR_YIELD: return infer_for(body, term, wanted.type);
    case TERM_TRY: return infer_try(body, term);
    case TERM_LIST: return infer_list(body, term, wanted.type);
    case TERM_STR: return infer_str(body, term);
    case TERM_GET:
    case TERM_WITH: return infer_record(body, term);
    case TERM_THE: return infer_the(body, term, wanted);
    case TERM_CATCH:
        return builtin_type(body->checker, BUILTIN_RESULT, infer_term(body, term->operand),
                            scalar_type(body->checker, BUILTIN_STR));
    case TERM_AND:
    case TERM_OR:
        EACH (i, term->terms) check_condition(body, term->terms.items[i]);
        return scalar_type(body->checker, BUILTIN_BOOL);
    case TERM_VAR: check_var(body, term, wanted); return NULL;
    case TERM_MUT:
    case TERM_BLOCK: check_block(body, term, wanted); return NULL;
    case TERM_LET: check_let(body, term, wanted); return NULL;
    case TERM_IF: check_if(body, term, wanted); return NULL;
    case TERM_COND:
        EACH (i, term->match.cases) check_arm(body, &term->match.cases.items[i], wanted);
        return NULL;
    case TERM_MATCH: check_match(body, term, wanted); return NULL;
    case TERM_LOOP: check_loop(body, term, wanted); return NULL;
    case TERM_RECUR: check_recur(body, term, wanted); return NULL;
    case TERM_BREAK:
    case TERM_CONTINUE: check_break(body, term); return NULL;
    case TERM_RETURN: check_operand(body, term->operand, function_result(body, term, "return")); return NULL;
    case TERM_INVALID:
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR: break;
    }
    return give_up(body);
}

void check_term(CheckedBody *body, Term *term, Expectation wanted) {
    if (!has_room(body->checker, term->span)) term->kind = TERM_INVALID;
    term->innermost = innermost_local(body);
    Type *own = check_by_kind(body, term, wanted);
    term->type = own ? own : wanted.type;
    if (own) expect_type(body, term, own, wanted);
    settle_ready_demands(body);
}
