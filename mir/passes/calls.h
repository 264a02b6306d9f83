/* What holds across calls: which functions can run, in what order to visit them, and which may panic. */
#ifndef MIR_PASSES_CALLS_H
#define MIR_PASSES_CALLS_H

#include "mir/mir.h"

/* Removes the functions that `main` and `finish` neither call nor make a closure of, at any depth. Lists the
 * rest so that each comes after those that it calls or makes a closure of, except along a cycle. */
void mir_order_functions(MirProgram *program);

/* Sets `may_panic` in the signature of every function and closure type, as rarely as is sound. A function may
 * panic if it has an `unwind`, or an instruction that may panic and has no unwind edge. The two ends of a
 * tail call get the same flag, because the callee returns in the caller's stead. */
void mir_infer_panics(MirProgram *program);

#endif
