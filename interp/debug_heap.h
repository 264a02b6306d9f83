/* The heap of `--heap=debug`, on which a stale pointer is always recognised.
 *
 * A released object is poisoned and left to the Boehm collector, which hands its memory out again only when
 * no frame, global or live object points at it. Live objects are all on a list, so a leaked one stays.
 */
#ifndef INTERP_DEBUG_HEAP_H
#define INTERP_DEBUG_HEAP_H

#include "interp/report.h"

/* The count of a released object. One that overflowed is INT32_MIN. */
enum { RELEASED = -1 };

static inline bool is_released(const RtObject *object) {
    return object->count == RELEASED;
}

/* Makes this the runtime's watched heap. */
void debug_heap_start(const Machine *machine);
void debug_heap_stop(void);
/* The object that an address lies in, or NULL if that is not on this heap. */
RtObject *debug_heap_object_around(void *address);
/* The objects that are live now. */
Leaks debug_heap_leaks(Arena *arena);

#endif
