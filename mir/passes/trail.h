/* A log of overwritten pointers, with which a depth-first walk goes back to an earlier state. */
#ifndef MIR_PASSES_TRAIL_H
#define MIR_PASSES_TRAIL_H

#include <string.h>

#include "base/arena.h"

typedef struct {
    void *slot, *old;
} TrailEntry;

typedef struct {
    Arena *arena;
    VEC(TrailEntry) entries;
} Trail;

/* `slot` is the address of a pointer of any type. */
static inline void trail_set(Trail *trail, void *slot, const void *value) {
    TrailEntry entry = {.slot = slot};
    memcpy((void *)&entry.old, slot, sizeof entry.old);
    memcpy(slot, (const void *)&value, sizeof value);
    PUSH(trail->arena, trail->entries, entry);
}

static inline void trail_rewind(Trail *trail, uint32_t count) {
    while (trail->entries.count > count) {
        const TrailEntry *entry = &trail->entries.items[--trail->entries.count];
        memcpy(entry->slot, (const void *)&entry->old, sizeof entry->old);
    }
}

#endif
