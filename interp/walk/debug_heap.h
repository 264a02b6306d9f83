/* The heap of `--heap=debug`, on which a stale pointer is always recognised.
 *
 * A released object is poisoned and left to the Boehm collector, which hands its memory out again only when
 * no variable, global or live object points at it. Live objects are all on a list, so a leaked one stays.
 */
#ifndef INTERP_WALK_DEBUG_HEAP_H
#define INTERP_WALK_DEBUG_HEAP_H

#include "interp/walk/walker.h"
#include "runtime/watch.h"

static inline bool is_released(const RtObject *object) {
    return object->count == RT_RELEASED;
}

/* Makes this the runtime's watched heap. */
void debug_heap_start(void);
/* The object that an address lies in, or NULL if that is not on this heap. */
RtObject *debug_heap_object_around(void *address);
/* The objects that are live now. */
Leaks debug_heap_leaks(Arena *arena);

#endif
