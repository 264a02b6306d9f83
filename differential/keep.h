/* Saving a failure's MIR, LLVM IR and outputs. */
#ifndef DIFFERENTIAL_KEEP_H
#define DIFFERENTIAL_KEEP_H

#include "differential/trial.h"

/* Makes the folder, saves every run of the trial there, and notes in the verdict how that went. */
void keep_trial(const Trial *trial, const char *folder, Verdict *verdict);

/* The path with %XX for each byte that is not UTF-8, or that artifact uploads or other systems refuse or
 * skip. */
char *keep_name(Arena *arena, const char *path);

#endif
