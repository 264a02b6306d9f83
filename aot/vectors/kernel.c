#include "aot/vectors/kernel.h"

#include "aot/budgets.h"
#include "aot/masks.h"
#include "aot/vectors/access.h"
#include "aot/vectors/arithmetic.h"

/* With steps of 32 bits, a counter then moves by less than 62 bits. */
enum { MOST_ITERATIONS = 1 << 30 };

typedef struct {
    Batch batch;
    MaskedEdges *edges; /* into each of the loop's blocks. Those into the header lead to the next batch */
} Kernel;

static bool is_vector(const VectorLoop *vector, const MirValue *value) {
    LaneKind kind = lanes_shape(vector, value).kind;
    return kind == LANES_VARY || kind == LANES_SUM;
}

static LLVMValueRef all_lanes(const Batch *batch, bool are_set) {
    return batch_repeat(batch, llvm.ConstInt(batch->module->i1, are_set, false));
}

/* ---- Branches ---- */

static void send_lanes(Kernel *kernel, LLVMValueRef mask, const MirBlock *target, MirValues args) {
    Batch *batch = &kernel->batch;
    const IrModule *module = batch->module;
    if (lanes_stop_at(target)) {
        batch->stopped = ir_binary(module, LLVMOr, batch->stopped, mask);
        return;
    }
    IrValues vectors = {NEW_ARRAY(module->arena, LLVMValueRef, args.count), args.count};
    EACH (i, args)
        if (is_vector(batch->vector, target->params.items[i]))
            vectors.items[i] = batch_vector(batch, args.items[i]);
    uint32_t position = 0;
    while (batch->vector->loop.blocks.items[position] != target) position++;
    PUSH(module->arena, kernel->edges[position], ((MaskedEdge){mask, vectors}));
}

static void emit_switch(Kernel *kernel, const MirInstr *test) {
    Batch *batch = &kernel->batch;
    const IrModule *module = batch->module;
    EACH (i, batch->vector->bounds) {
        MirLoopBound bound = batch->vector->bounds.items[i];
        if (bound.test != test) continue;
        batch_enter_prologue(batch);
        batch_stop_before(batch, batch_first(batch, batch->vector->inputs.items[bound.position]),
                          batch_first(batch, bound.limit));
        batch_leave_prologue(batch);
        send_lanes(kernel, batch->mask, bound.stay, NO_VALUES);
        return;
    }
    LLVMValueRef subject = batch_vector(batch, test->args.items[0]), left = batch->mask;
    EACH (i, test->arms) {
        MirArm arm = test->arms.items[i];
        LLVMValueRef matches =
            ir_compare(module, LLVMIntEQ, subject, batch_repeat(batch, ir_int(module, arm.key)));
        LLVMValueRef taking =
            i + 1 < test->arms.count ? ir_binary(module, LLVMAnd, batch->mask, matches) : left;
        send_lanes(kernel, taking, arm.target, NO_VALUES);
        left = ir_binary(module, LLVMXor, left, taking);
    }
}

static void emit_instr(Kernel *kernel, const MirInstr *instr) {
    Batch *batch = &kernel->batch;
    if (instr->op == MIR_JUMP)
        send_lanes(kernel, batch->mask, mir_jump_target(instr), instr->args);
    else if (instr->op == MIR_SWITCH)
        emit_switch(kernel, instr);
    else if (lanes_reads_word(instr))
        access_emit_word(batch, instr);
    else if (instr->op != MIR_PRIM)
        access_emit_element(batch, instr);
    else if (instr->prim == PRIM_CHECK_INDEX || instr->prim == PRIM_LIST_UNSHARE)
        access_emit_check(batch, instr);
    else
        arithmetic_emit(batch, instr);
}

/* A lane that has stopped keeps the batch from counting, so all lanes may run the blocks of the spine. */
static void emit_blocks(Kernel *kernel) {
    Batch *batch = &kernel->batch;
    MirBlocks blocks = batch->vector->loop.blocks;
    EACH (i, blocks) {
        const MirBlock *block = blocks.items[i];
        if (lanes_stop_at(block)) continue;
        batch->mask = batch->vector->is_on_spine[i] ? all_lanes(batch, true)
                                                    : masks_any(batch->module, kernel->edges[i]);
        EACH (j, block->params)
            if (i > 0 && is_vector(batch->vector, block->params.items[j]))
                batch->values[block->params.items[j]->id].vector =
                    masks_select(batch->module, kernel->edges[i], j);
        EACH_INSTR (instr, block) emit_instr(kernel, instr);
    }
}

