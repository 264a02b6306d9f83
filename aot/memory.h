/* Reading and writing objects, with what LLVM may assume about which accesses overlap. */
#ifndef AOT_MEMORY_H
#define AOT_MEMORY_H

#include "aot/module.h"

/* `base` is an object with this layout, or for the layout of a List or Map, an element. */
LLVMValueRef memory_field_address(const IrModule *module, const MirLayout *layout, uint32_t field,
                                  LLVMValueRef base);
LLVMValueRef memory_load(const IrModule *module, const MirLayout *layout, uint32_t field, LLVMValueRef base);
void memory_store(const IrModule *module, const MirLayout *layout, uint32_t field, LLVMValueRef base,
                  LLVMValueRef value);
/* Several elements in a row, of a List whose elements have one field. For a store, that is a whole word. */
LLVMValueRef memory_load_vector(const IrModule *module, const MirLayout *layout, LLVMValueRef first,
                                uint32_t count);
void memory_store_vector(const IrModule *module, const MirLayout *layout, LLVMValueRef first,
                         LLVMValueRef words);
void memory_fill_hole(const IrModule *module, LLVMValueRef hole, LLVMValueRef value);
LLVMValueRef memory_element(const IrModule *module, const MirLayout *layout, LLVMValueRef collection,
                            LLVMValueRef index);
/* The variables in the frame of a function that is cut into pieces. */
LLVMValueRef memory_load_slot(const IrModule *module, LLVMValueRef frame, uint32_t slot, const MirType *type);
void memory_store_slot(const IrModule *module, LLVMValueRef frame, uint32_t slot, LLVMValueRef value);
/* As an i64. Not for immediates. */
LLVMValueRef memory_layout_id(const IrModule *module, LLVMValueRef object);

#endif
