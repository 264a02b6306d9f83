/* The translation of one function's body. body.c has its blocks, objects.c its operations on the heap,
 * prims.c its primitives, and calls.c its calls, returns and unwinding. */
#ifndef AOT_BODY_H
#define AOT_BODY_H

#include "aot/abi.h"

typedef struct {
    Module *module;
    const MirFunction *function;
    Abi abi;
    LLVMValueRef itself;                       /* what a direct recursive call calls */
    LLVMValueRef *variables;                   /* by id; a block's parameters are phis, the entry's too */
    bool *is_borrowed_param;                   /* by id */
    LLVMBasicBlockRef *blocks;                 /* by id; each is made when something first leads to it */
    LLVMBasicBlockRef panic_return, panic_end; /* likewise */
    const MirSite *stored_site;                /* what `rt_site` is known to hold */
} Body;

void body_define(Module *module, const MirFunction *function);

LLVMValueRef body_arg(const Body *body, const MirInstr *instr, uint32_t index);
IrValues body_args(const Body *body, const MirInstr *instr);
void body_set_result(const Body *body, const MirInstr *instr, uint32_t index, LLVMValueRef value);
LLVMBasicBlockRef body_block(const Body *body, const MirBlock *block);
void body_jump(const Body *body, const MirBlock *target, IrValues args);

/* Any operation that is not a terminator, a primitive or a call. */
void objects_emit(const Body *body, const MirInstr *instr);

void prims_emit(Body *body, const MirInstr *instr);

LLVMValueRef calls_declare(Module *module, const MirFunction *function);
/* A call or an apply, in tail position or not. */
void calls_emit_call(Body *body, const MirInstr *instr);
void calls_emit_return(const Body *body, IrValues results);
/* Where a pending panic goes from an instruction with this unwind edge, which may be NULL. */
LLVMBasicBlockRef calls_unwind_target(Body *body, const MirBlock *unwind);
void calls_unwind_if(Body *body, LLVMValueRef panicked, const MirBlock *unwind);
/* The C `main`. */
void calls_define_entry(Module *module);

#endif
