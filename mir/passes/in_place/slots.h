/* Whether the content of a slot is dead: no path looks at it again, and some path replaces it.
 *
 * A slot is one reference in an element, a field or a cell. It is named by an instruction that reads it.
 */
#ifndef MIR_PASSES_IN_PLACE_SLOTS_H
#define MIR_PASSES_IN_PLACE_SLOTS_H

#include "mir/passes/in_place/refs.h"
#include "mir/passes/in_place/survey.h"

typedef struct Slots Slots;

/* The read of a slot comes last. Before it may stand the reads that gave its holder, the outermost first. */
typedef VEC(const MirInstr *) SlotPath;

/* The result is in the graph's scratch arena, and valid while the function stays as it is. */
Slots *slots_new(const Refs *refs, const Survey *survey);

/* A quick test: if this says no, the slot is dead nowhere. */
bool slot_may_be_written(const Slots *slots, const MirInstr *read);
/* The read's operands must be defined at the point. For a `field` the point's own instruction does not count,
 * and the result of the read must be dead too, but for being copied to the same field of another record.
 * The slot must be dead in each of the path's holders from number `first` on. */
bool slot_is_dead(Slots *slots, SlotPath path, uint32_t first, Point point);
/* A cell's slot that was just found dead is so only if the cell is none of these. Each is defined at the
 * point, or is a sibling. */
MirValues slot_rivals(const Slots *slots, const MirInstr *read);
/* Whether both are fields of one object, so that the rival can be read wherever the cell has been. */
bool is_sibling(const MirValue *rival, const MirValue *cell);

#endif
