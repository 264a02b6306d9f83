/* Finding out, after a failure, where its cause lies. Each adds to the verdict, and may make further runs. */
#ifndef DIFFERENTIAL_DIAGNOSE_H
#define DIFFERENTIAL_DIAGNOSE_H

#include "differential/trial.h"

/* `failed` is the oracle's run of the optimised MIR. */
void find_faulty_pass(Trial *trial, const Run *reference, const Run *failed, Verdict *verdict);
/* Traces the oracle and native code. */
void find_first_diverging_event(Trial *trial, uint32_t level, Verdict *verdict);
/* For a run of the oracle that took too long: names the line that copied most, if that was much. */
void name_copying_line(const Run *run, Verdict *verdict);

#endif
