/* Warnings: what a valid module holds and does not need.
 *
 * Needs:  a program without errors, and its mentions.
 * Gives:  diagnostics. The trees are untouched, and only `ail check` and the language server pay for this.
 *
 * A warning is never a guess: where an analysis cannot tell, it stays silent. */
#ifndef FRONTEND_CHECK_WARNINGS_H
#define FRONTEND_CHECK_WARNINGS_H

#include "base/sexp.h"
#include "frontend/check/checker.h"

typedef struct {
    Program *program;
    const Module *module;
    const Source *source; /* the module's file, or one of the prelude's */
    Arena *scratch;
    Diagnostics *warnings;
    const SexpFile *file; /* the source's forms, read when the first edit needs them */
} Review;

/* warnings.c */

/* Whether the name starts with `_`, which says that it is unused on purpose. */
bool is_silenced(Name name);
/* The innermost list that holds more than the span. */
const Sexp *form_around(Review *review, Span span);
/* Suggests removing the span, with the space that it would leave behind. */
void suggest_removal(Diagnostic *warning, Span span);

/* warnings_names.c */

void review_imports(Review *review);
void review_private_declarations(Review *review);

/* warnings_locals.c */

void review_locals(Review *review, const Decl *decl);

/* warnings_cases.c */

void review_cases(Review *review, const Decl *decl);

/* warnings_effects.c */

/* `bodies` are all the module's declarations that have one. */
void review_effects(Review *review, Decls bodies);

#endif
