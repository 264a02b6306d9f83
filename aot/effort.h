/* Which code is worth LLVM's time. A small program is optimised whole. In a large one, code that can run only
 * a few times is compiled quickly instead, and so is any function too long for LLVM to optimise in linear
 * time. */
#ifndef AOT_EFFORT_H
#define AOT_EFFORT_H

#include "mir/mir.h"

typedef struct {
    bool is_quick;           /* not optimised at all */
    bool is_called_by_quick; /* or may be, as a closure */
    bool inlines_itself;     /* once, which saves the calls at the leaves of a recursion */
    bool *is_hot;            /* by block: whether to inline the runtime's fast paths */
} Effort;

/* By function id. Needs blocks in reverse postorder. */
Effort *effort_decide(Arena *arena, const MirProgram *program);

#endif
