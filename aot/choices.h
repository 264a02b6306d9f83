/* Choices: a few tests that only pick among values, by comparing what was read from memory, as a merge, a
 * heap or a filter does. Such data seldom lets the processor predict a branch, so a choice gets none.
 *
 * A choice may also do checked arithmetic and one push. A *guard* before each of those leads to an ordinary
 * translation of the same blocks, which meets any panic and makes any room.
 */
#ifndef AOT_CHOICES_H
#define AOT_CHOICES_H

#include "aot/pieces.h"

/* The comparison that a switch of two arms tests, or NULL. */
const MirInstr *choices_comparison(const MirInstr *test);
/* Whether there is one, of something that was read from memory at most `depth` operations earlier. */
bool choices_compares_data(const MirInstr *test, uint32_t depth);

/* By block id: if a choice starts with its switch, the blocks that it covers, in order, and last the one
 * where they meet. All but that lie in one piece. */
MirBlocks *choices_find(Arena *arena, const MirGraph *graph, const Partition *partition);

#endif
