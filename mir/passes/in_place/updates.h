/* Which instructions may update a value in place, or pass it on to something that may.
 *
 * An answer only says where moving code is worthwhile. A wrong one costs time, and never changes a result.
 */
#ifndef MIR_PASSES_IN_PLACE_UPDATES_H
#define MIR_PASSES_IN_PLACE_UPDATES_H

#include "mir/graph.h"

typedef struct ProgramUpdates ProgramUpdates;
typedef struct Updates Updates;

ProgramUpdates *program_updates_new(Arena *arena, const MirProgram *program);
/* Of the graph's function as it is now. The result is in the graph's scratch arena. */
Updates *updates_new(const ProgramUpdates *program, const MirGraph *graph);

/* The variables that the instruction may update, or a part of which it may. The list is valid until the next
 * call. A jump counts only if it goes to a loop's header: elsewhere the update itself is easily found. */
MirValues updated_by(Updates *updates, const MirInstr *instr);
bool is_updated(const Updates *updates, const MirValue *variable);

#endif
