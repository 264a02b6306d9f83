/* Which code is worth LLVM's time. All of a small program is hot. In a large one, code is hot if it is in a
 * loop, or in a function that may run often. */
#ifndef AOT_EFFORT_H
#define AOT_EFFORT_H

#include "mir/graph.h"

/* By block id: whether the block lies on a cycle. */
bool *effort_find_loops(Arena *arena, const MirGraph *graph);
/* Takes what effort_find_loops gave for each function, and also marks the other blocks that are hot. */
void effort_mark_hot_functions(const MirProgram *program, bool *const *is_hot);

#endif
