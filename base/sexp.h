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
    bool unbalanced;    /* a `)` was missing or extra */
    bool abandoned;     /* the text is not UTF-8, is past a limit or ends inside a Str: `top` is empty */
} SexpFile;

/* The text is well formed if no error was added. Does not recurse, and refuses nesting beyond LIMIT_NESTING.
 * For AILang, parse_module is better at finding where a `)` is missing or extra. */
SexpFile *sexp_read(Arena *arena, const Source *source, Diagnostics *errors);

/* A correction that the reader makes as it goes. */
typedef struct {
    uint32_t offset;
    bool insert; /* read a `)` before the offset; otherwise skip the one at it */
} ParenPatch;
typedef VEC(ParenPatch) ParenPatches; /* in the order of their offsets */

/* Reads only the span, of a text that is known to be UTF-8. `patches` may be NULL. */
SexpFile *sexp_read_span(Arena *arena, Span span, const ParenPatches *patches, Diagnostics *errors);

bool sexp_is_name(const Sexp *sexp, const char *name);
/* The name that a list starts with, or NULL. */
const char *sexp_head(const Sexp *sexp);
bool sexp_has_head(const Sexp *sexp, const char *head);
/* The innermost list in `top` that opens before the offset and has not closed there; or else `top`. */
const Sexp *sexp_list_around(const Sexp *top, uint32_t offset);

/* Appends a Str literal, with its quotes, that reads back as the same value. The bytes are UTF-8. */
void sexp_append_str(GString *out, const char *bytes, size_t length);

#endif
