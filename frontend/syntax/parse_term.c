/* Parsing terms. term_forms.def gives each head word its shape, and `parser_of` the function that reads the
 * rest. */
#include "base/spelling.h"
#include "frontend/syntax/parsing.h"

#include <string.h>

static Term *parse_term(Parser *parser, const Sexp *item);

static Term *new_term(Parser *parser, TermKind kind, Span span) {
    Term *term = NEW(parser->arena, Term);
    term->kind = kind;
    term->span = span;
    return term;
}

static const char *shape_of(const Sexp *form) {
    return term_form_named(sexp_head(form))->shape;
}

static void reject_part(Parser *parser, const Sexp *form, const Sexp *part, const char *wanted, Term *term) {
    diag_help(report_expected(parser, part, wanted), "write `%s`", shape_of(form));
    term->kind = TERM_INVALID;
}

/* Room for exactly `count` terms. */
static Terms reserve_terms(Parser *parser, uint32_t count) {
    return (Terms){NEW_ARRAY(parser->arena, Term *, count), .capacity = count};
}

static Terms parse_terms(Parser *parser, const Sexp *form, uint32_t first) {
    Terms terms = reserve_terms(parser, form->count - first);
    for (uint32_t i = first; i < form->count; i++)
        PUSH(parser->arena, terms, parse_term(parser, &form->items[i]));
    return terms;
}

/* From the item at `first` to the form's last. */
static Span span_of_rest(const Sexp *form, uint32_t first) {
    Span span = form->items[first].span;
    span.end = form->items[form->count - 1].span.end;
    return span;
}

static Term *parse_binding(Parser *parser, const Sexp *form, const Sexp *value) {
    Term *let = new_term(parser, TERM_LET, form->span);
    let->let.pattern = parse_pattern(parser, &form->items[1]);
    let->let.value = parse_term(parser, value);
    return let;
}

/* `annotation` may be NULL. */
static Binding parse_binder(Parser *parser, const Sexp *name, const Sexp *annotation, const Sexp *value) {
    Binding binding = {.local = parse_local(parser, name)};
    if (annotation) binding.annotation = parse_type(parser, annotation);
    binding.value = parse_term(parser, value);
    return binding;
}

/* (var name TYPE? TERM) */
static Term *parse_var(Parser *parser, const Sexp *form) {
    const TermForm *rule = term_form_named("var");
    if (!has_operands(parser, form, rule->least, rule->most, rule->shape)) {
        parser->decl->is_damaged = true;
        return new_term(parser, TERM_INVALID, form->span);
    }
    Term *term = new_term(parser, TERM_VAR, form->span);
    term->var = parse_binder(parser, &form->items[1], form->count == 4 ? &form->items[2] : NULL,
                             &form->items[form->count - 1]);
    term->var.local->is_var = true;
    return term;
}

static Term *parse_statement(Parser *parser, const Sexp *item) {
    if (sexp_has_head(item, "var")) return parse_var(parser, item);
    if (!sexp_has_head(item, "let")) return parse_term(parser, item);
    if (item->count == 3) return parse_binding(parser, item, &item->items[2]);
    if (item->count != 4 ||
        !(sexp_has_head(&item->items[2], "con") || sexp_has_head(&item->items[2], "fn-type"))) {
        parser->decl->is_damaged |= item->count < 3;
        return parse_term(parser, item);
    }
    Diagnostic *error = diag_error(parser->errors, ERROR_SYNTAX, item->items[2].span, "a `let` has no type");
    diag_help(error, "leave the type out, or write `(let PATTERN (the TYPE TERM))`");
    diag_wrap(error, span_of_rest(item, 2), "(the ", ")");
    diag_certain(error);
    return parse_binding(parser, item, &item->items[3]);
}

static void add_statements(Parser *parser, const Sexp *form, uint32_t first, Term *block) {
    for (uint32_t i = first; i < form->count; i++)
        PUSH(parser->arena, block->terms, parse_statement(parser, &form->items[i]));
}

/* BLOCK = (TERM | (let PAT TERM) | (var name TYPE? TERM))+ */
Term *parse_block(Parser *parser, const Sexp *form, uint32_t first) {
    if (first >= form->count) {
        diag_help(
            diag_error(parser->errors, ERROR_SYNTAX, form->span, "this `%s` has no block", sexp_head(form)),
            "a block is one term or more; `unit` does nothing");
        return new_term(parser, TERM_INVALID, form->span);
    }
    if (first + 1 == form->count && !sexp_has_head(&form->items[first], "let") &&
        !sexp_has_head(&form->items[first], "var"))
        return parse_term(parser, &form->items[first]);
    Term *block = new_term(parser, TERM_BLOCK, span_of_rest(form, first));
    block->terms = reserve_terms(parser, form->count - first);
    add_statements(parser, form, first, block);
    return block;
}

