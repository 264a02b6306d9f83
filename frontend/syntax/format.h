/* The formatter: the one canonical layout of a program. It changes only the space between tokens. */
#ifndef FRONTEND_SYNTAX_FORMAT_H
#define FRONTEND_SYNTAX_FORMAT_H

#include "base/sexp.h"
#include "frontend/syntax/module.h"

/* The formatted text, or NULL, with the errors reported, if the source does not parse. */
const char *format_source(Arena *arena, const Source *source, Diagnostics *errors);

/* Appends one form, without comments or a final line break. */
void format_form(GString *out, const Sexp *form);
/* Appends a declaration as it is written, without its `doc` and its bodies. */
void format_synopsis(GString *out, const Decl *decl);

#endif
