/* The syntax tree of terms and patterns. The parser builds it, and the checker fills in the fields that are
 * marked "checked". A program without errors holds no *_INVALID node. */
#ifndef FRONTEND_SYNTAX_TREE_H
#define FRONTEND_SYNTAX_TREE_H

#include "base/source.h"

typedef struct Ctor Ctor;
typedef struct Decl Decl;
typedef struct Pattern Pattern;
typedef struct Term Term;
typedef struct Type Type;
typedef struct TypeExpr TypeExpr;

typedef VEC(Pattern *) Patterns;
typedef VEC(Term *) Terms;
typedef VEC(Type *) Types;
typedef VEC(TypeExpr *) TypeExprs;

/* A name where it is written, with its `module.` if it has one. */
typedef struct {
    Name name;
    Span span;
} Ident;
typedef VEC(Ident) Idents;

typedef enum { PASSING_INFERRED, PASSING_OWN, PASSING_BORROW } Passing;

/* A type as it is written. */
typedef enum { TYPE_EXPR_INVALID, TYPE_EXPR_CON, TYPE_EXPR_VAR, TYPE_EXPR_FN } TypeExprKind;
struct TypeExpr {
    TypeExprKind kind;
    Passing passing; /* as a parameter of a function type */
    Span span;
    Ident name;          /* CON, VAR */
    TypeExprs args;      /* CON's arguments, FN's parameters */
    TypeExpr *result;    /* FN */
    Idents effects;      /* FN */
    Span effects_clause; /* FN; without a source if there is none */
};

/* A parameter, a pattern's name, a loop's binder or a `var`. */
typedef struct Local {
    Ident ident;
    bool is_var;
    Passing passing;        /* checked: of a `fn`'s or a method's parameter */
    uint32_t index;         /* checked: below its declaration's `local_count`, and unique there */
    Type *type;             /* checked */
    uint32_t lam_depth;     /* checked: how many `lam`s are around it */
    uint32_t scope_end;     /* checked: the offset after the last term that sees it */
    struct Local *shadowed; /* checked: the local of the same name that it hides */
    struct Local *outer;    /* checked: the one before it in scope */
} Local;
typedef VEC(Local *) Locals;

typedef enum {
    LITERAL_UNIT,
    LITERAL_BOOL,
    LITERAL_INT,
    LITERAL_FLOAT,
    LITERAL_CHAR,
    LITERAL_STR
} LiteralKind;
typedef struct {
    LiteralKind kind;
    uint32_t length; /* of `bytes` */
    union {
        int64_t integer; /* Int, Char, Bool (0 or 1), Unit (0) */
        double real;
        const char *bytes;
    };
} Literal;

typedef enum {
    PATTERN_INVALID,
    PATTERN_ANY,
    PATTERN_BIND,
    PATTERN_LITERAL,
    PATTERN_CTOR,
    PATTERN_LIST,
    PATTERN_OR,
    PATTERN_AS,
} PatternKind;

struct Pattern {
    PatternKind kind;
    Span span;
    Type *type;           /* checked */
    TypeExpr *annotation; /* of a `lam`'s parameter, or NULL */
    Patterns parts;       /* CTOR's fields, LIST's elements, OR's alternatives, AS's one pattern */
    Locals bound; /* checked: of an OR's alternative, what it binds, in the first alternative's order */
    union {
        Local *local; /* BIND, AS */
        Literal literal;
        struct {
            Ident ctor_name;
            Ctor *ctor; /* checked */
        };
    };
};

/* A case of `match` or `cond`. */
typedef struct {
    Pattern *pattern; /* NULL in `cond` */
    Term *condition;  /* the `when`, or `cond`'s test; NULL for an unguarded case and for `else` */
    Term *body;
} Case;

/* A binder of `loop`, or a `var`. */
typedef struct {
    Local *local;
    TypeExpr *annotation; /* NULL for a `var` without one */
    Term *value;
} Binding;

