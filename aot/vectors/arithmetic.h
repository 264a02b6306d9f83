/* Arithmetic on all the lanes of a batch. */
#ifndef AOT_VECTORS_ARITHMETIC_H
#define AOT_VECTORS_ARITHMETIC_H

#include "aot/vectors/batch.h"

bool arithmetic_has_vector_form(const MirInstr *instr);
void arithmetic_emit(Batch *batch, const MirInstr *instr);

/* In the prologue: requires that an int be so narrow. */
void arithmetic_require_narrow(const Batch *batch, LLVMValueRef word, Narrowness bits);
/* Ints that are zero in each lane whose operands were as narrow as was assumed. */
LLVMValueRef arithmetic_excess(const Batch *batch);

#endif
