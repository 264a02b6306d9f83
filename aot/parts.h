/* Dividing a large program into parts, each of which is one LLVM module, so that several cores can compile
 * it. The division depends on the program alone, so every machine builds the same code. */
#ifndef AOT_PARTS_H
#define AOT_PARTS_H

#include "aot/plan.h"

/* Gives each piece its part, and marks those that another part may call. Needs the plan's `is_hot`. */
void parts_decide(Plan *plan);

#endif
