/* S-expressions: the tree that the reader makes of a text, with spans and comments. */
#ifndef BASE_SEXP_H
#define BASE_SEXP_H

#include "base/diagnostics.h"

typedef enum {
    SEXP_LIST,
    SEXP_NAME, /* also `true`, `false` and `unit` */
    SEXP_INT,
    SEXP_FLOAT,
    SEXP_STR,
    SEXP_CHAR,
    SEXP_INVALID, /* a literal that has been reported */
} SexpKind;

typedef struct Sexp Sexp;
struct Sexp {
    SexpKind kind;
    uint32_t count; /* a list's items; the bytes of a name or a Str */
    Span span;      /* an atom's exact spelling; a list with its parentheses */
    union {
        Sexp *items;
        const char *text; /* a name, or a Str with its escapes decoded; a NUL follows it */
        int64_t integer;  /* an Int, or a Char's scalar */
        double real;
    };
};

typedef struct {
    Sexp top;           /* a list, without parentheses, of the file's forms */
    VEC(Span) comments; /* in order, each from its `;` (or the first line's `#!`) to before the line break */
    VEC(Span) repairs;  /* where the reader guessed at broken text; what surrounds them may be misread */
    bool abandoned;     /* the text is not UTF-8, or is past a limit: `top` is empty */
} SexpFile;

/* The text is well formed if no error was added. Otherwise the tree is the reader's best guess.
 * Does not recurse, and refuses nesting beyond LIMIT_NESTING. */
SexpFile *sexp_read(Arena *arena, const Source *source, Diagnostics *errors);
/* Reads only the span, of a text that is known to be UTF-8. */
SexpFile *sexp_read_span(Arena *arena, Span span, Diagnostics *errors);

bool sexp_is_name(const Sexp *sexp, const char *name);
/* The name that a list starts with, or NULL. */
const char *sexp_head(const Sexp *sexp);
bool sexp_has_head(const Sexp *sexp, const char *head);

/* Append a literal, with its quotes, that reads back as the same value. The bytes are UTF-8. */
void sexp_append_str(GString *out, const char *bytes, size_t length);
void sexp_append_char(GString *out, uint32_t scalar);

#endif
