/* Twins: two arms of a switch that do the same to different operands, as the arms of a merge or a search do.
 *
 * Gives:  one copy of their code, in which a `select` picks each operand that differs, and no branch.
 * Keeps:  the same runtime calls with the same arguments, so every count and every panic is the same.
 *
 * That pays where the switch compares what it has read from memory. Such data seldom lets the processor
 * predict a branch. The interpreters would only lose by it, which is why it is not a pass over the MIR.
 */
#ifndef AOT_TWINS_H
#define AOT_TWINS_H

#include "aot/body.h"

/* Emits the switch together with its twin arms. If it has none, this emits nothing and gives false. */
bool twins_emit(Body *body, const MirInstr *branch);

/* While twins are emitted: `own` where the first one runs, and `twins` where the second does. */
LLVMValueRef twins_choose(const Body *body, LLVMValueRef own, LLVMValueRef twins);

#endif