/* ---- The function ---- */

static bool is_sum(const VectorLoop *vector, uint32_t position) {
    return lanes_shape(vector, vector->inputs.items[position]).kind == LANES_SUM;
}

/* It gives the number of iterations that it ran, and then each sum. */
static LLVMValueRef declare_kernel(IrModule *module, const VectorLoop *vector) {
    LLVMTypeRef *params = NEW_ARRAY(module->arena, LLVMTypeRef, vector->inputs.count);
    EACH (i, vector->inputs) params[i] = ir_word_type(module, vector->inputs.items[i]->type);
    uint32_t results = 1;
    EACH (i, vector->loop.header->params) results += is_sum(vector, i);
    LLVMValueRef function = ir_add_function(
        module, "kernel",
        llvm.FunctionType(llvm.ArrayType2(module->i64, results), params, vector->inputs.count, false));
    llvm.SetFunctionCallConv(function, LLVMFastCallConv);
    ir_add_attribute(module, function, "noinline");
    ir_allow_avx2(module, function);
    return function;
}

static void begin_batch(Batch *batch) {
    const IrModule *module = batch->module;
    const VectorLoop *vector = batch->vector;
    LLVMValueRef zeros = batch_repeat(batch, ir_int(module, 0));
    batch->done = llvm.BuildPhi(module->builder, module->i64, "");
    EACH (i, vector->loop.header->params)
        if (is_sum(vector, i))
            batch->values[vector->inputs.items[i]->id].vector =
                llvm.BuildPhi(module->builder, llvm.TypeOf(zeros), "");
    batch->wide_factors = batch->wide_terms = zeros;
    batch->stopped = all_lanes(batch, false);
}

/* Gives the phis what they have when the batch is entered from here. Without latches, that is all zeros. */
static void pass_to_batch(const Batch *batch, LLVMValueRef done, MaskedEdges latches) {
    ir_add_incoming(batch->module, batch->done, done);
    EACH (i, batch->vector->loop.header->params) {
        if (!is_sum(batch->vector, i)) continue;
        LLVMValueRef phi = batch->values[batch->vector->inputs.items[i]->id].vector;
        ir_add_incoming(batch->module, phi,
                        latches.count ? masks_select(batch->module, latches, i)
                                      : llvm.ConstNull(llvm.TypeOf(phi)));
    }
}

static void emit_return(const Batch *batch, LLVMValueRef function, LLVMValueRef done, bool has_run) {
    const IrModule *module = batch->module;
    LLVMValueRef results = llvm.GetUndef(llvm.GetReturnType(llvm.GlobalGetValueType(function)));
    uint32_t count = 0;
    results = llvm.BuildInsertValue(module->builder, results, done, count++, "");
    EACH (i, batch->vector->loop.header->params) {
        if (!is_sum(batch->vector, i)) continue;
        LaneValue sum = batch->values[batch->vector->inputs.items[i]->id];
        for (uint32_t lane = 0; has_run && lane < LANES; lane++)
            sum.first = ir_binary(module, LLVMAdd, sum.first, batch_lane(batch, sum.vector, lane));
        results = llvm.BuildInsertValue(module->builder, results, sum.first, count++, "");
    }
    llvm.BuildRet(module->builder, results);
}

/* Goes on to the next batch if this one counts, and else to the end. */
static void end_batch(const Kernel *kernel, LLVMBasicBlockRef head, LLVMBasicBlockRef end) {
    const Batch *batch = &kernel->batch;
    IrModule *module = batch->module;
    LLVMValueRef excess = arithmetic_excess(batch);
    LLVMValueRef stopped = llvm.BuildCast(module->builder, LLVMSExt, batch->stopped, llvm.TypeOf(excess), "");
    LLVMValueRef failed =
        llvm.BuildCast(module->builder, LLVMBitCast, ir_binary(module, LLVMOr, stopped, excess),
                       llvm.IntTypeInContext(module->context, 64 * LANES), "");
    LLVMBasicBlockRef counts = ir_block(module);
    ir_branch(module, llvm.BuildIsNull(module->builder, failed, ""), LIKELY, counts, end);
    ir_enter(module, counts);
    access_commit(batch);
    pass_to_batch(batch, ir_binary(module, LLVMAdd, batch->done, ir_int(module, LANES)), kernel->edges[0]);
    ir_keep_loop_plain(module, llvm.BuildBr(module->builder, head));
}

