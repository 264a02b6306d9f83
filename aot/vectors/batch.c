#include "aot/vectors/batch.h"

#include "aot/data.h"

void batch_enter_prologue(const Batch *batch) {
    ir_enter(batch->module, batch->prologue);
}

void batch_leave_prologue(Batch *batch) {
    batch->prologue = llvm.GetInsertBlock(batch->module->builder);
    ir_enter(batch->module, batch->body);
}

void batch_require(const Batch *batch, LLVMValueRef condition) {
    LLVMBasicBlockRef holds = ir_block(batch->module);
    ir_branch(batch->module, condition, LIKELY, holds, batch->refusal);
    ir_enter(batch->module, holds);
}

void batch_limit(Batch *batch, LLVMValueRef most) {
    const IrModule *module = batch->module;
    batch->count = ir_select(module, ir_compare(module, LLVMIntULT, most, batch->count), most, batch->count);
}

void batch_stop_before(Batch *batch, LLVMValueRef first, LLVMValueRef limit) {
    bool goes_up = batch->vector->direction > 0;
    LLVMValueRef low = goes_up ? first : limit, high = goes_up ? limit : first;
    batch_require(batch, ir_compare(batch->module, LLVMIntSLT, low, high));
    batch_limit(batch, ir_binary(batch->module, LLVMSub, high, low));
}

LLVMValueRef batch_first(const Batch *batch, const MirValue *value) {
    value = lanes_shape(batch->vector, value).origin;
    return value->kind == MIR_VARIABLE ? batch->values[value->id].first : data_constant(batch->module, value);
}

LLVMValueRef batch_current(const Batch *batch, const MirValue *value) {
    const IrModule *module = batch->module;
    LLVMValueRef step = ir_int(module, lanes_shape(batch->vector, value).step);
    LLVMValueRef iteration =
        ir_binary(module, LLVMAdd, batch->done, ir_int(module, batch->vector->direction > 0 ? 0 : LANES - 1));
    return ir_binary(module, LLVMAdd, batch_first(batch, value), ir_binary(module, LLVMMul, iteration, step));
}

LLVMValueRef batch_vector(const Batch *batch, const MirValue *value) {
    LaneShape shape = lanes_shape(batch->vector, value);
    if (shape.kind == LANES_EQUAL) return batch_repeat(batch, batch_first(batch, value));
    if (shape.kind != LANES_COUNT) return batch->values[value->id].vector;
    LLVMValueRef offsets[LANES];
    for (uint32_t i = 0; i < LANES; i++)
        offsets[i] = ir_int(batch->module, i * shape.step * batch->vector->direction);
    return ir_binary(batch->module, LLVMAdd, batch_repeat(batch, batch_current(batch, value)),
                     batch_from_lanes(batch, offsets));
}

LLVMValueRef batch_from_lanes(const Batch *batch, const LLVMValueRef lanes[LANES]) {
    const IrModule *module = batch->module;
    LLVMValueRef vector = llvm.ConstNull(llvm.VectorType(llvm.TypeOf(lanes[0]), LANES));
    for (uint32_t i = 0; i < LANES; i++)
        vector = llvm.BuildInsertElement(module->builder, vector, lanes[i], ir_int(module, i), "");
    return vector;
}

LLVMValueRef batch_repeat(const Batch *batch, LLVMValueRef word) {
    LLVMValueRef lanes[LANES];
    for (uint32_t i = 0; i < LANES; i++) lanes[i] = word;
    return batch_from_lanes(batch, lanes);
}

LLVMValueRef batch_lane(const Batch *batch, LLVMValueRef vector, uint32_t lane) {
    return llvm.BuildExtractElement(batch->module->builder, vector, ir_int(batch->module, lane), "");
}
