/* Saving a failure's MIR, LLVM IR and outputs. */
#ifndef DIFFERENTIAL_KEEP_H
#define DIFFERENTIAL_KEEP_H

#include "differential/run.h"

/* Makes the folder, saves every run of the trial there, and notes in the verdict how that went. */
void keep_trial(const Trial *trial, const char *folder, Verdict *verdict);

#endif
