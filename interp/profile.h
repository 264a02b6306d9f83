/* `--profile`: the source lines that allocate most, and those that copy shared values most. */
#ifndef INTERP_PROFILE_H
#define INTERP_PROFILE_H

#include "interp/machine.h"

/* Listens to the watched heap, in addition to whatever already does. */
void profile_start(const Machine *machine);
void profile_report(const Machine *machine);

#endif
