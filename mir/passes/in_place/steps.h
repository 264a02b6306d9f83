/* The steps of the pass `in-place`. Each needs a tidy function. If it changes the function, which most
 * of them say, that needs tidying, and a new graph and survey. */
#ifndef MIR_PASSES_IN_PLACE_STEPS_H
#define MIR_PASSES_IN_PLACE_STEPS_H

#include "mir/passes/in_place/refs.h"
#include "mir/passes/in_place/speculate.h"
#include "mir/passes/in_place/survey.h"

bool mir_forward_loads(const Refs *refs, const MirGraph *graph);
void mir_number_values(MirProgram *program, const MirGraph *graph, const Updates *updates,
                       const bool *is_determined);
/* Tidying would undo this one, so it needs only a new graph and survey. It may then find more to do. */
bool mir_pair_joins(MirProgram *program, const Survey *survey);
bool mir_hoist_late_reads(Speculation *speculation, Survey *survey);
bool mir_empty_dead_slots(MirProgram *program, const Refs *refs, const Survey *survey);

#endif
