/* The two steps of the pass `in-place`. Each needs a tidy function, and says whether it changed it. The
 * function then needs tidying, and a new graph and survey. */
#ifndef MIR_PASSES_IN_PLACE_STEPS_H
#define MIR_PASSES_IN_PLACE_STEPS_H

#include "mir/passes/in_place/refs.h"
#include "mir/passes/in_place/speculate.h"
#include "mir/passes/in_place/survey.h"

bool mir_hoist_late_reads(Speculation *speculation, Survey *survey);
bool mir_empty_dead_slots(MirProgram *program, const Refs *refs, const Survey *survey);

#endif
