/* The generator's view of types and signatures: immutable, and equal when they are spelled alike. */
#ifndef FUZZ_GENERATE_TYPES_H
#define FUZZ_GENERATE_TYPES_H

#include "frontend/check/types.h"

enum { GEN_MAX_VARS = 4, GEN_MAX_PARTS = 40 };

/* What can be done with a type's values. A type has a trait if its constructor and all its arguments do. */
typedef uint32_t Traits;
enum {
    TRAIT_EQ = 1 << 0,
    TRAIT_ORD = 1 << 1,
    TRAIT_SHOW = 1 << 2,
    TRAIT_HASH = 1 << 3,
    TRAIT_NUM = 1 << 4,
    TRAIT_STORABLE = 1 << 5,    /* a Ref may hold it */
    TRAIT_MEASURABLE = 1 << 6,  /* the length of its `show` tells its size */
    TRAIT_PURE = 1 << 7,        /* it can be built without the effect Mut */
    TRAIT_BOUNDED = 1 << 8,     /* all its values are small */
    TRAIT_FIRST_CLASS = 1 << 9, /* from here on, the classes that the program declares */
    TRAITS_STRUCTURAL = (TRAIT_FIRST_CLASS - 1) & ~TRAIT_NUM,
};

typedef struct GenType GenType;
typedef VEC(const GenType *) GenTypes;

typedef struct {
    const char *name;
    GenTypes fields; /* over the data type's variables */
} GenCtor;

/* A built-in or declared type constructor. */
typedef struct {
    const char *name;
    BuiltinType builtin;
    uint32_t arity;
    Traits traits;
    bool is_record; /* its one constructor has named fields: see gen_field_name */
    VEC(GenCtor) ctors;
} GenData;

struct GenType {
    TypeKind kind; /* CON, FN or VAR */
    const char *text;
    uint32_t size;
    uint32_t mentioned; /* a bit for each variable in it */
    GenTypes args;      /* CON's arguments, FN's parameters */
    const GenData *data;
    const GenType *result;
    EffectSet effects;
    uint32_t index; /* VAR */
    Traits traits;  /* VAR */
};

/* What a signature's variables stand for. */
typedef struct {
    const GenType *types[GEN_MAX_VARS];
    EffectSet effects;
} GenBindings;

/* A function, method or constant. */
typedef struct {
    const char *name;
    const GenType *type;
    Traits needs[GEN_MAX_VARS];
    const char *roles; /* a Role for each of the first parameters */
    uint32_t cost;     /* roughly how many terms a call evaluates */
    uint32_t weight;   /* how likely it is to be called */
    bool is_partial;   /* panics on many arguments */
    bool is_update;    /* gives its first argument, grown by no more than the others */
    bool is_const, is_private;
} GenFn;

/* What an argument must be like for the call to end soon, and mostly without a panic. */
typedef enum {
    ROLE_ANY = '.',
    ROLE_INDEX = 'i',
    ROLE_COUNT = 'c',
    ROLE_FUEL = 'f',
    ROLE_POSITIVE = 'p',
    ROLE_PATTERN = 't',  /* a short, non-empty Str */
    ROLE_NUMERAL = 'n',  /* a Str that often spells a number */
    ROLE_STORED = 's',   /* the new content of a Ref */
    ROLE_REPEATED = 'r', /* a function that is fed its own result */
    ROLE_FOLDED = 'o',   /* the same, once for each element of another argument */
    ROLE_COPIED = 'm',   /* it, or its result, goes into the call's result once for each such element */
} Role;

const GenType *gen_con(Arena *arena, const GenData *data, const GenType *first, const GenType *second);
const GenType *gen_fn(Arena *arena, GenTypes params, const GenType *result, EffectSet effects);
const GenType *gen_var(Arena *arena, uint32_t index, Traits traits);

bool gen_same(const GenType *a, const GenType *b);
bool gen_is(const GenType *type, BuiltinType builtin);
bool gen_has(const GenType *type, Traits traits);
/* Gives the data type the traits that all its fields have. */
void gen_derive_traits(GenData *data);

/* Extends the bindings so that `pattern` becomes `type`. They are undefined after a failure. */
bool gen_match(const GenType *pattern, const GenType *type, GenBindings *bindings);
const GenType *gen_substitute(Arena *arena, const GenType *type, const GenBindings *bindings);
EffectSet gen_substitute_effects(EffectSet effects, const GenBindings *bindings);
/* The types of a constructor's fields in a value of `type`. */
GenTypes gen_fields(Arena *arena, const GenType *type, const GenCtor *ctor);
const char *gen_field_name(Arena *arena, const GenData *record, uint32_t index);
/* The `effects` clause with a space before it; empty for none. */
const char *gen_effects_clause(Arena *arena, EffectSet effects);

#endif
