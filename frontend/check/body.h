/* Checking one body. A term is checked against the type that its position expects, which may still be
 * unknown.
 *
 * Some questions cannot be answered on the spot. A Demand, such as which field a `get` means, waits until the
 * type of its subject is known. Classes and effects are checked at the end of the body. */
#ifndef FRONTEND_CHECK_BODY_H
#define FRONTEND_CHECK_BODY_H

#include "frontend/check/checker.h"

/* The `fn`, method, constant, test or `lam` around a term. */
typedef struct EnclosingFunction {
    struct EnclosingFunction *outer; /* NULL unless it is a `lam` */
    const Term *lam;
    uint32_t lam_depth;
    Type *result;
    Effects effects;
    const Term *loop;           /* the innermost `loop` in it, or NULL */
    bool can_break;             /* in the block of a `while` or a `for` */
    VEC(Local *) captured_vars; /* those that have been reported */
} EnclosingFunction;

/* What the position of a term asks of it. */
typedef struct {
    Type *type;
    bool is_tail, is_loop_tail;
    const Term *statement; /* if the value is thrown away, the whole statement that it comes from */
    const Term *callee;    /* set for an argument */
    bool is_subject;       /* it is the first argument */
    const char *why;       /* explains the type to the user, or NULL */
} Expectation;

typedef enum { DEMAND_SOURCE, DEMAND_FIELDS, DEMAND_AT, DEMAND_TRY } DemandKind;

/* A rule that needs the outermost constructor of `subject`. */
typedef struct Demand {
    DemandKind kind;
    Term *term;
    Type *subject;
    Span span;   /* of the subject */
    Types parts; /* SOURCE: the element. FIELDS: each field. AT: the element, and the index. TRY: the content,
                    and the function's result. */
    bool settled;
    struct Demand *next; /* waiting for the same unknown */
} Demand;

typedef struct {
    Decl *class;
    Type *type;
    Ident user;
} Obligation;

/* Every effect in `fewer` must also be in `more`. */
typedef struct EffectBound {
    Effects fewer, more;
    Span span;
    const Term *call; /* NULL where a function value meets a function type */
    struct EffectBound *next_flow;
} EffectBound;

struct CheckedBody {
    Checker *checker;
    Arena *arena;
    Diagnostics *errors;
    GHashTable *locals; /* from a Name to the innermost Local */
    VEC(Local *) scope;

    Decl *decl;
    EnclosingFunction *function;
    bool tainted; /* an error may be the reason why a type stays unknown */
    bool too_large;
    const Term *last_discarded;
    Name being_bound; /* the name that a `let` is giving to the `lam` being checked */
    Types unknowns;
    VEC(Demand *) demands, ready;
    VEC(Obligation) obligations;
    VEC(EffectBound *) bounds;
};

/* body.c */

void check_body(Checker *checker, Decl *decl);
void bind_local(CheckedBody *body, Local *local, Type *type);
/* Reports a name bound twice by the locals that came into scope since `first`. */
void report_repeated_locals(CheckedBody *body, uint32_t first);
/* NULL if none is in scope. */
Local *innermost_local(const CheckedBody *body);
/* After the text `last`, drops the locals that came into scope since `body->scope.count` was `first`. */
void leave_scope(CheckedBody *body, uint32_t first, Span last);
/* The invalid type, for something that has been reported. */
Type *give_up(CheckedBody *body);
Type *resolve_annotation(CheckedBody *body, const TypeExpr *written);
const char *show_type(CheckedBody *body, Type *type);

/* unify.c */

Type *new_unknown(CheckedBody *body);
Types new_unknowns(CheckedBody *body, uint32_t count);
/* Makes the types equal. On failure the caller reports it. */
bool unify(CheckedBody *body, Type *left, Type *right, Span span);
/* Like unify, but a function may have fewer effects than is expected. */
bool fits(CheckedBody *body, Type *found, Type *expected, Span span);
/* What is still unknown becomes Unit. */
void finish_unknowns(CheckedBody *body);

/* effects.c */

Effects new_effects(CheckedBody *body);
void bound_effects(CheckedBody *body, Effects fewer, Effects more, Span span, const Term *call);
void report_effects(CheckedBody *body);

/* demands.c */

void add_demand(CheckedBody *body, Demand demand);
void settle_ready_demands(CheckedBody *body);
void report_unsettled_demands(CheckedBody *body);

/* terms.c */

void check_term(CheckedBody *body, Term *term, Expectation wanted);
/* Checks a term that is in no tail position. */
void check_operand(CheckedBody *body, Term *term, Type *expected);
Type *infer_term(CheckedBody *body, Term *term);
Type *literal_type(const CheckedBody *body, Literal literal);

/* calls.c */

Type *infer_name(CheckedBody *body, Term *term);
Type *infer_call(CheckedBody *body, Term *term, Expectation wanted);
Type *infer_lam(CheckedBody *body, Term *term, Type *expected);
/* Checks the callee and the arguments, of which the first `checked` already have their types. Gives the
 * result. */
Type *infer_application(CheckedBody *body, Term *term, uint32_t checked);
/* The type of a constructor, with an unknown for each variable. */
Type *instantiate_ctor(CheckedBody *body, const Ctor *ctor, Ident use, Types *type_args);
/* How an error names the function that is called. */
const char *callee_title(CheckedBody *body, const Term *call);
/* Reports `word`, a way out of a function, directly in a constant or a test. */
bool require_function(CheckedBody *body, const Term *term, const char *word);

/* places.c */

void check_var(CheckedBody *body, const Term *term, Expectation wanted);
Type *infer_at(CheckedBody *body, Term *term);
Type *infer_assign(CheckedBody *body, const Term *term);
Type *infer_update(CheckedBody *body, Term *term);

/* mismatch.c */

/* Reports it, with a hint, unless a term of the type `found` meets the expectation. */
void expect_type(CheckedBody *body, const Term *term, Type *found, Expectation wanted);
Diagnostic *report_mismatch(CheckedBody *body, Span span, Type *found, Type *expected);

/* patterns.c */

/* Brings the pattern's names into scope. Returns false after an error that hides what it covers. */
bool check_pattern(CheckedBody *body, Pattern *pattern, Type *type);
/* `binder` is the head word that binds it. */
void check_irrefutable(CheckedBody *body, Pattern *pattern, Type *type, const char *binder);

/* exhaustive.c */

/* A pattern for values that none of these matches, or NULL. Reports patterns that are too hard to decide. */
const char *find_missing_pattern(CheckedBody *body, Patterns patterns, Span span);

#endif
