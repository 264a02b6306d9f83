/* Primitives: each is a call of its runtime function, and a fault is raised on a cold path. */
#include "aot/body.h"
#include "aot/debug.h"

/* Tests for a fault. The builder is left on the path that has raised it, and the other path is returned. */
static LLVMBasicBlockRef raise_fault(const IrModule *module, MirPrim prim, LLVMValueRef checked,
                                     IrValues args, LLVMValueRef site, bool ends) {
    LLVMValueRef fault = llvm.BuildExtractValue(module->builder, checked, 1, "");
    LLVMBasicBlockRef passed = ir_if(module, llvm.BuildIsNotNull(module->builder, fault, ""), UNLIKELY);
    LLVMValueRef zero = ir_int(module, 0);
    IrValues details = IR(fault, site, zero, zero, zero);
    if (mir_prims[prim].effect == MIR_EFFECT_QUOTES)
        EACH (i, args) details.items[2 + i] = args.items[i];
    ir_runtime(module, ends ? "rt_raise_and_end" : "rt_raise", details);
    return passed;
}

static LLVMValueRef value_of(const IrModule *module, LLVMValueRef checked) {
    return llvm.BuildExtractValue(module->builder, checked, 0, "");
}

/* A raiser runs a primitive and raises its fault. It takes the primitive's arguments and a site. If a panic
 * `ends` the process, it gives the primitive's value, and otherwise the whole RtChecked. */
static LLVMValueRef define_raiser(IrModule *module, MirPrim prim, IrValues args, bool ends) {
    LLVMTypeRef types[MIR_PRIM_MAX_PARAMS + 1];
    EACH (i, args) types[i] = llvm.TypeOf(args.items[i]);
    types[args.count] = module->i32;
    LLVMTypeRef result =
        ends ? module->i64
             : llvm.StructTypeInContext(module->context, (LLVMTypeRef[]){module->i64, module->i64}, 2, false);
    LLVMValueRef raiser = ir_add_function(module, mir_prims[prim].name,
                                          llvm.FunctionType(result, types, args.count + 1, false));
    ir_add_attribute(module, raiser, "noinline");
    ir_begin_function(module, raiser);
    LLVMValueRef params[MIR_PRIM_MAX_PARAMS + 1];
    llvm.GetParams(raiser, params);
    IrValues operands = {params, args.count};
    LLVMValueRef checked = ir_prim(module, prim, operands);
    ir_fall_into(module, raise_fault(module, prim, checked, operands, params[args.count], ends));
    llvm.BuildRet(module->builder, ends ? value_of(module, checked) : checked);
    return raiser;
}

/* Code that is not hot calls one function for each primitive, which more than halves its IR. */
static LLVMValueRef call_raiser(IrModule *module, MirPrim prim, IrValues args, LLVMValueRef site, bool ends) {
    LLVMValueRef *raiser = &module->raisers[prim][ends];
    if (!*raiser) {
        LLVMBasicBlockRef block = llvm.GetInsertBlock(module->builder);
        LLVMMetadataRef location = llvm.GetCurrentDebugLocation2(module->builder);
        *raiser = define_raiser(module, prim, args, ends);
        module->is_hot = false;
        ir_enter(module, block);
        llvm.SetCurrentDebugLocation2(module->builder, location);
    }
    LLVMValueRef all[MIR_PRIM_MAX_PARAMS + 1];
    EACH (i, args) all[i] = args.items[i];
    all[args.count] = site;
    return ir_call(module, *raiser, (IrValues){all, args.count + 1});
}

static LLVMValueRef emit_fallible(Body *body, const MirInstr *instr, IrValues args) {
    IrModule *module = body->module;
    LLVMValueRef site = body_site(body, instr);
    bool may_stop = debug_may_stop(body, instr);
    bool ends =
        !may_stop && convention_ends_at_panic(&module->plan->conventions, body->function, instr->unwind);
    if (!module->is_hot && !may_stop) {
        LLVMValueRef result = call_raiser(module, instr->prim, args, site, ends);
        if (ends) return result;
        LLVMValueRef fault = llvm.BuildExtractValue(module->builder, result, 1, "");
        calls_unwind_if(body, llvm.BuildIsNotNull(module->builder, fault, ""), instr->unwind);
        return value_of(module, result);
    }
    LLVMValueRef checked = ir_prim(module, instr->prim, args);
    LLVMBasicBlockRef passed = raise_fault(module, instr->prim, checked, args, site, ends);
    if (may_stop) debug_stop_at_panic(body, instr);
    if (ends)
        llvm.BuildUnreachable(module->builder);
    else
        llvm.BuildBr(module->builder, calls_unwind_target(body, instr->unwind));
    ir_enter(module, passed);
    return value_of(module, checked);
}

void prims_emit(Body *body, const MirInstr *instr) {
    IrValues args = body_args(body, instr);
    LLVMValueRef result = mir_prim_may_panic(instr->prim) ? emit_fallible(body, instr, args)
                                                          : ir_prim(body->module, instr->prim, args);
    if (instr->results.count) body_set_result(body, instr, 0, result);
}
