/* Comparing two runs. Each check gives false, and fills in the verdict, at the first difference. */
#ifndef DIFFERENTIAL_COMPARE_H
#define DIFFERENTIAL_COMPARE_H

#include "differential/run.h"

/* Stdout, stderr and the exit status. */
bool compare_behaviour(const Run *expected, const Run *run, Verdict *verdict);
/* What each run wrote to one file. */
bool compare_written(const char *what, const Run *expected, GBytes *wanted, const Run *run, GBytes *written,
                     Verdict *verdict);
bool compare_counts(const Run *expected, const Run *run, Verdict *verdict);
bool compare_with_expected_stdout(GBytes *expected, const Run *run, Verdict *verdict);
/* Notes the first event at which the traces of two runs part. */
void compare_traces(const Run *expected, const Run *run, Verdict *verdict);

/* Escapes what a terminal would hide, since that may be the very difference. */
void append_escaped(GString *out, const char *at, const char *end);

#endif