static void parse_seq(Parser *parser, const Sexp *form, Term *term) {
    add_statements(parser, form, 1, term);
}

static void parse_let(Parser *parser, const Sexp *form, Term *term) {
    if (form->count == 3) {
        diag_help(diag_error(parser->errors, ERROR_SYNTAX, form->span,
                             "this `let` has no block to bind its pattern in"),
                  "write `(let PATTERN TERM BLOCK)`, or put it and the terms that use it in a `(seq ...)`");
        term->kind = TERM_INVALID;
        parser->decl->is_damaged = true;
        return;
    }
    term->kind = TERM_BLOCK;
    PUSH(parser->arena, term->terms, parse_binding(parser, form, &form->items[2]));
    add_statements(parser, form, 3, term);
}

static void parse_stray_var(Parser *parser, const Sexp *form, Term *term) {
    diag_help(diag_error(parser->errors, ERROR_SYNTAX, form->span, "this `var` is not directly in a block"),
              "put it and the terms that use it in a `(seq ...)`");
    term->kind = TERM_INVALID;
    parser->decl->is_damaged = true;
}

static void parse_operands(Parser *parser, const Sexp *form, Term *term) {
    term->terms = parse_terms(parser, form, 1);
}

static void parse_catch(Parser *parser, const Sexp *form, Term *term) {
    term->operand = parse_block(parser, form, 1);
}

static void parse_operand(Parser *parser, const Sexp *form, Term *term) {
    term->operand = parse_term(parser, &form->items[1]);
}

static void parse_call(Parser *parser, const Sexp *form, Term *term) {
    if (term->kind == TERM_DO && form->items[1].kind != SEXP_NAME) {
        diag_help(report_expected(parser, &form->items[1], "an operation such as `io/print_str`"),
                  "to run several terms in order, write `(seq TERM...)`");
        term->kind = TERM_INVALID;
        return;
    }
    term->call.callee = parse_term(parser, &form->items[1]);
    term->call.args = parse_terms(parser, form, 2);
}

static void parse_lam(Parser *parser, const Sexp *form, Term *term) {
    static const ClauseForm rules = {"(lam (params PARAM...) (body BLOCK))",
                                     1,
                                     {{"params", 0, .required = true}, {"body", 1, .required = true}}};
    if (!check_clauses(parser, form, &rules)) {
        term->kind = TERM_INVALID;
        return;
    }
    const Sexp *params = find_clause(form, &rules, "params");
    for (uint32_t i = 1; i < params->count; i++)
        PUSH(parser->arena, term->lam.params, parse_lam_param(parser, &params->items[i]));
    term->lam.body = parse_block(parser, find_clause(form, &rules, "body"), 1);
}

static void parse_if(Parser *parser, const Sexp *form, Term *term) {
    if (form->count > 4) {
        diag_help(diag_error(parser->errors, ERROR_MISSING_SEQ, form->items[4].span,
                             "an `if` has at most two arms"),
                  "wrap the terms of one arm in `(seq ...)`");
        term->kind = TERM_INVALID;
        return;
    }
    term->branch.condition = parse_term(parser, &form->items[1]);
    term->branch.then = parse_term(parser, &form->items[2]);
    if (form->count == 4) term->branch.otherwise = parse_term(parser, &form->items[3]);
}

static void parse_cond(Parser *parser, const Sexp *form, Term *term) {
    static const ClauseForm rules = {
        "(cond (case CONDITION BLOCK)... (else BLOCK))",
        1,
        {{"case", 0, .required = true, .repeats = true}, {"else", 1, .required = true}}};
    if (!check_clauses(parser, form, &rules)) {
        term->kind = TERM_INVALID;
        return;
    }
    for (const Sexp *item = form->items + 1; item < form->items + form->count; item++) {
        if (!sexp_has_head(item, "case") ||
            !has_operands(parser, item, 2, ANY_NUMBER, "(case CONDITION BLOCK)"))
            continue;
        Term *condition = parse_term(parser, &item->items[1]);
        PUSH(parser->arena, term->match.cases, ((Case){NULL, condition, parse_block(parser, item, 2)}));
    }
    PUSH(parser->arena, term->match.cases,
         ((Case){.body = parse_block(parser, find_clause(form, &rules, "else"), 1)}));
}

