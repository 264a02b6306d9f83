/* How often each instruction runs, for the mutation test and the fuzzer's coverage. */
#ifndef INTERP_WALK_TALLIES_H
#define INTERP_WALK_TALLIES_H

#include "interp/image.h"
#include "interp/interp.h"

/* A table from each instruction to its entry among the `tallies` of InterpOptions. */
GHashTable *tallies_index(const Image *image, InterpTally *tallies);
/* `first` is the instruction's first argument if that is a reference or a token, and otherwise NULL. */
void tallies_add(GHashTable *index, const MirInstr *instr, const RtObject *first);

#endif
