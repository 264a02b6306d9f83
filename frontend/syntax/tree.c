/* The table of term forms, and walking the syntax tree. */
#include "frontend/syntax/tree.h"

#include <string.h>

static const TermForm forms[TERM_KIND_COUNT] = {
#define TERM_FORM(id, word, least, most, header, breaking, shape)                                            \
    [TERM_##id] = {word, TERM_##id, least, most, shape},
#include "frontend/syntax/term_forms.def"
#undef TERM_FORM
};

const TermForm *term_form_named(const char *word) {
    for (const TermForm *form = forms + LAST_ATOM_KIND + 1; word && form < forms + TERM_KIND_COUNT; form++)
        if (strcmp(form->word, word) == 0) return form;
    return NULL;
}

const char *term_head_word(TermKind kind) {
    return forms[kind].word;
}

bool term_is_call(const Term *term) {
    return term->kind == TERM_APP || term->kind == TERM_TAIL_APP || term->kind == TERM_DO;
}

Term *term_whole(const Term *term) {
    if (term->kind == TERM_GET) return term->record.subject;
    return term->kind == TERM_AT ? term->at.subject : NULL;
}

typedef struct {
    void (*visit)(Term *child, void *context);
    void *context;
} ChildVisitor;

static void visit_present(ChildVisitor visitor, Term *term) {
    if (term) visitor.visit(term, visitor.context);
}

static void visit_both(ChildVisitor visitor, Term *first, Term *second) {
    visit_present(visitor, first);
    visit_present(visitor, second);
}

static void visit_all(ChildVisitor visitor, Terms terms) {
    EACH (i, terms) visit_present(visitor, terms.items[i]);
}

void term_each_child(Term *term, void (*visit)(Term *child, void *context), void *context) {
    ChildVisitor visitor = {visit, context};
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
    case TERM_MUT:
    case TERM_AND:
    case TERM_OR:
    case TERM_RECUR:
    case TERM_LIST:
    case TERM_STR: visit_all(visitor, term->terms); break;
    case TERM_RETURN:
    case TERM_TRY:
    case TERM_CATCH: visit_present(visitor, term->operand); break;
    case TERM_LAM: visit_present(visitor, term->lam.body); break;
    case TERM_LET: visit_present(visitor, term->let.value); break;
    case TERM_THE: visit_present(visitor, term->the.value); break;
    case TERM_ASSIGN: visit_both(visitor, term->assign.place, term->assign.value); break;
    case TERM_FOR:
    case TERM_FOR_YIELD: visit_both(visitor, term->each.source, term->each.body); break;
    case TERM_APP:
    case TERM_TAIL_APP:
    case TERM_DO:
        visit_present(visitor, term->call.callee);
        visit_all(visitor, term->call.args);
        break;
    case TERM_UPDATE:
        visit_both(visitor, term->call.args.items[0], term->call.callee);
        visit_all(visitor, (Terms){term->call.args.items + 1, .count = term->call.args.count - 1});
        break;
    case TERM_VAR: visit_present(visitor, term->var.value); break;
    case TERM_AT:
        visit_present(visitor, term->at.subject);
        visit_both(visitor, term->at.index, term->at.fallback);
        break;
    case TERM_IF:
    case TERM_WHILE:
        visit_present(visitor, term->branch.condition);
        visit_both(visitor, term->branch.then, term->branch.otherwise);
        break;
    case TERM_COND:
    case TERM_MATCH:
        visit_present(visitor, term->match.subject);
        EACH (i, term->match.cases)
            visit_both(visitor, term->match.cases.items[i].condition, term->match.cases.items[i].body);
        break;
    case TERM_LOOP:
        EACH (i, term->scope.bindings) visit_present(visitor, term->scope.bindings.items[i].value);
        visit_present(visitor, term->scope.body);
        break;
    case TERM_GET:
    case TERM_WITH:
        visit_present(visitor, term->record.subject);
        EACH (i, term->record.fields) visit_present(visitor, term->record.fields.items[i].value);
        break;
    }
}
