/* The steps of the pass `in-place`. Each needs a tidy function. If it changes the function, which the last
 * two say, that needs tidying, and a new graph and survey. */
#ifndef MIR_PASSES_IN_PLACE_STEPS_H
#define MIR_PASSES_IN_PLACE_STEPS_H

#include "mir/passes/in_place/refs.h"
#include "mir/passes/in_place/speculate.h"
#include "mir/passes/in_place/survey.h"

void mir_number_values(MirProgram *program, const MirGraph *graph, const Updates *updates);
bool mir_hoist_late_reads(Speculation *speculation, Survey *survey);
bool mir_empty_dead_slots(MirProgram *program, const Refs *refs, const Survey *survey);

#endif
