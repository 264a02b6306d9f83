/* Who can see the content of a cell. Cells of one type are not told apart.
 *
 * No cell holds a cell and no global does, so code can reach an older cell only through its arguments.
 */
#ifndef MIR_PASSES_IN_PLACE_REFS_H
#define MIR_PASSES_IN_PLACE_REFS_H

#include "mir/graph.h"

typedef struct Refs Refs;

Refs *refs_new(Arena *arena, const MirProgram *program);

/* Whether any of the values is such a cell, or may lead to one. */
bool refs_are_among(const Refs *refs, MirValues values, const MirType *cell);
/* Whether the call or apply may read or write such a cell that it did not make. */
bool refs_are_used_by(const Refs *refs, const MirInstr *call, const MirType *cell);
/* Whether a panic that leaves the function may reach a `catch` after which such a cell can still be read. */
bool refs_outlive_panic(const Refs *refs, const MirFunction *function, const MirType *cell);

/* Whether the instruction may change any cell at all. */
bool refs_may_change(const Refs *refs, const MirInstr *instr);
/* Whether it may change the word that the `load` or `swap` names. */
bool refs_may_change_word(const Refs *refs, const MirInstr *instr, const MirInstr *access);

#endif
