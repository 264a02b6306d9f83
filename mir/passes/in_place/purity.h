/* Which calls give equal results for equal arguments. */
#ifndef MIR_PASSES_IN_PLACE_PURITY_H
#define MIR_PASSES_IN_PLACE_PURITY_H

#include "mir/mir.h"

/* By function id: whether it does. Unlike `is_pure`, this is known at -O0, and allows the use of a `const`.
 */
const bool *find_determined_functions(Arena *arena, const MirProgram *program);

#endif
