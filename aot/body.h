/* The translation of a function's body, one piece at a time. body.c has its blocks and variables, objects.c
 * its operations on the heap, prims.c its primitives, choices.c its tests without branches, and calls.c its
 * calls, returns and unwinding. */
#ifndef AOT_BODY_H
#define AOT_BODY_H

#include "aot/abi.h"

typedef struct DebugBody DebugBody;

typedef struct {
    IrModule *module;
    const MirFunction *function;
    const Partition *partition;
    const Shortcuts *shortcuts;
    LLVMValueRef *variables;   /* by id; a block's parameters are phis, the entry's too */
    const Piece **holders;     /* by id: the piece whose IR the entry in `variables` belongs to */
    bool *is_borrowed_param;   /* by id */
    LLVMBasicBlockRef *blocks; /* by id; each is made when something in this piece first leads to it */
    LLVMValueRef *kernels;     /* by the id of a loop's header */
    DebugBody *debug;          /* NULL unless locals are shown to a debugger */

    /* Of the piece that is being built. */
    const Piece *piece;
    Abi abi;
    LLVMValueRef frame;                        /* NULL if the function has none */
    MirBlocks exits;                           /* the blocks of other pieces that have an entry in `blocks` */
    LLVMBasicBlockRef panic_return, panic_end; /* made on first use */
    const MirSite *stored_site;                /* what `rt_site` is known to hold */
    const MirBlock *block;

    /* While twins are emitted (twins.h): the counterpart of the current instruction, and which one runs. */
    const MirInstr *twin;
    LLVMValueRef is_first_twin;
} Body;

LLVMValueRef body_declare(IrModule *module, const Piece *piece);
/* Defines those pieces of the function that belong in this module. */
void body_define(IrModule *module, const MirFunction *function);

void body_emit_instr(Body *body, const MirInstr *instr);
/* The number of its site. */
LLVMValueRef body_site(const Body *body, const MirInstr *instr);
LLVMValueRef body_arg(const Body *body, const MirInstr *instr, uint32_t index);
IrValues body_args(const Body *body, const MirInstr *instr);
void body_set_variable(const Body *body, const MirValue *variable, LLVMValueRef value);
void body_set_result(const Body *body, const MirInstr *instr, uint32_t index, LLVMValueRef value);
/* Where a switch or a panic goes to reach the block, which has no parameters. */
LLVMBasicBlockRef body_block(Body *body, MirBlock *block);
void body_jump(Body *body, MirBlock *target, IrValues args);
/* The same for a `jump`, which may lead into a loop that has a kernel. */
void body_emit_jump(Body *body, MirBlock *target, IrValues args);
/* Comes before each way out of the function, after the last use of a variable. */
void body_leave(const Body *body);

/* Each of these gives the first result of its instruction. */
LLVMValueRef objects_new(const Body *body, const MirInstr *instr);
LLVMValueRef objects_reuse(const Body *body, const MirInstr *instr);
LLVMValueRef objects_read_field(const Body *body, const MirInstr *instr); /* `field`, `load` or `swap` */
LLVMValueRef objects_read_element(const Body *body, const MirInstr *instr);
LLVMValueRef objects_take(const Body *body, const MirInstr *instr);
LLVMValueRef objects_store(const Body *body, const MirInstr *instr);
LLVMValueRef objects_open(const Body *body, const MirInstr *instr);
LLVMValueRef objects_link(const Body *body, const MirInstr *instr);
LLVMValueRef objects_read_global(const Body *body, const MirInstr *instr); /* `global` or `swap-global` */
void objects_unpack(const Body *body, const MirInstr *instr);
void objects_retain(const Body *body, const MirInstr *instr);
void objects_release(const Body *body, const MirInstr *instr);

void prims_emit(Body *body, const MirInstr *instr);

/* Emits the choice that starts with this switch. Gives the block in which the switch itself must stand, for
 * when a guard fails, or NULL if there is no guard. */
LLVMBasicBlockRef choices_emit(Body *body, const MirInstr *test, MirBlocks blocks);

/* NULL if the C function has no result. */
LLVMValueRef foreign_call(const Body *body, const MirInstr *instr);
LLVMValueRef foreign_address(const Body *body, const MirInstr *instr);

/* A call or an apply, in tail position or not. */
void calls_emit_call(Body *body, const MirInstr *instr);
void calls_emit_return(const Body *body, IrValues results);
/* Where a pending panic goes from an instruction with this unwind edge, which may be NULL. */
LLVMBasicBlockRef calls_unwind_target(Body *body, MirBlock *unwind);
void calls_unwind_if(Body *body, LLVMValueRef panicked, MirBlock *unwind);
/* The C `main`. */
void calls_define_entry(IrModule *module);

#endif
