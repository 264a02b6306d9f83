/* An object's cell can be freed and taken again for any other type with no call in between, so the alias
 * class of a field is only its offset. Lists and Maps are allocated and freed by calls that LLVM cannot see
 * into, so each field of each element type has a class of its own. */
#include "aot/memory.h"

static LLVMValueRef alias_class(const IrModule *module, const char *name, LLVMValueRef parent) {
    return ir_metadata(module, IR(ir_metadata_text(module, name), parent, ir_int(module, 0)));
}

/* Beside the classes that clang gave to the runtime's C types. */
static LLVMValueRef top_class(const IrModule *module, const char *name) {
    LLVMValueRef root = ir_metadata(module, IR(ir_metadata_text(module, "Simple C/C++ TBAA")));
    return alias_class(module, name, alias_class(module, "omnipotent char", root));
}

static LLVMValueRef field_class(const IrModule *module, const MirLayout *layout, uint32_t field) {
    char name[64];
    uint32_t offset = layout->fields.items[field].offset;
    if (mir_runtime_layout(layout).form != RT_FIELDS) {
        g_snprintf(name, sizeof name, "element %u+%u", (uint32_t)layout->id, offset);
        return top_class(module, name);
    }
    g_snprintf(name, sizeof name, "word %u", offset / 8);
    return alias_class(module, name, top_class(module, "field"));
}

static void classify(const IrModule *module, LLVMValueRef access, LLVMValueRef class) {
    ir_attach(module, access, "tbaa", ir_metadata(module, IR(class, class, ir_int(module, 0))));
}

static LLVMTypeRef stored_type(const IrModule *module, MirField field) {
    return field.width == 8 ? ir_word_type(module, field.type)
                            : llvm.IntTypeInContext(module->context, 8 * field.width);
}

LLVMValueRef memory_field_address(const IrModule *module, const MirLayout *layout, uint32_t field,
                                  LLVMValueRef base) {
    return ir_offset(module, base, ir_int(module, layout->fields.items[field].offset));
}

LLVMValueRef memory_load(const IrModule *module, const MirLayout *layout, uint32_t field, LLVMValueRef base) {
    MirField shape = layout->fields.items[field];
    LLVMValueRef address = memory_field_address(module, layout, field, base);
    LLVMValueRef load = llvm.BuildLoad2(module->builder, stored_type(module, shape), address, "");
    classify(module, load, field_class(module, layout, field));
    return shape.width == 8 ? load : llvm.BuildZExt(module->builder, load, module->i64, "");
}

void memory_store(const IrModule *module, const MirLayout *layout, uint32_t field, LLVMValueRef base,
                  LLVMValueRef value) {
    MirField shape = layout->fields.items[field];
    if (shape.width < 8) value = llvm.BuildTrunc(module->builder, value, stored_type(module, shape), "");
    LLVMValueRef store =
        llvm.BuildStore(module->builder, value, memory_field_address(module, layout, field, base));
    classify(module, store, field_class(module, layout, field));
}

LLVMValueRef memory_load_vector(const IrModule *module, const MirLayout *layout, LLVMValueRef first,
                                uint32_t count) {
    MirField shape = layout->fields.items[0];
    LLVMValueRef load =
        llvm.BuildLoad2(module->builder, llvm.VectorType(stored_type(module, shape), count), first, "");
    llvm.SetAlignment(load, shape.width);
    classify(module, load, field_class(module, layout, 0));
    return shape.width == 8 ? load
                            : llvm.BuildZExt(module->builder, load, llvm.VectorType(module->i64, count), "");
}

void memory_store_vector(const IrModule *module, const MirLayout *layout, LLVMValueRef first,
                         LLVMValueRef words) {
    LLVMValueRef store = llvm.BuildStore(module->builder, words, first);
    llvm.SetAlignment(store, 8);
    classify(module, store, field_class(module, layout, 0));
}

void memory_fill_hole(const IrModule *module, LLVMValueRef hole, LLVMValueRef value) {
    classify(module, llvm.BuildStore(module->builder, value, hole), top_class(module, "field"));
}

LLVMValueRef memory_element(const IrModule *module, const MirLayout *layout, LLVMValueRef collection,
                            LLVMValueRef index) {
    LLVMValueRef first = ir_offset(module, collection, ir_int(module, mir_elements_offset(layout)));
    return llvm.BuildInBoundsGEP2(module->builder, llvm.ArrayType2(module->i8, layout->size), first, &index,
                                  1, "");
}

static LLVMValueRef slot_address(const IrModule *module, LLVMValueRef frame, uint32_t slot) {
    return ir_offset(module, frame, ir_int(module, 8 * (int64_t)slot));
}

/* Slots have an alias class of their own. That is sound because a piece is never inlined, takes the frame's
 * cell before it touches any object, and touches none after it has given the cell back. */
LLVMValueRef memory_load_slot(const IrModule *module, LLVMValueRef frame, uint32_t slot,
                              const MirType *type) {
    LLVMValueRef load =
        llvm.BuildLoad2(module->builder, ir_word_type(module, type), slot_address(module, frame, slot), "");
    classify(module, load, top_class(module, "frame"));
    return load;
}

void memory_store_slot(const IrModule *module, LLVMValueRef frame, uint32_t slot, LLVMValueRef value) {
    classify(module, llvm.BuildStore(module->builder, value, slot_address(module, frame, slot)),
             top_class(module, "frame"));
}

LLVMValueRef memory_layout_id(const IrModule *module, LLVMValueRef object) {
    return ir_runtime(module, "rt_layout_id", IR(object));
}
