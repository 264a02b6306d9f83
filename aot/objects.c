/* The MIR's operations on objects, elements and globals. mir/instructions.def defines each. */
#include "aot/body.h"

#include "aot/memory.h"
#include "aot/release.h"

static void retain(const IrModule *module, LLVMValueRef reference) {
    ir_runtime(module, "rt_retain", IR(reference));
}

LLVMValueRef objects_new(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    const MirLayout *layout = instr->layout;
    LLVMValueRef object =
        ir_runtime(module, "rt_alloc", IR(ir_int(module, layout->size), ir_int32(module, layout->id)));
    EACH (i, layout->fields) memory_store(module, layout, i, object, body_arg(body, instr, i));
    return object;
}

static void release_unkept(const Body *body, const MirInstr *unpack, LLVMValueRef object) {
    const MirLayout *layout = unpack->layout;
    EACH (i, layout->fields) {
        const MirType *type = layout->fields.items[i].type;
        if (mir_is_reference(type) && !mir_is_kept(unpack, i))
            release_emit(body->module, type, memory_load(body->module, layout, i, object));
    }
}

/* Jumps to `merge` and starts a phi there, whose first incoming value is this one. */
static LLVMValueRef merge_from_here(const IrModule *module, LLVMBasicBlockRef merge, LLVMValueRef value) {
    LLVMBasicBlockRef here = llvm.GetInsertBlock(module->builder);
    ir_fall_into(module, merge);
    LLVMValueRef phi = llvm.BuildPhi(module->builder, module->pointer, "");
    llvm.AddIncoming(phi, &value, &here, 1);
    return phi;
}

void objects_unpack(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    const MirLayout *layout = instr->layout;
    bool gives_token = instr->results.count > 0;
    LLVMValueRef object = body_arg(body, instr, 0);
    LLVMBasicBlockRef shared =
        ir_if(module, ir_runtime(module, "rt_is_unique", IR(object)), gives_token ? LIKELY : EVEN_ODDS);
    release_unkept(body, instr, object);
    if (!gives_token) release_emit_free(module, layout, object);
    LLVMBasicBlockRef done = ir_block(module);
    LLVMValueRef token = merge_from_here(module, done, object);

    ir_enter(module, shared);
    for (uint32_t i = 1; i < instr->args.count; i++)
        if (mir_is_reference(instr->args.items[i]->type)) retain(module, body_arg(body, instr, i));
    LLVMValueRef copy = instr->is_lazy ? llvm.ConstNull(module->pointer) : object;
    if (gives_token && !instr->is_lazy)
        copy = ir_runtime(module, "rt_fresh_token",
                          IR(object, ir_int(module, layout->size), ir_int32(module, layout->id)));
    ir_runtime(module, "rt_release_shared", IR(object));
    ir_add_incoming(module, token, copy);
    ir_fall_into(module, done);
    if (gives_token) body_set_result(body, instr, 0, token);
}

static const MirLayout *unpacked_layout(const MirValue *token) {
    return token->def->layout;
}

LLVMValueRef objects_reuse(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    const MirLayout *layout = instr->layout;
    uint32_t last = instr->args.count - 1;
    LLVMValueRef token = body_arg(body, instr, last);
    if (mir_is_lazy(instr->args.items[last]))
        token = ir_runtime(module, "rt_reuse_lazy",
                           IR(token, ir_int(module, layout->size), ir_int32(module, layout->id)));
    else
        ir_runtime(module, "rt_reuse",
                   IR(token, ir_int32(module, unpacked_layout(instr->args.items[last])->id),
                      ir_int32(module, layout->id)));
    EACH (i, layout->fields)
        if (!mir_is_unchanged(instr, i)) memory_store(module, layout, i, token, body_arg(body, instr, i));
    return token;
}

/* Whether this reads a child of a tree's node, in a block that then computes which way to go. Asking for all
 * the children at once lets the wait for memory overlap the one after a wrong prediction. */
