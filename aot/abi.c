#include "aot/abi.h"

/* What x86-64 offers `tailcc`, which LLVMCallConv does not name. */
enum { TAIL_CALL_CONVENTION = 18, INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8, RESULT_REGISTERS = 2 };

/* `preserve_none`, which LLVMCallConv does not name either. It would pass an eleventh word in the register
 * that a stack probe uses. */
enum { CALLER_SAVES_CONVENTION = 21, CALLER_SAVES_PARAMS = 10 };

/* A callee that saves registers does so on every path. A caller saves only what it needs after that one call,
 * so the short paths of a recursion save nothing. */
static unsigned choose_convention(const IrModule *module, const Convention *convention, uint32_t params) {
    if (convention->has_tail_calls) return TAIL_CALL_CONVENTION;
    return params <= CALLER_SAVES_PARAMS && !module->options->debug_info ? CALLER_SAVES_CONVENTION
                                                                         : LLVMFastCallConv;
}

static LLVMTypeRef return_type(const IrModule *module, const Abi *abi) {
    g_autofree LLVMTypeRef *parts = g_new(LLVMTypeRef, abi->returned_results + 1);
    for (uint32_t i = 0; i < abi->returned_results; i++)
        parts[i] = ir_word_type(module, abi->signature->results.items[i]);
    parts[abi->returned_results] = module->i1;
    uint32_t count = abi->returned_results + abi->has_flag;
    if (count == 0) return llvm.VoidTypeInContext(module->context);
    return count == 1 ? parts[0] : llvm.StructTypeInContext(module->context, parts, count, false);
}

Abi abi_of(const IrModule *module, const MirSignature *signature, const Convention *convention) {
    bool has_tail_calls = convention->has_tail_calls;
    bool *is_in_area = NEW_ARRAY(module->arena, bool, signature->params.count);
    g_autofree LLVMTypeRef *params = g_new(LLVMTypeRef, signature->params.count);
    uint32_t count = 0, integers = 0, floats = 0;
    EACH (i, signature->params) {
        const MirType *type = signature->params.items[i].type;
        bool fits = type->kind == MIR_FLOAT ? floats++ < FLOAT_REGISTERS : integers++ < INTEGER_REGISTERS;
        is_in_area[i] = has_tail_calls && !fits;
        if (!is_in_area[i]) params[count++] = ir_word_type(module, type);
    }
    bool returns_in_area = has_tail_calls && signature->results.count > RESULT_REGISTERS;
    Abi abi = {.signature = signature,
               .call_convention = choose_convention(module, convention, count),
               .is_in_area = is_in_area,
               .returned_results = returns_in_area ? 0 : signature->results.count,
               .has_flag = convention->returns_flag};
    abi.type = llvm.FunctionType(return_type(module, &abi), params, count, false);
    return abi;
}

Abi abi_of_piece(const IrModule *module, const Piece *piece) {
    return abi_of(module, &piece->signature,
                  convention_of_function(&module->plan->conventions, piece->function));
}

LLVMValueRef abi_declare(IrModule *module, const Abi *abi, const char *name) {
    LLVMValueRef declared = ir_add_function(module, name, abi->type);
    llvm.SetFunctionCallConv(declared, abi->call_convention);
    return declared;
}

static LLVMValueRef area_slot(const IrModule *module, uint32_t index) {
    return ir_offset(module, module->transfer_area, ir_int(module, 8 * (int64_t)index));
}

static LLVMValueRef load_from_area(const IrModule *module, const MirType *type, uint32_t index) {
    return llvm.BuildLoad2(module->builder, ir_word_type(module, type), area_slot(module, index), "");
}

IrValues abi_receive_params(const IrModule *module, const Abi *abi, LLVMValueRef function) {
    uint32_t count = abi->signature->params.count;
    IrValues params = {NEW_ARRAY(module->arena, LLVMValueRef, count), count};
    uint32_t passed = 0;
    EACH (i, params)
        params.items[i] = abi->is_in_area[i] ? load_from_area(module, abi->signature->params.items[i].type, i)
                                             : llvm.GetParam(function, passed++);
    return params;
}

bool abi_returns_value(const Abi *abi) {
    return abi->returned_results || abi->has_flag;
}

/* A single word or flag is returned without a structure around it. */
static bool is_bare(const Abi *abi) {
    return abi->returned_results + abi->has_flag == 1;
}

static void return_value(const IrModule *module, const Abi *abi, LLVMValueRef value) {
    if (abi_returns_value(abi))
        llvm.BuildRet(module->builder, value);
    else
        llvm.BuildRetVoid(module->builder);
}

static LLVMValueRef with_part(const IrModule *module, const Abi *abi, LLVMValueRef whole, uint32_t index,
                              LLVMValueRef part) {
    return is_bare(abi) ? part : llvm.BuildInsertValue(module->builder, whole, part, index, "");
}

void abi_return(const IrModule *module, const Abi *abi, IrValues results, bool panicked) {
    LLVMValueRef whole = llvm.GetUndef(llvm.GetReturnType(abi->type));
    EACH (i, results) {
        if (abi->returned_results)
            whole = with_part(module, abi, whole, i, results.items[i]);
        else
            llvm.BuildStore(module->builder, results.items[i], area_slot(module, i));
    }
    if (abi->has_flag)
        whole =
            with_part(module, abi, whole, abi->returned_results, llvm.ConstInt(module->i1, panicked, false));
    return_value(module, abi, whole);
}

/* Only a tail call may become a jump: endless recursion must run out of stack, as it does in the oracle. */
LLVMValueRef abi_call(const IrModule *module, const Abi *abi, LLVMValueRef target, IrValues args,
                      bool is_tail) {
    g_autofree LLVMValueRef *passed = g_new(LLVMValueRef, args.count);
    uint32_t count = 0;
    EACH (i, args) {
        if (abi->is_in_area[i])
            llvm.BuildStore(module->builder, args.items[i], area_slot(module, i));
        else
            passed[count++] = args.items[i];
    }
    LLVMValueRef call = llvm.BuildCall2(module->builder, abi->type, target, passed, count, "");
    llvm.SetInstructionCallConv(call, abi->call_convention);
    llvm.SetTailCallKind(call, is_tail ? LLVMTailCallKindMustTail : LLVMTailCallKindNoTail);
    if (is_tail) return_value(module, abi, call);
    return call;
}

static LLVMValueRef returned_part(const IrModule *module, const Abi *abi, LLVMValueRef returned,
                                  uint32_t index) {
    return is_bare(abi) ? returned : llvm.BuildExtractValue(module->builder, returned, index, "");
}

LLVMValueRef abi_result(const IrModule *module, const Abi *abi, LLVMValueRef returned, uint32_t index) {
    return abi->returned_results ? returned_part(module, abi, returned, index)
                                 : load_from_area(module, abi->signature->results.items[index], index);
}

LLVMValueRef abi_panic_flag(const IrModule *module, const Abi *abi, LLVMValueRef returned) {
    return abi->has_flag ? returned_part(module, abi, returned, abi->returned_results)
                         : llvm.ConstNull(module->i1);
}
