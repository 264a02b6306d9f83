#include "aot/masks.h"

LLVMValueRef masks_any(const IrModule *module, MaskedEdges edges) {
    LLVMValueRef any = llvm.ConstNull(llvm.TypeOf(edges.items[0].mask));
    EACH (i, edges) any = ir_binary(module, LLVMOr, any, edges.items[i].mask);
    return any;
}

/* The edges that pass one value need only one selection. */
LLVMValueRef masks_select(const IrModule *module, MaskedEdges edges, uint32_t position) {
    LLVMValueRef selected = edges.items[0].args.items[position];
    for (uint32_t i = 1; i < edges.count; i++) {
        LLVMValueRef value = edges.items[i].args.items[position];
        MaskedEdges alike = {0};
        EACH (j, edges)
            if (edges.items[j].args.items[position] == value) PUSH(module->arena, alike, edges.items[j]);
        if (alike.items[0].args.items != edges.items[i].args.items) continue;
        selected = ir_select_unpredictably(module, masks_any(module, alike), value, selected);
    }
    return selected;
}