static bool is_one_of_several_ways(const Body *body, const MirInstr *read) {
    const MirInstr *end = body->block->last;
    const MirType *tree = read->layout->type;
    if (read->op != MIR_FIELD || read->results.items[0]->type != tree || end->op != MIR_SWITCH) return false;
    const MirValue *subject = end->args.items[0];
    if (subject->kind != MIR_VARIABLE || subject->type->kind != MIR_INT || !subject->def ||
        mir_reads_part(subject->def))
        return false;
    uint32_t children = 0;
    EACH (i, read->layout->fields) children += read->layout->fields.items[i].type == tree;
    return children > 1;
}

LLVMValueRef objects_read_field(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    LLVMValueRef object = body_arg(body, instr, 0);
    LLVMValueRef content = memory_load(module, instr->layout, instr->index, object);
    if (module->is_hot && is_one_of_several_ways(body, instr)) ir_runtime(module, "rt_prefetch", IR(content));
    if (instr->op == MIR_LOAD && mir_is_reference(instr->results.items[0]->type)) retain(module, content);
    if (instr->op == MIR_SWAP)
        memory_store(module, instr->layout, instr->index, object, body_arg(body, instr, 1));
    return content;
}

static LLVMValueRef element_of(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    LLVMValueRef collection = body_arg(body, instr, 0), index = body_arg(body, instr, 1);
    if (instr->layout->type->kind == MIR_LIST)
        return memory_element(module, instr->layout, collection, index);
    return ir_runtime(module, instr->op == MIR_ELEMENT ? "rt_map_entry" : "rt_map_entry_to_write",
                      IR(collection, index, ir_int(module, instr->layout->size)));
}

LLVMValueRef objects_read_element(const Body *body, const MirInstr *instr) {
    return memory_load(body->module, instr->layout, instr->index, element_of(body, instr));
}

LLVMValueRef objects_take(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    LLVMValueRef element = element_of(body, instr);
    for (uint32_t i = 1, field = instr->index; i < instr->results.count; i++, field++) {
        body_set_result(body, instr, i, memory_load(module, instr->layout, field, element));
        if (mir_is_reference(instr->results.items[i]->type))
            memory_store(module, instr->layout, field, element, llvm.ConstNull(module->pointer));
    }
    return body_arg(body, instr, 0);
}

LLVMValueRef objects_store(const Body *body, const MirInstr *instr) {
    LLVMValueRef element = element_of(body, instr);
    for (uint32_t i = 2, field = instr->index; i < instr->args.count; i++, field++)
        memory_store(body->module, instr->layout, field, element, body_arg(body, instr, i));
    return body_arg(body, instr, 0);
}

LLVMValueRef objects_open(const Body *body, const MirInstr *instr) {
    return memory_field_address(body->module, instr->layout, instr->index, body_arg(body, instr, 0));
}

LLVMValueRef objects_link(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    LLVMValueRef hole = body_arg(body, instr, 1);
    LLVMValueRef value = body_arg(body, instr, 2);
    LLVMValueRef has_hole = llvm.BuildIsNotNull(module->builder, hole, "");
    LLVMBasicBlockRef done = ir_if(module, has_hole, EVEN_ODDS);
    memory_fill_hole(module, hole, value);
    ir_fall_into(module, done);
    return llvm.BuildSelect(module->builder, has_hole, body_arg(body, instr, 0), value, "");
}

LLVMValueRef objects_read_global(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    LLVMValueRef global = module->globals[instr->global->id];
    LLVMValueRef content =
        llvm.BuildLoad2(module->builder, ir_word_type(module, instr->global->type), global, "");
    if (instr->op == MIR_SWAP_GLOBAL) llvm.BuildStore(module->builder, body_arg(body, instr, 0), global);
    return content;
}

void objects_retain(const Body *body, const MirInstr *instr) {
    retain(body->module, body_arg(body, instr, 0));
}

void objects_release(const Body *body, const MirInstr *instr) {
    const MirValue *value = instr->args.items[0];
    if (value->type->kind == MIR_TOKEN && mir_is_lazy(value))
        ir_runtime(body->module, "rt_free_lazy",
                   IR(body_arg(body, instr, 0), ir_int(body->module, unpacked_layout(value)->size)));
    else if (value->type->kind == MIR_TOKEN)
        release_emit_free(body->module, unpacked_layout(value), body_arg(body, instr, 0));
    else
        release_emit(body->module, value->type, body_arg(body, instr, 0));
}
