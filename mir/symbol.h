/* The C functions that a program calls, and the types in which they take and give their words. */
#ifndef MIR_SYMBOL_H
#define MIR_SYMBOL_H

#include "base/source.h"

typedef enum {
    C_I8,
    C_I16,
    C_I32,
    C_I64,
    C_U8,
    C_U16,
    C_U32,
    C_U64,
    C_F32,
    C_F64,
    C_PTR,   /* an address, in an int */
    C_VOID,  /* only as a result */
    C_BYTES, /* only as a parameter: a Str, of whose bytes C gets the address */
    C_TYPE_COUNT,
} CType;

typedef struct {
    const char *name; /* in AILang and in MIR text */
    uint32_t bits;
    bool is_signed, is_float;
} CTypeInfo;

extern const CTypeInfo c_types[C_TYPE_COUNT];

/* C_TYPE_COUNT if there is none. */
CType c_type_named(const char *name);

static inline bool c_type_is_narrow_int(CType type) {
    return !c_types[type].is_float && type != C_VOID && c_types[type].bits < 64;
}

/* One C function may be several of these, at different types. */
typedef struct {
    uint32_t id; /* its index in the program's list */
    const char *library, *name;
    VEC(CType) params;
    CType result;
    Span declaration;

    /* Filled in when the libraries are loaded, if the program can reach it. */
    void *address;
    const char *file;   /* the library's absolute path; NULL for libc and libm, which every program has */
    const char *folder; /* where a compiled program must look for it; NULL if the system's loader knows */
} MirSymbol;

#endif
