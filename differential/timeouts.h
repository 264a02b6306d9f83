/* How long a step of a run may take.
 *
 * A limit that the user gave holds for every step. Otherwise it is the least that a step gets. Compiling and
 * building get more for a larger program. An interpreted run gets more for the time of the *pacemaker*, the
 * fastest run of the trial, which is also the one that finds out soonest that a program is endless.
 */
#ifndef DIFFERENTIAL_TIMEOUTS_H
#define DIFFERENTIAL_TIMEOUTS_H

#include "differential/trial.h"

RunPlan pacemaker_plan(const DiffOptions *options);
/* The limit on the run's current child, as far as it is known by now. */
double timeout_of(const Trial *trial, const Run *run);

#endif
