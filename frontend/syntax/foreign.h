/* What an `extern` or a `handle` says of C. The first is a DECL_FN without a body, the second a DECL_DATA
 * without constructors. */
#ifndef FRONTEND_SYNTAX_FOREIGN_H
#define FRONTEND_SYNTAX_FOREIGN_H

#include "frontend/syntax/module.h"
#include "mir/symbol.h"

typedef enum {
    FOREIGN_NUMBER, /* also `ptr` */
    FOREIGN_VOID,
    FOREIGN_TEXT,
    FOREIGN_HANDLE,
    FOREIGN_BYTES,
    FOREIGN_BUFFER,
    FOREIGN_NULL,
} ForeignKind;

typedef enum { FOREIGN_IN, FOREIGN_OUT, FOREIGN_INOUT, FOREIGN_CLOSE, FOREIGN_RETURNED } ForeignRole;

/* A parameter of the C function, or its result. */
typedef struct {
    ForeignKind kind;
    ForeignRole role;
    Span span;
    CType number;         /* NUMBER */
    const char *freed_by; /* TEXT: the symbol that frees the original, or NULL */
    TypeExpr *written;    /* HANDLE */
    Decl *handle;         /* checked: HANDLE; NULL after an error */
} ForeignType;

struct Foreign {
    const char *library, *symbol;
    Span from;
    VEC(ForeignType) params;
    ForeignType result;
    bool has_io;
};

static inline bool foreign_takes_argument(const ForeignType *type) {
    return type->role != FOREIGN_OUT && type->role != FOREIGN_RETURNED && type->kind != FOREIGN_NULL;
}

static inline bool foreign_is_in_slot(const ForeignType *type) {
    return type->role == FOREIGN_OUT || type->role == FOREIGN_INOUT;
}

static inline bool foreign_gives_result(const ForeignType *type) {
    return foreign_is_in_slot(type) || type->kind == FOREIGN_BUFFER ||
           (type->role == FOREIGN_RETURNED && type->kind != FOREIGN_VOID);
}

#endif