LLVMValueRef kernel_define(IrModule *module, const VectorLoop *vector, uint32_t variable_count) {
    LLVMValueRef function = declare_kernel(module, vector);
    ir_begin_function(module, function);
    Kernel kernel = {.batch = {.module = module,
                               .vector = vector,
                               .values = NEW_ARRAY(module->arena, LaneValue, variable_count),
                               .refusal = ir_block(module),
                               .body = ir_block(module),
                               .count = ir_int(module, MOST_ITERATIONS)},
                     .edges = NEW_ARRAY(module->arena, MaskedEdges, vector->loop.blocks.count)};
    Batch *batch = &kernel.batch;
    LLVMBasicBlockRef head = ir_block(module), end = ir_block(module);
    EACH (i, vector->inputs) {
        batch->values[vector->inputs.items[i]->id].first = llvm.GetParam(function, i);
        if (vector->checks_sums && is_sum(vector, i))
            arithmetic_require_narrow(batch, llvm.GetParam(function, i), TERM_BITS);
    }
    batch_leave_prologue(batch);
    ir_enter(module, head);
    begin_batch(batch);
    ir_enter(module, batch->body);
    emit_blocks(&kernel);
    end_batch(&kernel, head, end);

    batch_enter_prologue(batch);
    LLVMValueRef whole_batches = ir_binary(module, LLVMAnd, batch->count, ir_int(module, -LANES));
    pass_to_batch(batch, ir_int(module, 0), (MaskedEdges){0});
    ir_fall_into(module, head);
    ir_branch(module, ir_compare(module, LLVMIntULT, batch->done, whole_batches), LIKELY, batch->body, end);
    ir_enter(module, end);
    emit_return(batch, function, batch->done, true);
    ir_enter(module, batch->refusal);
    emit_return(batch, function, ir_int(module, 0), false);
    return function;
}

/* ---- The call ---- */

IrValues kernel_run(const IrModule *module, const VectorLoop *vector, LLVMValueRef kernel, IrValues inputs,
                    LLVMValueRef limit) {
    MirValues params = vector->loop.header->params;
    LLVMValueRef left = ir_binary(module, LLVMSub, limit, inputs.items[vector->bounds.items[0].position]);
    left = ir_binary(module, LLVMMul, left, ir_int(module, vector->direction));
    LLVMValueRef pays =
        ir_binary(module, LLVMAnd, ir_compare(module, LLVMIntSGE, left, ir_int(module, VECTOR_ITERATIONS)),
                  ir_runtime(module, "rt_has_avx2", (IrValues){0}));
    LLVMBasicBlockRef skipped = llvm.GetInsertBlock(module->builder);
    /* A long loop makes up for a cold call, and a short one should not pay for it. */
    LLVMBasicBlockRef join = ir_if(module, pays, UNLIKELY);
    LLVMValueRef results = ir_call(module, kernel, inputs);
    uint32_t count = 0;
    LLVMValueRef done = llvm.BuildExtractValue(module->builder, results, count++, "");
    IrValues args = {NEW_ARRAY(module->arena, LLVMValueRef, params.count), params.count};
    EACH (i, params) {
        LaneShape shape = lanes_shape(vector, params.items[i]);
        args.items[i] = inputs.items[i];
        if (shape.kind == LANES_SUM)
            args.items[i] = llvm.BuildExtractValue(module->builder, results, count++, "");
        if (shape.kind == LANES_COUNT)
            args.items[i] = ir_binary(module, LLVMAdd, inputs.items[i],
                                      ir_binary(module, LLVMMul, done, ir_int(module, shape.step)));
    }
    LLVMBasicBlockRef ran = llvm.GetInsertBlock(module->builder);
    ir_fall_into(module, join);
    EACH (i, args) {
        LLVMValueRef phi = llvm.BuildPhi(module->builder, llvm.TypeOf(args.items[i]), "");
        llvm.AddIncoming(phi, (LLVMValueRef[]){inputs.items[i], args.items[i]},
                         (LLVMBasicBlockRef[]){skipped, ran}, 2);
        args.items[i] = phi;
    }
    return args;
}
