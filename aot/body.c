#include "aot/body.h"

#include "aot/data.h"
#include "aot/debug.h"
#include "aot/memory.h"

/* Whether this is a field of a borrowed parameter, which outlasts the call. Reading it at each use costs no
 * more than fetching it back from the stack, and spares saving it across the calls before that. */
static bool is_read_at_use(const Body *body, const MirValue *value) {
    return value->def && value->def->op == MIR_FIELD && value->def->args.items[0]->kind == MIR_VARIABLE &&
           body->is_borrowed_param[value->def->args.items[0]->id];
}

LLVMValueRef body_arg(const Body *body, const MirInstr *instr, uint32_t index) {
    const MirValue *value = instr->args.items[index];
    if (value->kind != MIR_VARIABLE) return data_constant(body->module, value);
    if (!is_read_at_use(body, value)) return body->variables[value->id];
    return memory_load(body->module, value->def->layout, value->def->index, body_arg(body, value->def, 0));
}

IrValues body_args(const Body *body, const MirInstr *instr) {
    IrValues args = {NEW_ARRAY(body->module->arena, LLVMValueRef, instr->args.count), instr->args.count};
    EACH (i, args) args.items[i] = body_arg(body, instr, i);
    return args;
}

void body_set_result(const Body *body, const MirInstr *instr, uint32_t index, LLVMValueRef value) {
    body->variables[instr->results.items[index]->id] = value;
}

LLVMBasicBlockRef body_block(const Body *body, const MirBlock *block) {
    const Module *module = body->module;
    if (body->blocks[block->id]) return body->blocks[block->id];
    LLVMBasicBlockRef current = llvm.GetInsertBlock(module->builder);
    ir_enter(module, body->blocks[block->id] = ir_block(module));
    EACH (i, block->params) {
        const MirValue *param = block->params.items[i];
        body->variables[param->id] = llvm.BuildPhi(module->builder, ir_word_type(module, param->type), "");
    }
    ir_enter(module, current);
    return body->blocks[block->id];
}

void body_jump(const Body *body, const MirBlock *target, IrValues args) {
    llvm.BuildBr(body->module->builder, body_block(body, target));
    EACH (i, args) ir_add_incoming(body->module, body->variables[target->params.items[i]->id], args.items[i]);
}

/* Switches among the arms whose keys lie in a range. If the key can take only `possible` values and the arms
 * name them all, the last needs no test. */
static void switch_among(const Body *body, const MirInstr *instr, LLVMValueRef key, int64_t lowest,
                         int64_t highest, uint32_t possible) {
    const Module *module = body->module;
    VEC(MirArm) arms = {0};
    for (uint32_t i = 0; i + 1 < instr->arms.count; i++) {
        MirArm arm = instr->arms.items[i];
        if (arm.key >= lowest && arm.key <= highest) PUSH(module->arena, arms, arm);
    }
    MirArm otherwise = possible && arms.count == possible ? arms.items[--arms.count]
                                                          : instr->arms.items[instr->arms.count - 1];
    LLVMValueRef choice =
        llvm.BuildSwitch(module->builder, key, body_block(body, otherwise.target), arms.count);
    EACH (i, arms)
        llvm.AddCase(choice, ir_int(module, arms.items[i].key), body_block(body, arms.items[i].target));
}

static bool tests_for_immediate(const MirInstr *instr) {
    for (uint32_t i = 0; i + 1 < instr->arms.count; i++)
        if (instr->arms.items[i].key <= 0) return true;
    return false;
}

static void emit_switch(const Body *body, const MirInstr *instr) {
    const Module *module = body->module;
    const MirType *type = instr->args.items[0]->type;
    LLVMValueRef subject = body_arg(body, instr, 0);
    if (type->kind == MIR_INT) {
        switch_among(body, instr, subject, INT64_MIN, INT64_MAX, 0);
        return;
    }
    const TypeFacts *facts = &module->types[type->id];
    LLVMBasicBlockRef immediate = NULL;
    if (facts->immediate_count || tests_for_immediate(instr))
        immediate = ir_if(module, ir_runtime(module, "rt_is_object", IR(subject)), EVEN_ODDS);
    /* An arm may name a closure that is never made, and which `boxed` therefore leaves out. */
    uint32_t possible = type->kind == MIR_DATA ? facts->boxed.count : 0;
    switch_among(body, instr, memory_layout_id(module, subject), 1, INT64_MAX, possible);
    if (!immediate) return;
    ir_enter(module, immediate);
    switch_among(body, instr, llvm.BuildPtrToInt(module->builder, subject, module->i64, ""), INT64_MIN, 0,
                 facts->immediate_count);
}

