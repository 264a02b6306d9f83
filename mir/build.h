/* Making and editing MIR. Everything lives in the program's arena. */
#ifndef MIR_BUILD_H
#define MIR_BUILD_H

#include "mir/mir.h"

MirProgram *mir_program_new(Arena *arena);
MirType *mir_type_new(MirProgram *program, MirKind kind, const char *name);
/* Adds a layout to the type, and works out its id, its size and its fields' offsets. */
MirLayout *mir_layout_new(MirProgram *program, MirType *type, const char *name, MirFields fields);
MirGlobal *mir_global_new(MirProgram *program, const char *name, MirType *type);
/* Has no parameters or result yet. */
MirSymbol *mir_symbol_new(MirProgram *program, const char *library, const char *name, Span declaration);
const MirSite *mir_site_new(MirProgram *program, RtSite position, const char *function,
                            const MirSite *inlined_at);

/* A constant of any type but float: an int, an immediate or null. */
MirValue *mir_word(MirProgram *program, MirType *type, int64_t word);
MirValue *mir_int(MirProgram *program, int64_t integer);
MirValue *mir_float(MirProgram *program, double real);
MirValue *mir_text(MirProgram *program, const char *bytes, size_t length);
MirValue *mir_object(MirProgram *program, MirLayout *layout, MirValues fields);

/* Has an empty entry block, and no parameters or results yet. */
MirFunction *mir_function_new(MirProgram *program, const char *name, const MirSite *site);
MirValue *mir_function_param(MirProgram *program, MirFunction *function, MirType *type, MirMode mode);

/* Where instructions go: before `before`, or if that is NULL, at the end of `block`. */
typedef struct {
    MirProgram *program;
    MirFunction *function;
    MirBlock *block;
    MirInstr *before;
    const MirSite *site;
} MirBuilder;

MirBlock *mir_block_new(MirBuilder *builder);
MirValue *mir_variable(MirBuilder *builder, MirType *type);
MirValue *mir_block_param(MirBuilder *builder, MirBlock *block, MirType *type);

/* A view of its arguments, for passing to the functions below, which copy it. */
#define VALUES(...)                                                                                          \
    ((MirValues){.items = (MirValue *[]){__VA_ARGS__},                                                       \
                 .count = sizeof((MirValue *[]){__VA_ARGS__}) / sizeof(MirValue *)})
#define NO_VALUES ((MirValues){0})

MirValues mir_values_copy(Arena *arena, MirValues values);
/* A view of the same array, not a copy. */
MirValues mir_values_slice(MirValues values, uint32_t from, uint32_t to);
void mir_values_append(Arena *arena, MirValues *values, MirValues more);

/* The caller fills in what else the operation needs. */
MirInstr *mir_emit(MirBuilder *builder, MirOp op, MirValues args);
MirValue *mir_add_result(MirBuilder *builder, MirInstr *instr, MirType *type);
void mir_add_arm(MirBuilder *builder, MirInstr *instr, int64_t key, MirBlock *target);

/* These add the results too. */
MirInstr *mir_emit_prim(MirBuilder *builder, MirPrim prim, MirValues args);
MirInstr *mir_emit_call(MirBuilder *builder, MirFunction *callee, MirValues args);
MirValue *mir_emit_new(MirBuilder *builder, MirLayout *layout, MirValues fields);
/* A MIR_FIELD, MIR_LOAD, MIR_SWAP or MIR_ELEMENT: anything whose one result is a field's content. */
MirValue *mir_emit_access(MirBuilder *builder, MirOp op, MirLayout *layout, uint32_t index, MirValues args);
MirInstr *mir_emit_jump(MirBuilder *builder, MirBlock *target, MirValues args);

void mir_insert(MirBlock *block, MirInstr *before, MirInstr *instr);
void mir_remove(MirBlock *block, MirInstr *instr);
/* Moves `first` and all after it from the end of one block to the end of another. */
void mir_move_tail(MirBlock *from, MirInstr *first, MirBlock *to);
/* Moves the function's body and parameters to a block that can be jumped to. Gives the entry's jump there. */
MirInstr *mir_make_entry_a_loop(MirProgram *program, MirFunction *function);

#endif
