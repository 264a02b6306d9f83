/* How arguments, results and the panic flag pass between native functions.
 *
 * A function returns a structure of its results, and then its panic flag if its convention has one.
 *
 * A group with tail calls passes nothing on the stack. LLVM cannot make a guaranteed tail call that returns
 * through memory, and it miscompiles some that move the return address to make room for arguments
 * (llvm-project issue 109279). So the words that do not fit in registers go through one global array, the
 * transfer area, and the other side reads them before it does anything else.
 */
#ifndef AOT_ABI_H
#define AOT_ABI_H

#include "aot/module.h"

typedef struct {
    const MirSignature *signature;
    LLVMTypeRef type;
    unsigned call_convention;
    const bool *is_in_area;    /* by parameter */
    uint32_t returned_results; /* all of them, or none if they go through the area */
    bool has_flag;
} Abi;

Abi abi_of(const IrModule *module, const MirSignature *signature, const Convention *convention);
Abi abi_of_piece(const IrModule *module, const Piece *piece);

LLVMValueRef abi_declare(IrModule *module, const Abi *abi, const char *name);
/* Comes first in the function. */
IrValues abi_receive_params(const IrModule *module, const Abi *abi, LLVMValueRef function);
/* If it `panicked`, there are no results. */
void abi_return(const IrModule *module, const Abi *abi, IrValues results, bool panicked);

/* Gives the call. A tail call also ends the block. */
LLVMValueRef abi_call(const IrModule *module, const Abi *abi, LLVMValueRef target, IrValues args,
                      bool is_tail);
/* Whether a call gives LLVM any value. */
bool abi_returns_value(const Abi *abi);
/* These take what a call gave, before any other call is made. */
LLVMValueRef abi_result(const IrModule *module, const Abi *abi, LLVMValueRef returned, uint32_t index);
LLVMValueRef abi_panic_flag(const IrModule *module, const Abi *abi, LLVMValueRef returned);

#endif