static void note_site(Body *body, const MirSite *site) {
    Module *module = body->module;
    debug_move_to(module, site);
    if (module->options->runtime.heap != RT_WATCHED || !site || site == body->stored_site) return;
    llvm.BuildStore(module->builder, ir_int32(module, site->id), llvm.GetNamedGlobal(module->ir, "rt_site"));
    body->stored_site = site;
}

static void emit_instr(Body *body, const MirInstr *instr) {
    LLVMBuilderRef builder = body->module->builder;
    note_site(body, instr->site);
    switch (instr->op) {
    case MIR_PRIM: prims_emit(body, instr); break;
    case MIR_CALL:
    case MIR_APPLY:
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY:
        calls_emit_call(body, instr);
        body->stored_site = NULL;
        break;
    case MIR_JUMP: body_jump(body, instr->arms.items[0].target, body_args(body, instr)); break;
    case MIR_SWITCH: emit_switch(body, instr); break;
    case MIR_RETURN: calls_emit_return(body, body_args(body, instr)); break;
    case MIR_UNWIND: llvm.BuildBr(builder, calls_unwind_target(body, NULL)); break;
    case MIR_UNREACHABLE: llvm.BuildUnreachable(builder); break;
    default: objects_emit(body, instr);
    }
}

static void define_copy(Module *module, const MirFunction *function, LLVMValueRef defined,
                        LLVMValueRef itself) {
    ir_begin_function(module, defined);
    debug_enter_function(module, function, defined);
    const Effort *effort = &module->efforts[function->id];
    if (effort->is_quick) {
        ir_add_attribute(module, defined, "noinline");
        ir_add_attribute(module, defined, "optnone");
        /* LLVM searches all of a function's jump tables for each block that it frees. */
        llvm.AddTargetDependentFunctionAttr(defined, "no-jump-tables", "true");
    }

    Body body = {.module = module,
                 .function = function,
                 .abi = abi_of_function(module, function),
                 .itself = itself,
                 .variables = NEW_ARRAY(module->arena, LLVMValueRef, function->variable_count),
                 .is_borrowed_param = NEW_ARRAY(module->arena, bool, function->variable_count),
                 .blocks = NEW_ARRAY(module->arena, LLVMBasicBlockRef, function->blocks.count)};
    IrValues params = abi_receive_params(module, &body.abi, defined);
    EACH (i, params)
        body.is_borrowed_param[function->blocks.items[0]->params.items[i]->id] =
            function->signature.params.items[i].mode == MIR_BORROW;
    body_jump(&body, function->blocks.items[0], params);
    /* In reverse postorder, a block that can run has been led to by now. */
    EACH_BLOCK (block, function) {
        if (!body.blocks[block->id]) continue;
        llvm.MoveBasicBlockAfter(body.blocks[block->id], llvm.GetLastBasicBlock(defined));
        ir_enter(module, body.blocks[block->id]);
        body.stored_site = NULL;
        module->inlines_runtime = effort->is_hot[block->id];
        EACH_INSTR (instr, block) emit_instr(&body, instr);
    }
}

/* LLVM never inlines a function into itself, so it is given a second copy to inline. That would cost a
 * debugger some of its breakpoints. */
void body_define(Module *module, const MirFunction *function) {
    LLVMValueRef defined = module->functions[function->id];
    LLVMValueRef inner = defined;
    if (module->level == 2 && !module->debug && module->efforts[function->id].inlines_itself) {
        inner = ir_add_function(module, function->name, llvm.GlobalGetValueType(defined));
        llvm.SetFunctionCallConv(inner, llvm.GetFunctionCallConv(defined));
        ir_add_attribute(module, inner, "alwaysinline");
        define_copy(module, function, inner, defined);
    }
    define_copy(module, function, defined, inner);
}