/* (case PAT (when C)? BLOCK) */
static Case parse_case(Parser *parser, const Sexp *form) {
    Case arm = {.pattern = parse_pattern(parser, &form->items[1])};
    const Sexp *guard = form->count > 2 && sexp_has_head(&form->items[2], "when") ? &form->items[2] : NULL;
    if (guard && has_operands(parser, guard, 1, 1, "(when CONDITION)"))
        arm.condition = parse_term(parser, &guard->items[1]);
    arm.body = parse_block(parser, form, guard ? 3 : 2);
    return arm;
}

static void parse_match(Parser *parser, const Sexp *form, Term *term) {
    term->match.subject = parse_term(parser, &form->items[1]);
    for (const Sexp *item = form->items + 2; item < form->items + form->count; item++) {
        if (sexp_has_head(item, "case") && item->count > 1) {
            PUSH(parser->arena, term->match.cases, parse_case(parser, item));
        } else if (sexp_has_head(item, "else")) {
            Diagnostic *error =
                diag_error(parser->errors, ERROR_SYNTAX, item->items[0].span, "a `match` has no `else`");
            diag_help(error, "write `(case _ ...)`");
            diag_edit(error, item->items[0].span, "case _");
            diag_certain(error);
            term->kind = TERM_INVALID;
        } else {
            reject_part(parser, form, item, "`(case PATTERN BLOCK)`", term);
            return;
        }
    }
}

/* A binder may be named like a head word; then only its type tells it from a term. */
static bool is_loop_binder(const Parser *parser, const Sexp *item) {
    if (!sexp_head(item)) return false;
    if (!term_form_named(sexp_head(item))) return true;
    return item->count == 3 && looks_like_type(parser, &item->items[1]);
}

static Term *parse_unwrapped_terms(Parser *parser, const Sexp *loop, uint32_t first) {
    Span terms = span_of_rest(loop, first);
    Diagnostic *error = diag_error(parser->errors, ERROR_MISSING_SEQ, terms,
                                   "a `loop` has one term after its binders, not %u", loop->count - first);
    diag_help(error, "wrap them in `(seq ...)`");
    diag_wrap(error, terms, "(seq ", ")");
    diag_certain(error);
    return parse_block(parser, loop, first);
}

static void parse_loop(Parser *parser, const Sexp *form, Term *term) {
    uint32_t last = form->count - 1, body = 1;
    const Sexp *end = &form->items[last];
    if (sexp_head(end) && !term_form_named(sexp_head(end)) && end->count == 3 &&
        sexp_has_head(&end->items[1], "con")) {
        report_shape(parser, form, "has no term after its binders", shape_of(form));
        term->kind = TERM_INVALID;
        return;
    }
    for (; body < last && is_loop_binder(parser, &form->items[body]); body++) {
        const Sexp *item = &form->items[body];
        if (item->count != 3) {
            reject_part(parser, form, item, "a binder, `(name TYPE TERM)`", term);
            return;
        }
        PUSH(parser->arena, term->scope.bindings,
             parse_binder(parser, &item->items[0], &item->items[1], &item->items[2]));
    }
    term->scope.body = body == last ? parse_term(parser, end) : parse_unwrapped_terms(parser, form, body);
}

/* A `mut` is a block that starts with a `var`. */
static void parse_mut(Parser *parser, const Sexp *form, Term *term) {
    if (!sexp_has_head(&form->items[1], "var")) {
        reject_part(parser, form, &form->items[1], "`(var name TYPE? TERM)`", term);
    } else if (form->count == 2) {
        report_shape(parser, form, "has no block", shape_of(form));
        term->kind = TERM_INVALID;
    } else {
        add_statements(parser, form, 1, term);
    }
}

static void parse_at(Parser *parser, const Sexp *form, Term *term) {
    term->at.subject = parse_term(parser, &form->items[1]);
    term->at.index = parse_term(parser, &form->items[2]);
    if (form->count == 4) term->at.fallback = parse_term(parser, &form->items[3]);
}

/* PLACE = name | (get PLACE field) | (at PLACE TERM TERM?) */
static Term *parse_place(Parser *parser, const Sexp *form, Term *term) {
    Term *place = parse_term(parser, &form->items[1]), *root = place;
    for (Term *part = place; part; part = term_whole(part)) {
        part->is_place = true;
        root = part;
    }
    if (root->kind == TERM_NAME) return place;
    term->kind = TERM_INVALID;
    if (root->kind != TERM_INVALID)
        diag_help(diag_error(parser->errors, ERROR_NOT_A_PLACE, root->span,
                             "`%s` cannot store into this: it is not a place", sexp_head(form)),
                  "a place is the name of a `var`, `(get PLACE field)` or `(at PLACE INDEX)`");
    return place;
}

