#include "aot/vectors/access.h"

#include "aot/memory.h"

/* Reading a vector that overlaps two recent stores stalls the processor. Less than this many elements behind
 * a store, a kernel is slower than the loop. */
enum { SETTLED_DISTANCE = 24 };

static bool walks(const Batch *batch, const MirInstr *access) {
    return lanes_shape(batch->vector, access->args.items[1]).kind == LANES_COUNT;
}

/* ---- In the prologue ---- */

static void require_object(const Batch *batch, LLVMValueRef reference) {
    batch_require(batch, ir_runtime(batch->module, "rt_is_object", IR(reference)));
}

static void require_unique(const Batch *batch, LLVMValueRef list) {
    require_object(batch, list);
    batch_require(batch, ir_runtime(batch->module, "rt_is_unique", IR(list)));
}

static void require_index(Batch *batch, const MirValue *index, LLVMValueRef length) {
    const IrModule *module = batch->module;
    LLVMValueRef first = batch_first(batch, index);
    batch_require(batch, ir_compare(module, LLVMIntSGE, first, ir_int(module, 0)));
    batch_require(batch, ir_compare(module, LLVMIntSLT, first, length));
    if (lanes_shape(batch->vector, index).kind == LANES_COUNT)
        batch_stop_before(batch, first, batch->vector->direction > 0 ? length : ir_int(module, -1));
}

/* A batch reads everything before it writes anything. Where two accesses may be to one List and one of them
 * writes, that gives the same as the loop only if they are a batch apart, or in step with the store last. */
static void require_apart(Batch *batch, ListAccess earlier, ListAccess later) {
    const IrModule *module = batch->module;
    if (earlier.instr->layout != later.instr->layout || (!earlier.value && !later.value)) return;
    ListAccess store = later.value ? later : earlier, other = later.value ? earlier : later;
    LLVMValueRef are_two = ir_compare(module, LLVMIntNE, store.list, other.list);
    LLVMValueRef ahead = ir_binary(module, LLVMMul, ir_binary(module, LLVMSub, other.index, store.index),
                                   ir_int(module, batch->vector->direction));
    if (!walks(batch, other.instr)) {
        /* It is read once, so the kernel ends before the store gets there. One that is behind sets no limit.
         */
        batch_limit(batch, ir_select(module, are_two, batch->count, ahead));
        return;
    }
    LLVMValueRef is_far =
        ir_binary(module, LLVMOr, ir_compare(module, LLVMIntSGE, ahead, ir_int(module, LANES)),
                  ir_compare(module, LLVMIntSLE, ahead, ir_int(module, -SETTLED_DISTANCE)));
    LLVMValueRef is_safe = ir_binary(module, LLVMOr, are_two, is_far);
    if (later.value)
        is_safe = ir_binary(module, LLVMOr, is_safe, llvm.BuildIsNull(module->builder, ahead, ""));
    batch_require(batch, is_safe);
}

void access_emit_check(Batch *batch, const MirInstr *instr) {
    batch_enter_prologue(batch);
    if (instr->prim == PRIM_CHECK_INDEX)
        require_index(batch, instr->args.items[0], batch_first(batch, instr->args.items[1]));
    else
        require_unique(batch, batch_first(batch, instr->args.items[0]));
    batch_leave_prologue(batch);
}

/* ---- Elements ---- */

static LLVMValueRef element_in_lane(const Batch *batch, const MirInstr *access, uint32_t lane) {
    const IrModule *module = batch->module;
    LLVMValueRef index =
        ir_binary(module, LLVMAdd, batch_current(batch, access->args.items[1]), ir_int(module, lane));
    return memory_element(module, access->layout, batch_first(batch, access->args.items[0]), index);
}

static LLVMValueRef load_lanes(const Batch *batch, const MirInstr *access, uint32_t field) {
    const MirLayout *layout = access->layout;
    if (layout->fields.count == 1 && layout->fields.items[0].width == layout->size)
        return memory_load_vector(batch->module, layout, element_in_lane(batch, access, 0), LANES);
    LLVMValueRef lanes[LANES];
    for (uint32_t i = 0; i < LANES; i++)
        lanes[i] = memory_load(batch->module, layout, field, element_in_lane(batch, access, i));
    return batch_from_lanes(batch, lanes);
}

