/* One LLVM module: its state, and the helpers with which all of the back end builds IR.
 *
 * The module starts as the bitcode of the runtime's fast paths, so each of them is there to call by name.
 */
#ifndef AOT_MODULE_H
#define AOT_MODULE_H

#include "aot/llvm.h"
#include "aot/plan.h"

typedef struct DebugInfo DebugInfo;

/* What the back end knows of a MIR type. */
typedef struct {
    uint32_t immediate_count;
    VEC(MirLayout *) boxed; /* the layouts that its objects can have */
    LLVMValueRef destroyer; /* declared on first use */
} TypeFacts;

typedef struct {
    Arena *arena;
    const MirProgram *program;
    const AotOptions *options;
    const Plan *plan;
    uint32_t part;
    unsigned level; /* as `llvm_level` */

    LLVMContextRef context;
    LLVMModuleRef ir;
    LLVMBuilderRef builder;
    LLVMTypeRef i1, i8, i32, i64, f64, pointer;
    DebugInfo *debug; /* NULL without `debug_info` */
    bool is_hot;      /* whether the block that is being built inlines the runtime's fast paths */

    /* By id; statics are made on first use. */
    LLVMValueRef *pieces, *statics, *globals;
    TypeFacts *types;
    MirTypes destroyed;                      /* the types whose destroyer is declared */
    LLVMValueRef raisers[MIR_PRIM_COUNT][2]; /* by whether a panic ends the process; made on first use */
    LLVMValueRef closure_table, transfer_area;
    LLVMValueRef plain_loop; /* metadata, made on first use */
} IrModule;

typedef struct {
    LLVMValueRef *items;
    uint32_t count;
} IrValues;

#define IR(...)                                                                                              \
    ((IrValues){(LLVMValueRef[]){__VA_ARGS__}, sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(LLVMValueRef)})

typedef enum { UNLIKELY, EVEN_ODDS, LIKELY } Odds;

/* The module lives in the context. Closing it leaves `ir` to the caller. */
IrModule *module_open(const Plan *plan, uint32_t part, LLVMContextRef context);
void module_close(IrModule *module);
bool module_defines(const IrModule *module, const Piece *piece);
/* What a call of the function goes to. */
LLVMValueRef module_function(const IrModule *module, const MirFunction *function);
/* In a program of several parts, makes a function or a global known to all, under a name made of the number.
 */
void module_export(const IrModule *module, LLVMValueRef symbol, const char *name, uint32_t number);

LLVMTypeRef ir_word_type(const IrModule *module, const MirType *type);
LLVMValueRef ir_int(const IrModule *module, int64_t n);
LLVMValueRef ir_int32(const IrModule *module, int64_t n);

/* Private to the module, and named so that it cannot be taken for a symbol of libc or the runtime. */
LLVMValueRef ir_add_function(IrModule *module, const char *name, LLVMTypeRef type);
LLVMValueRef ir_add_global(IrModule *module, const char *name, LLVMValueRef initial, bool is_constant);
LLVMAttributeRef ir_attribute(const IrModule *module, const char *name);
void ir_add_attribute(const IrModule *module, LLVMValueRef function, const char *name);
/* Lets gdb and perf walk the stack through the function, at any instruction. */
void ir_add_unwind_table(const IrModule *module, LLVMValueRef function);
/* Such a function may be called only where rt_has_avx2. */
void ir_allow_avx2(const IrModule *module, LLVMValueRef function);

/* Adds a block to the function that is being built. */
LLVMBasicBlockRef ir_block(const IrModule *module);
void ir_enter(const IrModule *module, LLVMBasicBlockRef block);
void ir_begin_function(IrModule *module, LLVMValueRef function);
void ir_branch(const IrModule *module, LLVMValueRef condition, Odds odds, LLVMBasicBlockRef then,
               LLVMBasicBlockRef otherwise);
/* Keeps LLVM from unrolling or vectorising the loop that this branch closes. */
void ir_keep_loop_plain(IrModule *module, LLVMValueRef branch);
/* Goes on in a new block if the condition holds. Gives the block for when it does not. */
LLVMBasicBlockRef ir_if(const IrModule *module, LLVMValueRef condition, Odds odds);
/* Jumps to the block, and goes on there. */
void ir_fall_into(const IrModule *module, LLVMBasicBlockRef block);
/* The value that a phi has when its block is entered from the current one. */
void ir_add_incoming(const IrModule *module, LLVMValueRef phi, LLVMValueRef value);

LLVMValueRef ir_metadata_text(const IrModule *module, const char *text);
LLVMValueRef ir_metadata(const IrModule *module, IrValues parts);
void ir_attach(const IrModule *module, LLVMValueRef instruction, const char *kind, LLVMValueRef metadata);

LLVMValueRef ir_call(const IrModule *module, LLVMValueRef function, IrValues args);
LLVMValueRef ir_runtime(const IrModule *module, const char *name, IrValues args);
/* The primitive's function in the runtime. */
LLVMValueRef ir_prim(const IrModule *module, MirPrim prim, IrValues args);
LLVMValueRef ir_binary(const IrModule *module, LLVMOpcode code, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef ir_compare(const IrModule *module, LLVMIntPredicate order, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef ir_select(const IrModule *module, LLVMValueRef condition, LLVMValueRef then,
                       LLVMValueRef otherwise);
/* LLVM will not turn this one into a branch. */
LLVMValueRef ir_select_unpredictably(const IrModule *module, LLVMValueRef condition, LLVMValueRef then,
                                     LLVMValueRef otherwise);
LLVMValueRef ir_offset(const IrModule *module, LLVMValueRef address, LLVMValueRef bytes);

#endif