typedef struct {
    Ident name;
    uint32_t index; /* checked: among the constructor's fields */
    Term *value;    /* NULL in `get` */
} FieldUse;

typedef enum {
    TERM_INVALID,
    TERM_LITERAL,
    TERM_NAME, /* the checker makes it one of the next three */
    TERM_LOCAL,
    TERM_GLOBAL, /* a fn, a const or a method */
    TERM_CTOR,
#define TERM_FORM(id, ...) TERM_##id,
#include "frontend/syntax/term_forms.def"
#undef TERM_FORM
} TermKind;

/* Counted apart from TermKind, so that no `switch` needs a case for the count. */
enum {
    LAST_ATOM_KIND = TERM_CTOR,
#define TERM_FORM(id, ...) COUNTED_##id,
#include "frontend/syntax/term_forms.def"
#undef TERM_FORM
    TERM_KIND_COUNT
};

#define ANY_NUMBER UINT32_MAX

/* A row of term_forms.def. */
typedef struct {
    const char *word;
    TermKind kind;
    uint32_t least, most;
    const char *shape;
} TermForm;

struct Term {
    TermKind kind;
    bool is_place; /* it is what an ASSIGN or an UPDATE stores into, or a step on the way there */
    Span span;
    Type *type;             /* checked; a jump has the type that its position asks for */
    const Local *innermost; /* checked: of the locals that it sees */
    /* Above each member are the kinds that use it, where its name does not say. */
    union {
        Literal literal;
        /* BLOCK, MUT, AND, OR, RECUR, LIST and STR. A `let` with a block is a BLOCK that starts with a LET.
         */
        Terms terms;
        /* RETURN, TRY and CATCH. */
        Term *operand;
        /* NAME, LOCAL, GLOBAL and CTOR. */
        struct {
            Name text;
            union {
                Local *local;
                Decl *decl;
                Ctor *ctor;
            };
            Types type_args; /* one for each variable of the declaration; Unit for an effect variable */
        } name;
        /* APP, TAIL_APP, DO and UPDATE. The first argument of an UPDATE is its place. */
        struct {
            Term *callee;
            Terms args;
            bool lacks_app; /* written `(f x)`, which has been reported */
        } call;
        struct {
            Patterns params;
            Term *body;
        } lam;
        /* A LET or a VAR stands directly in a block, and binds for the rest of it. Its type is Unit. */
        struct {
            Pattern *pattern;
            Term *value;
        } let;
        Binding var;
        /* IF, and WHILE, whose block is `then`. */
        struct {
            Term *condition, *then, *otherwise; /* `otherwise` may be NULL */
        } branch;
        /* MATCH, and COND, which has no subject and whose last case is the `else`. */
        struct {
            Term *subject;
            VEC(Case) cases;
        } match;
        /* LOOP. */
        struct {
            VEC(Binding) bindings;
            Term *body;
        } scope;
        struct {
            Term *subject, *index, *fallback; /* `fallback` is the default, or NULL */
        } at;
        struct {
            Term *place, *value;
        } assign;
        /* FOR and FOR_YIELD. */
        struct {
            Pattern *pattern;
            Term *source, *body;
        } each;
        /* WITH, and GET, which has one field. */
        struct {
            Term *subject;
            VEC(FieldUse) fields;
        } record;
        struct {
            TypeExpr *annotation;
            Term *value;
        } the;
    };
};

/* NULL unless the word starts a term. `word` may be NULL. */
const TermForm *term_form_named(const char *word);
/* The head word of a kind; NULL for an atom. */
const char *term_head_word(TermKind kind);
bool term_is_call(const Term *term);
/* What a GET or an AT reads a part of; NULL for any other term. */
Term *term_whole(const Term *term);
/* Calls `visit` on each term directly inside this one, in source order. */
void term_each_child(Term *term, void (*visit)(Term *child, void *context), void *context);

#endif
