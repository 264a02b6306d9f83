/* Immutable sets of small numbers. A set that is made from another points to the parts that are unchanged, so
 * joining or comparing two takes time only where they differ. NULL is the empty set. */
#ifndef MIR_PASSES_ID_SET_H
#define MIR_PASSES_ID_SET_H

#include <stdbool.h>

#include "base/arena.h"

typedef union IdSet IdSet;
typedef VEC(uint32_t) Ids;

/* What all the sets over one range of numbers have in common. */
typedef struct {
    Arena *arena;
    uint32_t span;
} IdSpace;

/* For the numbers below `limit`. */
IdSpace id_space(Arena *arena, uint32_t limit);

bool id_set_has(IdSpace space, const IdSet *set, uint32_t id);
/* These two give back their first set if it already is the answer. */
const IdSet *id_set_put(IdSpace space, const IdSet *set, uint32_t id, bool is_member);
const IdSet *id_set_union(IdSpace space, const IdSet *a, const IdSet *b);
/* Appends, in order, the members of `a` that `b` lacks. */
void id_set_subtract(IdSpace space, const IdSet *a, const IdSet *b, Ids *difference);

#endif
