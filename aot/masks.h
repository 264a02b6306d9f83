/* Code that runs all the arms of its branches, and then selects among their results. A *mask* says whether
 * control would have come this way. It is one flag, or a vector with one for each lane. */
#ifndef AOT_MASKS_H
#define AOT_MASKS_H

#include "aot/module.h"

typedef struct {
    LLVMValueRef mask;
    IrValues args;
} MaskedEdge;

/* The edges into one block. At most one of them is taken. */
typedef VEC(MaskedEdge) MaskedEdges;

LLVMValueRef masks_any(const IrModule *module, MaskedEdges edges);
/* What the edge that is taken passes at this position. */
LLVMValueRef masks_select(const IrModule *module, MaskedEdges edges, uint32_t position);

#endif
