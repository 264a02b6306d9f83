/* The scanner: cuts UTF-8 text into parentheses, comments, names and literals. */
#ifndef BASE_SCANNER_H
#define BASE_SCANNER_H

#include "base/sexp.h"

typedef enum {
    TOKEN_END,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_ATOM,
    TOKEN_COMMENT,
    TOKEN_ENDLESS_STR, /* its span is the quote that most likely lacks a partner */
} TokenKind;

typedef struct {
    Arena *arena; /* holds the atoms' texts */
    Diagnostics *errors;
    const char *text;
    uint32_t at, end;
    Span latest;      /* where the latest token starts */
    Span suspect_str; /* the first Str that looks as if it ran on into code */
} Scanner;

Scanner scanner_new(Arena *arena, Span span, Diagnostics *errors);
/* Sets the span of `token`, and for an atom the rest of it. */
TokenKind scanner_next(Scanner *scanner, Sexp *token);

/* Unicode's spaces count, such as the no-break ones in text copied from a web page. */
bool is_white_space(const char *character);

/* Turns a name that is spelled like a number into an Int or a Float, or reports why it is neither. */
void scan_number(Sexp *atom, Diagnostics *errors);

#endif
