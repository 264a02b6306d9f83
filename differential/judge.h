/* Judging one run by itself. */
#ifndef DIFFERENTIAL_JUDGE_H
#define DIFFERENTIAL_JUDGE_H

#include "differential/run.h"

/* Whether the program compiled, and ended by itself without an RC fault or a leak. If not, the verdict says
 * why. */
bool judge_run(const Run *run, const Limits *limits, Verdict *verdict);
/* Adds a line with the run's counts. */
void note_counts(Verdict *verdict, const Run *run);

#endif
