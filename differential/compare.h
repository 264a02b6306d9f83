/* Comparing two runs. Each check gives false, and fills in the verdict, at the first difference. */
#ifndef DIFFERENTIAL_COMPARE_H
#define DIFFERENTIAL_COMPARE_H

#include "differential/run.h"

/* Stdout, stderr, the exit status and the written files. */
bool compare_behaviour(const Run *expected, const Run *run, Verdict *verdict);
bool compare_counts(const Run *expected, const Run *run, Verdict *verdict);
bool compare_with_expected_stdout(GBytes *expected, const Run *run, Verdict *verdict);
/* Notes the first event at which the traces of two runs part. */
void compare_traces(const Run *expected, const Run *run, Verdict *verdict);

/* The paths of the files that a run wrote, sorted; each follows the run's overlay to give its copy. */
GPtrArray *written_files(const Run *run);

#endif
