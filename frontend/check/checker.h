/* What the checker's files share. Declarations are resolved first, a module after its imports; then each body
 * is checked by itself, against the signatures alone. */
#ifndef FRONTEND_CHECK_CHECKER_H
#define FRONTEND_CHECK_CHECKER_H

#include "frontend/check/program.h"

typedef struct CheckedBody CheckedBody;

typedef struct Checker {
    Program *program;
    Arena *arena;
    Diagnostics *errors;
    const CheckOptions *options; /* only during program_check */
    bool record_mentions;
    Type *invalid;
    GHashTable *summaries; /* classes.c's */
    uint32_t type_depth;   /* of the written type being resolved, through aliases */
    size_t spelling_offers;
    const Module *const *library; /* the standard library, once a hint has searched it */
    Name being_called;            /* the name being looked up, if it is a callee */
    bool out_of_room;
    CheckedBody *body; /* reused for each body */
} Checker;

/* imports.c */

/* Parses the entry module and all that it imports, into `program->modules`. */
void load_modules(Checker *checker);

/* names.c */

/* Fills in the module's name tables. */
void declare_names(Checker *checker, Module *module);
void report_duplicate(Checker *checker, Ident second, Ident first, const char *what);
/* The Decl, or in SPACE_CTOR the Ctor, that the name means in the module. NULL if none; reports nothing. */
void *find_name(Checker *checker, const Module *module, NameSpace space, Name name);
/* The same, but reports a name that means nothing, suggesting one that may be among `locals` (or NULL). */
void *require_name(Checker *checker, const Module *module, NameSpace space, Ident ident, GHashTable *locals);
/* The prelude's function for a `do`. Reports an unknown one. */
Decl *require_operation(Checker *checker, Ident ident);
void add_mention(Checker *checker, Mention mention);
/* Appends a name that `home` declares, as `within` (or NULL) would write it. */
void append_qualified(GString *out, Name name, NameSpace space, const Module *home, const Decl *within);

/* signatures.c */

/* Decl.var_uses holds one of these, or for an effect variable the number of its bit in an EffectSet. */
enum { VAR_UNUSED, VAR_IS_TYPE, VAR_FIRST_EFFECT };

/* Brings the declaration to STAGE_RESOLVED. */
void resolve_decl(Checker *checker, Decl *decl);
Type *resolve_type(Checker *checker, const Decl *within, const TypeExpr *written);
void resolve_constraints(Checker *checker, Decl *decl);
/* The index of the declaration's variable with that name, or -1. */
int find_variable(const Decl *decl, Name name);

/* foreign.c */

Type *resolve_extern(Checker *checker, Decl *decl);

/* instances.c */

void resolve_instance(Checker *checker, Decl *instance);

/* classes.c */

/* Reports it if the type lacks the class. `user` names what asks for it. */
void require_class(Checker *checker, const Decl *within, Decl *class, Type *type, Ident user);
/* An `Ord` instance needs `Eq`. Call it once all instances are known. */
void check_superclass(Checker *checker, const Decl *instance);

/* types.c */

typedef struct EffectUnknown {
    EffectSet least; /* grows as bounds are solved */
    struct EffectBound *flows_out;
    struct EffectCause *causes;
} EffectUnknown;

typedef struct {
    Types types;            /* for each variable */
    EffectUnknown *effects; /* for each effect variable, by its bit */
} Substitution;

Types new_types(Checker *checker, uint32_t count);
Type *new_con_type(Checker *checker, Decl *data, Types args);
Type *new_fn_type(Checker *checker, Types params, Type *result, Effects effects);
Type *new_var_type(Checker *checker, const Decl *decl, uint32_t index);
/* `second` is NULL for a type with one argument. */
Type *builtin_type(Checker *checker, BuiltinType builtin, Type *first, Type *second);
Type *scalar_type(const Checker *checker, BuiltinType builtin);
/* Replaces the variables of a type that is part of a declaration. */
Type *substitute(Checker *checker, Type *type, const Substitution *substitution);
void report_type_too_large(Checker *checker, Span span);
/* Whether more types may be built. Reports the first refusal. */
bool has_room(Checker *checker, Span span);

/* type_print.c */

const char *type_text(Checker *checker, Type *type, const Decl *within);
const char *signature_text(Checker *checker, const Decl *decl);
/* The name of the lowest effect in the set. */
const char *effect_name(EffectSet effects, const Decl *within);

#endif
