/* Walking the syntax tree. */
#include "frontend/syntax/tree.h"

typedef struct {
    void (*visit)(Term *child, void *context);
    void *context;
} Walk;

static void visit_present(Walk walk, Term *term) {
    if (term) walk.visit(term, walk.context);
}

static void visit_both(Walk walk, Term *first, Term *second) {
    visit_present(walk, first);
    visit_present(walk, second);
}

static void visit_all(Walk walk, Terms terms) {
    EACH (i, terms) visit_present(walk, terms.items[i]);
}

void term_each_child(Term *term, void (*visit)(Term *child, void *context), void *context) {
    Walk walk = {visit, context};
    switch (term->kind) {
    case TERM_INVALID:
    case TERM_LITERAL:
    case TERM_NAME:
    case TERM_LOCAL:
    case TERM_GLOBAL:
    case TERM_CTOR:
    case TERM_BREAK:
    case TERM_CONTINUE: break;
    case TERM_BLOCK:
    case TERM_AND:
    case TERM_OR:
    case TERM_RECUR:
    case TERM_LIST:
    case TERM_STR: visit_all(walk, term->terms); break;
    case TERM_RETURN:
    case TERM_TRY:
    case TERM_CATCH: visit_present(walk, term->operand); break;
    case TERM_LAM: visit_present(walk, term->lam.body); break;
    case TERM_LET: visit_present(walk, term->let.value); break;
    case TERM_THE: visit_present(walk, term->the.value); break;
    case TERM_ASSIGN: visit_both(walk, term->assign.target, term->assign.value); break;
    case TERM_FOR:
    case TERM_FOR_YIELD: visit_both(walk, term->each.source, term->each.body); break;
    case TERM_CALL:
        visit_present(walk, term->call.callee);
        visit_all(walk, term->call.args);
        break;
    case TERM_IF:
    case TERM_WHILE:
        visit_present(walk, term->branch.condition);
        visit_both(walk, term->branch.then, term->branch.otherwise);
        break;
    case TERM_COND:
    case TERM_MATCH:
        visit_present(walk, term->match.subject);
        EACH (i, term->match.cases)
            visit_both(walk, term->match.cases.items[i].condition, term->match.cases.items[i].body);
        break;
    case TERM_LOOP:
    case TERM_MUT:
        EACH (i, term->scope.bindings) visit_present(walk, term->scope.bindings.items[i].value);
        visit_present(walk, term->scope.body);
        break;
    case TERM_GET:
    case TERM_WITH:
        visit_present(walk, term->record.subject);
        EACH (i, term->record.fields) visit_present(walk, term->record.fields.items[i].value);
        break;
    }
}
