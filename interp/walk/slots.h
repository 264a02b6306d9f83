/* Where each variable lies in its function's frame.
 *
 * As in any language with nested scopes, the variables are numbered in order, and each branch goes on from
 * where it began. A call therefore takes stack only for the variables before it, and a deep recursion fits
 * however many branches its function has.
 *
 * A block that several paths reach goes on from the first that is found. Any would do, because a variable may
 * be used only where every path has defined it.
 */
#ifndef INTERP_WALK_SLOTS_H
#define INTERP_WALK_SLOTS_H

#include "mir/mir.h"

/* Sets the `slot` of each variable, and gives how many the frame needs. The parameters of a block get
 * consecutive slots, and so do the results of an instruction, from its `free_slot` on. Its `arg_slots` repeat
 * those of its first arguments, which spares two loads for each, and are -1 for a constant. */
uint32_t slots_number(const MirFunction *function);

#endif
