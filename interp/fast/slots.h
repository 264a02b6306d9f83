/* Gives each variable a slot in its function's frame.
 *
 * Needs:  blocks in reverse postorder.
 * Gives:  slots that no two live variables share, with parameter i in slot i. A result may take the slot of
 *         an argument that dies there, so a node reads before it writes, and writes nothing if it panics.
 *
 * For speed: a jump's argument gets its parameter's slot where that is free, which leaves nothing to move.
 */
#ifndef INTERP_FAST_SLOTS_H
#define INTERP_FAST_SLOTS_H

#include "interp/fast/liveness.h"

typedef struct {
    uint32_t *of_variable;
    uint32_t count;
} FrameSlots;

FrameSlots slots_assign(Arena *arena, const MirFunction *function, LiveRanges life);

#endif
