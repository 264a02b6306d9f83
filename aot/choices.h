/* Choices: a few tests that only pick among values, by comparing what was read from memory, as a merge, a
 * heap or a binary search does. Such data seldom lets the processor predict a branch, so a choice gets none.
 */
#ifndef AOT_CHOICES_H
#define AOT_CHOICES_H

#include "aot/pieces.h"

/* The comparison that a switch of two arms tests, or NULL. */
const MirInstr *choices_comparison(const MirInstr *test);
/* Whether there is one, and it has an operand that was read from memory. */
bool choices_compares_data(const MirInstr *test);

/* By block id: if a choice starts with its switch, the blocks that it covers, in order, and last the one
 * where they meet. All but that lie in one piece. */
MirBlocks *choices_find(Arena *arena, const MirGraph *graph, const Partition *partition);

#endif
