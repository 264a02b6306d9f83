/* Calls, returns and unwinding. */
#include "aot/body.h"

#include "aot/budgets.h"
#include "aot/debug.h"
#include "aot/memory.h"

void calls_emit_return(const Body *body, IrValues results) {
    body_leave(body);
    abi_return(body->module, &body->abi, results, false);
}

static LLVMBasicBlockRef start_of_unwinding(Body *body, MirBlock *unwind) {
    const IrModule *module = body->module;
    bool ends = convention_ends_at_panic(&module->plan->conventions, body->function, unwind);
    if (unwind && !ends) return body_block(body, unwind);
    LLVMBasicBlockRef *exit = ends ? &body->panic_end : &body->panic_return;
    if (*exit) return *exit;
    LLVMBasicBlockRef current = llvm.GetInsertBlock(module->builder);
    ir_enter(module, *exit = ir_block(module));
    if (ends) {
        ir_runtime(module, "rt_end_unwound", (IrValues){0});
        llvm.BuildUnreachable(module->builder);
    } else {
        body_leave(body);
        abi_return(module, &body->abi, (IrValues){0}, true);
    }
    ir_enter(module, current);
    return *exit;
}

LLVMBasicBlockRef calls_unwind_target(Body *body, MirBlock *unwind) {
    LLVMBasicBlockRef target = start_of_unwinding(body, unwind);
    if (!body->twin || body->twin->unwind == unwind) return target;
    const IrModule *module = body->module;
    LLVMBasicBlockRef current = llvm.GetInsertBlock(module->builder), fork = ir_block(module);
    ir_enter(module, fork);
    ir_branch(module, body->is_first_twin, EVEN_ODDS, target, start_of_unwinding(body, body->twin->unwind));
    ir_enter(module, current);
    return fork;
}

void calls_unwind_if(Body *body, LLVMValueRef panicked, MirBlock *unwind) {
    LLVMBasicBlockRef passed = ir_block(body->module);
    ir_branch(body->module, panicked, UNLIKELY, calls_unwind_target(body, unwind), passed);
    ir_enter(body->module, passed);
}

static LLVMValueRef function_in_table(const IrModule *module, LLVMValueRef layout_id) {
    LLVMValueRef row = llvm.BuildSub(module->builder, layout_id, ir_int(module, RT_FIRST_LAYOUT), "");
    LLVMValueRef slot =
        llvm.BuildInBoundsGEP2(module->builder, module->pointer, module->closure_table, &row, 1, "");
    return llvm.BuildLoad2(module->builder, module->pointer, slot, "");
}

static bool is_optimised_here(const IrModule *module) {
    return module->level == 2 && module->is_hot;
}

static bool is_small_leaf(const MirFunction *function) {
    uint32_t size = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (mir_callee_signature(instr) || ++size > APPLY_INLINED_INSTRS) return false;
    return true;
}

/* A call through the table costs several well-predicted branches, so an apply first tests for a few of its
 * type's functions: all, if that is few enough, or else those that are small enough to inline. */
static uint32_t choose_direct_targets(const IrModule *module, const TypeFacts *facts,
                                      const MirLayout **targets) {
    bool takes_all = facts->boxed.count <= APPLY_DIRECT_TARGETS;
    uint32_t count = 0;
    for (uint32_t i = 0; i < facts->boxed.count && facts->boxed.count <= APPLY_CANDIDATES; i++) {
        const MirLayout *layout = facts->boxed.items[i];
        if (count < APPLY_DIRECT_TARGETS &&
            (takes_all || (is_optimised_here(module) && is_small_leaf(layout->function))))
            targets[count++] = layout;
    }
    return count;
}

