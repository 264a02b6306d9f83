/* How often each term form, prelude function and primitive is executed: a JSON object from names to counts.
 */
#ifndef FUZZ_COVERAGE_H
#define FUZZ_COVERAGE_H

#include "differential/diff.h"
#include "fuzz/generate/library.h"

/* Runs the program once more, with marks, in a child whose files go in `folder`. NULL if that fails. */
json_t *coverage_measure(const Session *session, const DiffOptions *options, const char *folder);
/* `more` may be NULL. */
void coverage_add(json_t *total, json_t *more);
void coverage_print(const json_t *total, const GenLibrary *library);

#endif
