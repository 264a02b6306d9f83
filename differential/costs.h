/* The check that the optimiser never costs memory: against the reference, an optimised run has at most twice
 * the peak_bytes and twice the total_bytes, each plus 1 MiB. */
#ifndef DIFFERENTIAL_COSTS_H
#define DIFFERENTIAL_COSTS_H

#include "differential/trial.h"

/* Once the reference is over, tells an optimised run of the oracle where it may stop: it has failed there. */
void costs_set_budget(const Trial *trial, Run *run);
/* True too if either run has no counters, or `reference` is optimised itself or ended in a panic. */
bool costs_are_kept(const Run *reference, const Run *run);
/* Fails the verdict for a run whose costs are not kept, and gives false. */
bool costs_fail(Trial *trial, const Run *reference, const Run *run, Verdict *verdict);
/* Adds to such a verdict the pass and the source line that are at fault. */
void costs_diagnose(Trial *trial, const Run *reference, Verdict *verdict);

#endif
