/* Judging one run by itself. */
#ifndef DIFFERENTIAL_JUDGE_H
#define DIFFERENTIAL_JUDGE_H

#include "differential/run.h"

/* Whether the program compiled, and ended by itself without an RC fault or a leak. If not, the verdict says
 * why. */
bool judge_run(const Run *run, Verdict *verdict);
/* A failure is not the program's if the harness had no room for its files. */
void judge_scratch_folder(const Session *session, Verdict *verdict);
/* Adds a line with the run's counts. */
void note_counts(Verdict *verdict, const Run *run);

#endif