static void parse_assign(Parser *parser, const Sexp *form, Term *term) {
    term->assign.place = parse_place(parser, form, term);
    term->assign.value = parse_term(parser, &form->items[2]);
}

static void parse_update(Parser *parser, const Sexp *form, Term *term) {
    PUSH(parser->arena, term->call.args, parse_place(parser, form, term));
    term->call.callee = parse_term(parser, &form->items[2]);
    for (uint32_t i = 3; i < form->count; i++)
        PUSH(parser->arena, term->call.args, parse_term(parser, &form->items[i]));
}

static void parse_while(Parser *parser, const Sexp *form, Term *term) {
    term->branch.condition = parse_term(parser, &form->items[1]);
    term->branch.then = parse_block(parser, form, 2);
}

static void parse_for(Parser *parser, const Sexp *form, Term *term) {
    term->each.pattern = parse_pattern(parser, &form->items[1]);
    term->each.source = parse_term(parser, &form->items[2]);
    term->each.body = parse_block(parser, form, 3);
}

static void add_field(Parser *parser, const Sexp *name, const Sexp *value, Term *term) {
    FieldUse field = {.name = parse_name(parser, name, NAME_EITHER, "a field's name")};
    if (value) field.value = parse_term(parser, value);
    if (!field.name.name) term->kind = TERM_INVALID;
    PUSH(parser->arena, term->record.fields, field);
}

static void parse_get(Parser *parser, const Sexp *form, Term *term) {
    term->record.subject = parse_term(parser, &form->items[1]);
    add_field(parser, &form->items[2], NULL, term);
}

static void parse_with(Parser *parser, const Sexp *form, Term *term) {
    term->record.subject = parse_term(parser, &form->items[1]);
    for (const Sexp *item = form->items + 2; item < form->items + form->count; item++) {
        if (!sexp_head(item) || item->count != 2) {
            reject_part(parser, form, item, "a field's name and its new value, `(name TERM)`", term);
            return;
        }
        add_field(parser, &item->items[0], &item->items[1], term);
    }
}

static void parse_the(Parser *parser, const Sexp *form, Term *term) {
    term->the.annotation = parse_type(parser, &form->items[1]);
    term->the.value = parse_term(parser, &form->items[2]);
}

/* Fills in a term, which has the kind of its head word, from a form that has enough items. */
typedef void FormParser(Parser *parser, const Sexp *form, Term *term);

static FormParser *parser_of(TermKind kind) {
    switch (kind) {
    case TERM_APP:
    case TERM_TAIL_APP:
    case TERM_DO: return parse_call;
    case TERM_LET: return parse_let;
    case TERM_IF: return parse_if;
    case TERM_MATCH: return parse_match;
    case TERM_ASSIGN: return parse_assign;
    case TERM_UPDATE: return parse_update;
    case TERM_VAR: return parse_stray_var;
    case TERM_AT: return parse_at;
    case TERM_GET: return parse_get;
    case TERM_LAM: return parse_lam;
    case TERM_BLOCK: return parse_seq;
    case TERM_COND: return parse_cond;
    case TERM_LOOP: return parse_loop;
    case TERM_MUT: return parse_mut;
    case TERM_WHILE: return parse_while;
    case TERM_FOR:
    case TERM_FOR_YIELD: return parse_for;
    case TERM_AND:
    case TERM_OR:
    case TERM_RECUR:
    case TERM_BREAK:
    case TERM_CONTINUE:
    case TERM_LIST:
    case TERM_STR: return parse_operands;
    case TERM_RETURN:
    case TERM_TRY: return parse_operand;
    case TERM_WITH: return parse_with;
    case TERM_CATCH: return parse_catch;
    case TERM_THE: return parse_the;
    case TERM_INVALID:
    case TERM_LITERAL:
    case TERM_NAME:
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR: break;
    }
    g_assert_not_reached();
}

