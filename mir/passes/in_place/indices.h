/* Whether an index or an entry's number names the element that an `element` instruction read. */
#ifndef MIR_PASSES_IN_PLACE_INDICES_H
#define MIR_PASSES_IN_PLACE_INDICES_H

#include "mir/mir.h"

/* The search that gave an entry's number, or NULL. Its arguments are the Map, the key's words and the hash.
 */
const MirInstr *search_for(const MirValue *entry);

/* Where it cannot be told, both say no. The entries of two versions of a Map are the same if their keys are.
 */
bool is_same_element(const MirInstr *read, const MirValue *index);
bool is_other_element(const MirInstr *read, const MirValue *index);
/* Is equal for any two indices of the same element. */
uint64_t hash_index(const MirValue *index);

/* Whether the instruction is a `store` that fills the very words which the `take` has emptied. */
bool stores_back(const MirInstr *instr, const MirInstr *take);

#endif
