/* Modules and their declarations. The parser builds them, and the checker fills in the fields that are marked
 * "checked". Every declaration that a checked tree leads to is checked too, apart from the bodies of the
 * prelude and the standard library.
 */
#ifndef FRONTEND_SYNTAX_MODULE_H
#define FRONTEND_SYNTAX_MODULE_H

#include "frontend/syntax/tree.h"

typedef struct Foreign Foreign;
typedef struct Module Module;
typedef VEC(Decl *) Decls;

/* The types that the checker knows. Those up to Ref have no constructors; the rest are the prelude's data. */
typedef enum {
    BUILTIN_NONE,
    BUILTIN_INT,
    BUILTIN_FLOAT,
    BUILTIN_BOOL,
    BUILTIN_UNIT,
    BUILTIN_CHAR,
    BUILTIN_STR,
    BUILTIN_FILE, /* also each `handle`, which is a resource too */
    BUILTIN_LIST,
    BUILTIN_MAP,
    BUILTIN_SET,
    BUILTIN_ITER,
    BUILTIN_REF,
    BUILTIN_OPTION,
    BUILTIN_RESULT,
    BUILTIN_PAIR,
    BUILTIN_TRIPLE,
    BUILTIN_COUNT,
} BuiltinType;

typedef enum {
    CLASS_DECLARED,
    CLASS_EQ,
    CLASS_ORD,
    CLASS_SHOW,
    CLASS_HASH,
    CLASS_NUM,
    CLASS_COUNT
} BuiltinClass;

typedef struct {
    Ident ident; /* the name is NULL for a positional field */
    TypeExpr *written;
    Type *type; /* checked: over the data type's variables */
} Field;

struct Ctor {
    Ident ident;
    Decl *data;
    uint32_t index; /* among the data type's constructors */
    VEC(Field) fields;
    Type *type; /* checked: the data type itself if there are no fields, else a function to it */
    GHashTable *field_by_name; /* checked: to a Field; NULL if they are positional */
};

/* `(Class a)` in a `where`. */
typedef struct {
    Ident class_name, var_name;
    Decl *class;  /* checked; NULL after an error */
    uint32_t var; /* checked: an index into `vars` */
} Constraint;
typedef VEC(Constraint) Constraints;

typedef enum {
    DECL_FN, /* also an instance's method, whose `owner` is the instance and whose `vars` are the instance's
              */
    DECL_CONST,
    DECL_TEST,   /* its name is its title */
    DECL_METHOD, /* a class's method: `owner` is the class, and its one variable the class's parameter */
    DECL_DATA,   /* also a built-in type */
    DECL_ALIAS,
    DECL_CLASS,
    DECL_INSTANCE, /* its name is its class's; checked: its `vars` are in the order of its type's arguments */
} DeclKind;

typedef enum {
    STAGE_SKIMMED, /* a prelude function of which only the kind, the name and the span are known */
    STAGE_PARSED,
    STAGE_RESOLVING,
    STAGE_RESOLVED, /* all but the body is checked */
    STAGE_CHECKED,
} Stage;

struct Decl {
    DeclKind kind;
    Stage stage;
    Ident ident;
    Span span;
    Module *module;
    Decl *owner;
    const char *doc;  /* or NULL */
    Foreign *foreign; /* of an `extern` or a `handle`; otherwise NULL */
    bool is_private;
    bool is_damaged; /* its text is broken, so that errors in it would be noise */

    Idents vars; /* type and effect variables; a TYPE_VAR's index points here */
    Constraints constraints;
    TypeExpr *written; /* the signature, an alias's right side, or an instance's head */
    Type *type;        /* checked: `written`; Unit for a test; a data type applied to its variables */
    uint8_t *var_uses; /* checked: how the signature uses each variable; private to the checker */

    union {
        struct { /* FN, CONST, TEST */
            VEC(Local *) params;
            Span params_clause;
            Term *body;           /* NULL for a builtin */
            uint32_t local_count; /* checked; the parameters come first */
            bool is_builtin;      /* the prelude's `(builtin)`: it has no `params` either */
        };
        struct { /* DATA */
            VEC(Ctor *) ctors;
            BuiltinType builtin;
        };
        struct {                        /* CLASS, INSTANCE */
            Decls methods;              /* checked: an instance's are in the order of its class's */
            Decl *class;                /* checked: of an instance */
            BuiltinClass builtin_class; /* of a class */
            bool
                has_lost_instance; /* checked: of a class; one is in error, so any type may have been meant */
            GHashTable *instances; /* checked: of a class; see class_instance */
        };
    };
    uint32_t method_index; /* METHOD: among its class's */
};

typedef struct {
    Ident name;     /* the whole path: `a/b` */
    Name last_part; /* `b`, which the file must declare */
    Ident alias;    /* the last part, if there is no `as` */
    Module *module; /* checked; NULL after an error */
} Import;

typedef enum { SPACE_VALUE, SPACE_CTOR, SPACE_TYPE, SPACE_CLASS, SPACE_COUNT } NameSpace;

struct Module {
    Ident ident;
    const Source *source; /* NULL for the built-in prelude, which has `prelude_files` */
    VEC(const Source *) prelude_files;
    bool is_prelude;
    bool is_standard;   /* one of `std/`, whose text is inside `ail` */
    bool is_damaged;    /* a declaration may be missing because its text is broken */
    bool may_lack_ctor; /* likewise, but only a constructor */
    VEC(Import) imports;
    Decls decls;                    /* in source order; methods are under their class or instance */
    GHashTable *names[SPACE_COUNT]; /* checked: from a Name to its Decl, or in SPACE_CTOR to its Ctor */
    GHashTable *import_by_alias;    /* checked: from a Name to its Import */
};

#endif