/* Gives what was returned, unless the apply is in tail position. */
static LLVMValueRef emit_apply(const IrModule *module, const MirInstr *instr, const Abi *abi, IrValues args) {
    const TypeFacts *facts = &module->types[instr->args.items[0]->type->id];
    LLVMValueRef layout_id = memory_layout_id(module, args.items[0]);
    const MirLayout *targets[APPLY_DIRECT_TARGETS];
    uint32_t direct = choose_direct_targets(module, facts, targets);
    uint32_t ways = direct && direct == facts->boxed.count ? direct : direct + 1;

    LLVMBasicBlockRef done = mir_is_tail_call(instr) ? NULL : ir_block(module);
    LLVMValueRef returned[APPLY_DIRECT_TARGETS + 1];
    LLVMBasicBlockRef arms[APPLY_DIRECT_TARGETS + 1];
    for (uint32_t i = 0; i < ways; i++) {
        LLVMBasicBlockRef other = NULL;
        if (i + 1 < ways)
            other = ir_if(
                module,
                llvm.BuildICmp(module->builder, LLVMIntEQ, layout_id, ir_int(module, targets[i]->id), ""),
                EVEN_ODDS);
        LLVMValueRef target =
            i < direct ? module_function(module, targets[i]->function) : function_in_table(module, layout_id);
        returned[i] = abi_call(module, abi, target, args, !done);
        if (i < direct && is_optimised_here(module) && is_small_leaf(targets[i]->function))
            llvm.AddCallSiteAttribute(returned[i], LLVMAttributeFunctionIndex,
                                      ir_attribute(module, "alwaysinline"));
        arms[i] = llvm.GetInsertBlock(module->builder);
        if (done) llvm.BuildBr(module->builder, done);
        if (other) ir_enter(module, other);
    }
    if (!done) return NULL;
    ir_enter(module, done);
    if (!abi_returns_value(abi)) return NULL;
    LLVMValueRef merged = llvm.BuildPhi(module->builder, llvm.GetReturnType(abi->type), "");
    llvm.AddIncoming(merged, returned, arms, ways);
    return merged;
}

void calls_emit_call(Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    IrValues args = body_args(body, instr);
    MirBlock *entry = body->function->blocks.items[0];
    if (is_self_tail_call(body->function, instr) && body->piece->blocks.items[0] == entry) {
        body_jump(body, entry, args);
        return;
    }
    bool is_tail = mir_is_tail_call(instr);
    if (is_tail) body_leave(body);
    debug_enter_call(body, instr);
    Abi abi =
        abi_of(module, mir_callee_signature(instr), convention_of_callee(&module->plan->conventions, instr));
    LLVMValueRef returned =
        mir_is_direct_call(instr)
            ? abi_call(module, &abi, module_function(module, instr->callee), args, is_tail)
            : emit_apply(module, instr, &abi, args);
    if (is_tail) return;
    debug_leave_call(body, instr);

    if (abi.has_flag && mir_may_panic(instr))
        calls_unwind_if(body, abi_panic_flag(module, &abi, returned), instr->unwind);
    EACH (i, instr->results) body_set_result(body, instr, i, abi_result(module, &abi, returned, i));
}

/* Calls a function without parameters for C, and gives whether it unwound. */
static LLVMValueRef define_c_wrapper(IrModule *module, const char *name, const MirFunction *function) {
    LLVMValueRef wrapper = ir_add_function(module, name, llvm.FunctionType(module->i1, NULL, 0, false));
    llvm.AddAttributeAtIndex(wrapper, LLVMAttributeReturnIndex, ir_attribute(module, "zeroext"));
    ir_begin_function(module, wrapper);
    LLVMValueRef unwound = ir_call(module, module_function(module, function), (IrValues){0});
    /* Inlined here, it would lose its name and its lines. */
    llvm.AddCallSiteAttribute(unwound, LLVMAttributeFunctionIndex, ir_attribute(module, "noinline"));
    Abi abi = abi_of_piece(module, plan_first_piece(module->plan, function));
    llvm.BuildRet(module->builder, abi_panic_flag(module, &abi, unwound));
    return wrapper;
}

void calls_define_entry(IrModule *module) {
    LLVMValueRef run_main = define_c_wrapper(module, "run_main", module->program->main);
    LLVMValueRef finish = define_c_wrapper(module, "run_finish", module->program->finish);
    LLVMTypeRef params[] = {module->i32, module->pointer};
    LLVMValueRef main =
        llvm.AddFunction(module->ir, "main", llvm.FunctionType(module->i32, params, 2, false));
    ir_add_unwind_table(module, main);
    ir_begin_function(module, main);
    if (module->program->symbols.count) ir_runtime(module, "rt_set_c_output_aside", (IrValues){0});
    IrValues args = IR(llvm.GetParam(main, 0), llvm.GetParam(main, 1), run_main, finish);
    llvm.BuildRet(module->builder, ir_runtime(module, "rt_main", args));
}
