/* The state of a kernel while it is being built, and what its parts have in common. kernel.h says what a
 * kernel does. */
#ifndef AOT_VECTORS_BATCH_H
#define AOT_VECTORS_BATCH_H

#include "aot/module.h"
#include "aot/vectors/lanes.h"

enum { LANES = 4 };

/* Vectors have no overflow flag. So a checked operation needs operands that are too narrow to overflow, and
 * a batch that has a wider one is left to the loop. These are widths in bits, with the sign. */
typedef enum { FACTOR_BITS = 32, TERM_BITS = 52 } Narrowness;

typedef struct {
    LLVMValueRef first;  /* of a value that is equal or counts: what it is in the first iteration */
    LLVMValueRef vector; /* of one that varies or sums */
    uint32_t bits;       /* of an int: how wide it is in a batch that counts, or 0 if that is not known */
} LaneValue;

typedef struct {
    const MirInstr *instr;
    LLVMValueRef list, index; /* the index in the first iteration */
    LLVMValueRef mask, value; /* of a store */
} ListAccess;

typedef struct {
    IrModule *module;
    const VectorLoop *vector;
    LaneValue *values; /* by variable id */

    /* The prologue runs once. It computes what is equal, and how many iterations stay inside every List. */
    LLVMBasicBlockRef prologue, refusal, body;
    LLVMValueRef count;

    LLVMValueRef done;                              /* how many iterations came before this batch */
    LLVMValueRef mask;                              /* the lanes that run the block at hand */
    LLVMValueRef stopped, wide_factors, wide_terms; /* any lane of these may keep the batch from counting */
    VEC(ListAccess) accesses;
} Batch;

/* The builder is in the body, except between these two. */
void batch_enter_prologue(const Batch *batch);
void batch_leave_prologue(Batch *batch);
/* In the prologue: the kernel runs no iteration unless the condition holds, or none in which a counter
 * that starts at `first` has reached the limit. */
void batch_require(const Batch *batch, LLVMValueRef condition);
void batch_stop_before(Batch *batch, LLVMValueRef first, LLVMValueRef limit);
/* Likewise: it runs no more than this many, taken without sign. */
void batch_limit(Batch *batch, LLVMValueRef most);

LLVMValueRef batch_first(const Batch *batch, const MirValue *value);
/* What a value that counts is in the first lane. The lanes are in the order of memory, so in a loop that
 * counts down, that is the last iteration of the batch. */
LLVMValueRef batch_current(const Batch *batch, const MirValue *value);
LLVMValueRef batch_vector(const Batch *batch, const MirValue *value);

LLVMValueRef batch_from_lanes(const Batch *batch, const LLVMValueRef lanes[LANES]);
LLVMValueRef batch_repeat(const Batch *batch, LLVMValueRef word);
LLVMValueRef batch_lane(const Batch *batch, LLVMValueRef vector, uint32_t lane);

#endif