static LaneValue load(Batch *batch, ListAccess access, uint32_t field) {
    const IrModule *module = batch->module;
    const MirLayout *layout = access.instr->layout;
    if (walks(batch, access.instr)) return (LaneValue){.vector = load_lanes(batch, access.instr, field)};
    batch_enter_prologue(batch);
    LLVMValueRef first =
        memory_load(module, layout, field, memory_element(module, layout, access.list, access.index));
    batch_leave_prologue(batch);
    return (LaneValue){.first = first};
}

void access_emit_element(Batch *batch, const MirInstr *instr) {
    MirValue **args = instr->args.items;
    /* A row that is put back was never taken out. */
    if (instr->op == MIR_STORE && !walks(batch, instr)) return;
    ListAccess access = {instr, batch_first(batch, args[0]), batch_first(batch, args[1]), batch->mask,
                         instr->op == MIR_STORE ? batch_vector(batch, args[2]) : NULL};
    batch_enter_prologue(batch);
    (access.value ? require_unique : require_object)(batch, access.list);
    require_index(batch, args[1], ir_prim(batch->module, PRIM_LIST_LEN, IR(access.list)));
    EACH (i, batch->accesses) require_apart(batch, batch->accesses.items[i], access);
    batch_leave_prologue(batch);
    PUSH(batch->module->arena, batch->accesses, access);
    for (uint32_t i = instr->op != MIR_ELEMENT, field = instr->index; i < instr->results.count; i++, field++)
        batch->values[instr->results.items[i]->id] = load(batch, access, field);
}

void access_commit(const Batch *batch) {
    EACH (i, batch->accesses) {
        ListAccess store = batch->accesses.items[i];
        if (!store.value) continue;
        LLVMValueRef merged =
            ir_select(batch->module, store.mask, store.value, load_lanes(batch, store.instr, 0));
        memory_store_vector(batch->module, store.instr->layout, element_in_lane(batch, store.instr, 0),
                            merged);
    }
}

/* ---- Fields and lengths ---- */

static LLVMValueRef read_word(const IrModule *module, const MirInstr *instr, LLVMValueRef object) {
    return instr->op == MIR_FIELD ? memory_load(module, instr->layout, instr->index, object)
                                  : ir_prim(module, instr->prim, IR(object));
}

static LLVMValueRef read_equal_word(Batch *batch, const MirInstr *instr) {
    const IrModule *module = batch->module;
    LLVMValueRef object = batch_first(batch, instr->args.items[0]);
    batch_enter_prologue(batch);
    require_object(batch, object);
    if (instr->op == MIR_FIELD)
        batch_require(batch, ir_compare(module, LLVMIntEQ, memory_layout_id(module, object),
                                        ir_int(module, instr->layout->id)));
    LLVMValueRef word = read_word(module, instr, object);
    batch_leave_prologue(batch);
    return word;
}

/* A lane that skips the read, or has stopped before it, may have no object, so it reads zeros instead. */
static LLVMValueRef read_varying_word(const Batch *batch, const MirInstr *instr) {
    IrModule *module = batch->module;
    size_t size = instr->op == MIR_FIELD ? instr->layout->size : MAX(sizeof(RtList), sizeof(RtStr));
    LLVMValueRef zeros =
        ir_add_global(module, "zeros", llvm.ConstNull(llvm.ArrayType2(module->i8, size)), true);
    LLVMValueRef reads =
        ir_binary(module, LLVMAnd, batch->mask, llvm.BuildIsNull(module->builder, batch->stopped, ""));
    LLVMValueRef objects =
        ir_select(module, reads, batch_vector(batch, instr->args.items[0]), batch_repeat(batch, zeros));
    LLVMValueRef lanes[LANES];
    for (uint32_t i = 0; i < LANES; i++) lanes[i] = read_word(module, instr, batch_lane(batch, objects, i));
    return batch_from_lanes(batch, lanes);
}

void access_emit_word(Batch *batch, const MirInstr *instr) {
    const MirValue *result = instr->results.items[0];
    batch->values[result->id] = lanes_shape(batch->vector, result).kind == LANES_EQUAL
                                    ? (LaneValue){.first = read_equal_word(batch, instr)}
                                    : (LaneValue){.vector = read_varying_word(batch, instr)};
}
