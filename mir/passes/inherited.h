/* Inherited values: those that a recursion was given when it was entered, and their parts. Any other value
 * may have been made by one of its levels, so that holding one at each level takes ever more memory. */
#ifndef MIR_PASSES_INHERITED_H
#define MIR_PASSES_INHERITED_H

#include "mir/passes/call_graph.h"
#include "mir/passes/modes.h"

typedef struct {
    Modes facts;
    Property made; /* the opposite of inherited */
} Inherited;

Inherited inherited_find(MirProgram *program, const MirCallGraph *calls);
void inherited_free(Inherited *inherited);
/* The variable must have existed when inherited_find ran. */
bool is_inherited(const Inherited *inherited, const MirFunction *function, const MirValue *variable);

#endif
