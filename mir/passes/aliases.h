/* Which variables may refer to an object that something else refers to as well.
 *
 * An accumulator that is only ever passed on and updated has no alias. So it cannot be a part of another
 * value, and keeping that value alive cannot make its update copy.
 */
#ifndef MIR_PASSES_ALIASES_H
#define MIR_PASSES_ALIASES_H

#include "mir/passes/liveness.h"
#include "mir/passes/modes.h"

typedef struct {
    Modes *modes;
    Property aliased;
    Fact returns_aliased;       /* the first of a fact for each function, by id */
    const MirInstr **passed_by; /* by variable id: the last instruction that passed it on */
} Aliases;

Aliases aliases_new(Modes *modes);
void aliases_enter(Aliases *aliases, const MirGraph *graph);
/* Must see every instruction of the program, with the clock past its first half. */
void aliases_note(Aliases *aliases, const Liveness *liveness, const MirInstr *instr);
bool may_be_aliased(const Aliases *aliases, const MirFunction *function, const MirValue *value);

#endif
