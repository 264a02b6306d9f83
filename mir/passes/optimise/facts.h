/* What the switches on the way to a block say about the values that they tested. */
#ifndef MIR_PASSES_OPTIMISE_FACTS_H
#define MIR_PASSES_OPTIMISE_FACTS_H

#include "mir/graph.h"

typedef struct MirFacts MirFacts;

/* Lives as long as the graph. Blocks must be entered and left in its preorder. */
MirFacts *mir_facts_new(const MirGraph *graph);
void mir_facts_enter(MirFacts *facts, MirBlock *block);
/* Notes the block's switch, which must not change from now on. */
void mir_facts_leave(MirFacts *facts, const MirBlock *block);

/* Where the switch would go on this value at the end of the current block. NULL if that is not known. */
MirBlock *mir_facts_decide(MirFacts *facts, const MirInstr *test, const MirValue *value);

#endif
