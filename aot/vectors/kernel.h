/* Kernels: a function for AVX2 that runs the first iterations of a loop, several at once.
 *
 * Needs:  a loop that lanes.h has found.
 * Gives:  the parameters for the loop to go on with. A kernel runs both arms of each branch and merges them.
 *         It stores nothing of a batch until it knows that no lane panics, and else ends before that batch.
 *         So the loop itself meets every panic, and does all the work on a processor without AVX2.
 * Memory: a kernel changes no count and allocates nothing. It ends at once if it would update a shared List.
 */
#ifndef AOT_VECTORS_KERNEL_H
#define AOT_VECTORS_KERNEL_H

#include "aot/module.h"
#include "aot/vectors/lanes.h"

/* `variable_count` is that of the loop's function. */
LLVMValueRef kernel_define(IrModule *module, const VectorLoop *vector, uint32_t variable_count);

/* Calls the kernel with the loop's `inputs`, unless too few iterations are left before the first bound's
 * limit. Gives the header's arguments. */
IrValues kernel_run(const IrModule *module, const VectorLoop *vector, LLVMValueRef kernel, IrValues inputs,
                    LLVMValueRef limit);

#endif
