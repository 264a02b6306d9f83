/* The two reasons to keep a candidate: `diff` fails it as it failed the original, or a command accepts it. */
#ifndef FUZZ_REDUCE_PREDICATES_H
#define FUZZ_REDUCE_PREDICATES_H

#include "differential/diff.h"

/* Shrinks the well-typed program of `options`, which holds its text and gave `failure`. Stops early if the
 * session is interrupted. The caller frees the result. */
char *reduce_failure(const Session *session, const DiffOptions *options, const Verdict *failure);
/* `diff` on another text of the same program. */
Verdict *diff_candidate(const Session *session, DiffOptions options, const char *text);

/* Shrinks a well-typed program for as long as the command, with a candidate's path added to it, exits with 0.
 * NULL, with the cause, if the command does not accept the program itself. */
char *reduce_by_command(const Session *session, const CheckOptions *program, char *const *command,
                        Limits limits, GError **error);

#endif
