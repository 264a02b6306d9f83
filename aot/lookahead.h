/* Prefetching for a loop that walks down a tree which is kept in a List, as a binary heap is.
 *
 * Such a loop picks each child without a branch (choices.h), so the processor cannot run ahead, and would
 * wait for memory at every level. But all the nodes that it may reach a few levels down lie side by side.
 */
#ifndef AOT_LOOKAHEAD_H
#define AOT_LOOKAHEAD_H

#include "mir/graph.h"

/* Where `read` has the index i, it will have one from `scale * i + shift` on. */
typedef struct {
    const MirInstr *read;
    int64_t scale, shift;
} Lookahead;

/* By block id. Most have no `read`. */
Lookahead *lookahead_find(Arena *arena, const MirGraph *graph);

#endif
