/* What the parser's files share. Each parse_* function sits under the rule that it reads. It reports what
 * does not fit and still returns a node, marked invalid, so that one run finds every independent error. */
#ifndef FRONTEND_SYNTAX_PARSING_H
#define FRONTEND_SYNTAX_PARSING_H

#include "base/sexp.h"
#include "frontend/syntax/parser.h"

typedef struct {
    Arena *arena;
    Diagnostics *errors;
    Module *module;
    Decl *decl;           /* the one being parsed */
    bool accepts_prelude; /* a module of that name is taken for the prelude */
} Parser;

/* forms.c */

/* Reports that the form does not look like `shape`. */
Diagnostic *report_shape(Parser *parser, const Sexp *form, const char *problem, const char *shape);
/* Whether the form has that many items after its head; reports it if not. */
bool has_operands(Parser *parser, const Sexp *form, uint32_t least, uint32_t most, const char *shape);
/* Reports the item, unless the reader has. */
Diagnostic *report_expected(Parser *parser, const Sexp *found, const char *wanted);

typedef struct {
    const char *word; /* "" stands for any item that no other clause names */
    uint8_t rank;     /* the order they come in */
    bool required, repeats;
} ClauseRule;

/* A form whose items from `first` on are clauses such as `(params ...)`. */
typedef struct {
    const char *shape;
    uint32_t first;
    ClauseRule clauses[7]; /* ends with a NULL word */
} ClauseForm;

#define META_CLAUSES                                                                                         \
    {"doc", 0, .repeats = true}, {                                                                           \
        "private", 0, .repeats = true                                                                        \
    }

/* Reports an unknown, repeated, missing or misordered clause. Returns true if at most the order is wrong. */
bool check_clauses(Parser *parser, const Sexp *form, const ClauseForm *rules);
const Sexp *find_clause(const Sexp *form, const ClauseForm *rules, const char *word);

typedef enum { NAME_LOWER, NAME_CAPITALISED, NAME_EITHER } NameCase;
/* `what` is for the error, such as "a field's name". After one, the name is NULL if the item is no name. */
Ident parse_name(Parser *parser, const Sexp *item, NameCase wanted, const char *what);
bool parse_literal(Parser *parser, const Sexp *item, Literal *literal);

/* parse_type.c */
TypeExpr *parse_type(Parser *parser, const Sexp *item);
/* Whether the item can only be meant as a type, not as a term. */
bool looks_like_type(const Parser *parser, const Sexp *item);
/* These two add to the declaration being parsed. */
void parse_vars(Parser *parser, const Sexp *clause);
void parse_scheme(Parser *parser, const Sexp *item);

/* parse_pattern.c */
Local *parse_local(Parser *parser, const Sexp *item);
Pattern *parse_pattern(Parser *parser, const Sexp *item);
Pattern *parse_lam_param(Parser *parser, const Sexp *item);

/* parse_term.c */
/* The block that is the form's items from `first` on. */
Term *parse_block(Parser *parser, const Sexp *form, uint32_t first);

/* parse_decl.c */
/* Also makes it the one being parsed. */
Decl *new_decl(Parser *parser, DeclKind kind, Ident ident, Span span);
/* Checks the clauses of the declaration being parsed, and reads its `doc` and `private`. */
void parse_clauses(Parser *parser, const Sexp *form, const ClauseForm *rules);
bool is_declaration_word(const char *word);
/* Adds the declaration or import to the module. */
void parse_declaration(Parser *parser, const Sexp *form);
/* Fills in the declaration being parsed, which is a `fn`. */
void parse_fn(Parser *parser, const Sexp *form);

/* parse_foreign.c */
void parse_extern(Parser *parser, const Sexp *form);
void parse_handle(Parser *parser, const Sexp *form);

/* parser.c */
/* A parser of a new, empty module. */
Parser parser_new(Arena *arena, const Source *source, Diagnostics *errors);
/* Whether the text, a declaration or a whole module, parses once it is patched. */
bool parses_cleanly(Span text, const ParenPatches *patches);

/* parens.c */
/* Reports each `)` that the layout shows to be missing or extra, and returns the patches that mend them. */
ParenPatches find_paren_patches(Arena *arena, const Source *source, Diagnostics *errors);

#endif