const char *suggest_head_word(const char *word) {
    static const char *const foreign[][2] = {
        {"lambda", "lam"}, {"fn", "lam"},       {"fun", "lam"},     {"begin", "seq"}, {"progn", "seq"},
        {"block", "seq"},  {"set", "assign"},   {"set!", "assign"}, {"call", "app"},  {"apply", "app"},
        {"ap", "app"},     {"switch", "match"}, {"define", "let"},  {"def", "let"},   {"&&", "and"},
        {"||", "or"},      {"foreach", "for"},  {"nth", "at"},      {"index", "at"},  {"modify", "update"}};
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++)
        if (strcmp(foreign[i][0], word) == 0) return foreign[i][1];
    Spelling spelling = {.word = word};
    for (int kind = LAST_ATOM_KIND + 1; kind < TERM_KIND_COUNT; kind++)
        spelling_offer(&spelling, term_head_word(kind));
    return spelling.best;
}

/* Where a clause belongs, for one that has strayed among terms; NULL for any other word. */
static const char *home_of_clause(const char *word) {
    static const char *const homes[][2] = {
        {"case", "`case` belongs directly in a `match` or a `cond`"},
        {"else", "`else` ends a `cond`; an `if` is written `(if CONDITION TERM TERM)`"},
        {"when", "`when` follows the pattern of a `case`; elsewhere write `(if CONDITION TERM)`"},
        {"params", "`params` belongs directly in a `fn`, a `method` or a `lam`"},
        {"body", "`body` belongs directly in a `fn`, a `const`, a `method` or a `lam`"},
        {"con", "`con` starts a type; to give a term a type, write `(the TYPE TERM)`"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
        if (strcmp(homes[i][0], word) == 0) return homes[i][1];
    return NULL;
}

/* Reads `(f x)` as the call that it most likely is. The checker, which knows whether `f` exists, may reword
 * the error. */
static Term *parse_call_without_app(Parser *parser, const Sexp *form) {
    const char *word = sexp_head(form), *head = word && g_str_has_prefix(word, "io/") ? "do" : "app";
    Diagnostic *error =
        word ? diag_error(parser->errors, ERROR_MISSING_APP, form->span, "the call of `%s` needs `%s`", word,
                          head)
             : diag_error(parser->errors, ERROR_MISSING_APP, form->span, "this call needs `app`");
    diag_help(error, "write `(%s %s%s)`", head, word ? word : "FUNCTION", form->count > 1 ? " ..." : "");
    diag_edit(error, span_start(form->items[0].span), arena_printf(parser->arena, "%s ", head));

    Term *term = new_term(parser, term_form_named(head)->kind, form->span);
    term->call.lacks_app = true;
    term->call.callee = parse_term(parser, &form->items[0]);
    bool was_muted = diagnostics_mute(parser->errors, word && suggest_head_word(word));
    term->call.args = parse_terms(parser, form, 1);
    parser->errors->muted = was_muted;
    return term;
}

static bool could_be_call(const Sexp *form) {
    if (form->count == 0 || (!sexp_head(form) && (form->count == 1 || form->items[0].kind != SEXP_LIST)))
        return false;
    if (sexp_head(form) && suggest_head_word(sexp_head(form))) return true;
    for (const Sexp *item = form->items; item < form->items + form->count; item++)
        if (sexp_head(item) && home_of_clause(sexp_head(item))) return false;
    return true;
}

static Term *parse_headless(Parser *parser, const Sexp *form) {
    const char *home = sexp_head(form) ? home_of_clause(sexp_head(form)) : NULL;
    if (!home && could_be_call(form)) return parse_call_without_app(parser, form);
    const char *help = form->count == 0 ? "the empty value is `unit`, and the empty List is `(list)`"
                                        : "parentheses do not group: every compound term starts with a head "
                                          "word, such as `app`, `seq` or `list`";
    diag_help(report_expected(parser, form, "a term"), "%s", home ? home : help);
    return new_term(parser, TERM_INVALID, form->span);
}

static Term *parse_atom(Parser *parser, const Sexp *item) {
    Term *term = new_term(parser, TERM_LITERAL, item->span);
    if (parse_literal(parser, item, &term->literal)) return term;
    term->kind = item->kind == SEXP_NAME ? TERM_NAME : TERM_INVALID;
    if (term->kind == TERM_NAME) term->name.text = arena_intern(parser->arena, item->text);
    return term;
}

static Term *parse_term(Parser *parser, const Sexp *item) {
    if (item->kind != SEXP_LIST) return parse_atom(parser, item);
    const TermForm *form = term_form_named(sexp_head(item));
    if (!form) return parse_headless(parser, item);
    if (!has_operands(parser, item, form->least, form->most, form->shape))
        return new_term(parser, TERM_INVALID, item->span);
    Term *term = new_term(parser, form->kind, item->span);
    parser_of(form->kind)(parser, item, term);
    return term;
}
