/* Checked types. Aliases are expanded. Look at a type only through type_resolve, and at its arguments
 * likewise. Types share parts, and none is larger than LIMIT_TYPE_SIZE when written out. */
#ifndef FRONTEND_CHECK_TYPES_H
#define FRONTEND_CHECK_TYPES_H

#include "frontend/syntax/module.h"

typedef enum {
    TYPE_CON,
    TYPE_FN,
    TYPE_VAR,     /* a variable of the declaration that the type belongs to */
    TYPE_UNKNOWN, /* only while a body is being checked: what stays unknown becomes Unit */
    TYPE_INVALID, /* only in a program with errors; it fits every type */
} TypeKind;

/* IO, Mut, then one bit for each effect variable of the signature. */
typedef uint64_t EffectSet;
enum { EFFECT_IO = 1, EFFECT_MUT = 2, EFFECT_FIRST_VARIABLE = 4 };

typedef struct {
    EffectSet known;
    struct EffectUnknown *rest; /* or NULL */
} Effects;

struct Type {
    TypeKind kind;
    uint32_t size;   /* the checker's: nodes when written out, once no unknown is left inside; else 0 */
    bool is_generic; /* a signature's variable occurs in it */
    Types args;      /* CON's arguments, FN's parameters */
    union {
        Decl *decl; /* CON: a DECL_DATA */
        struct {    /* FN */
            Type *result;
            Effects effects;
        };
        struct { /* VAR */
            uint32_t index;
            Name name;
        };
        struct { /* UNKNOWN */
            Type *link;
            struct Demand *waiting;
            bool is_linked_to; /* it lies in a type that some other unknown is bound to */
        };
    };
};

/* Follows what inference found out. */
Type *type_resolve(Type *type);
/* BUILTIN_NONE unless the type is one of the built-in ones. */
BuiltinType type_builtin(Type *type);

/* Appends the type in AILang's syntax, as `within` would write it. A very long one is cut short. */
void type_append(GString *out, Type *type, const Decl *within);
/* Appends a function's, method's or constant's type, with its `forall` and `where`. */
void signature_append(GString *out, const Decl *decl);

#endif
