/* Direct calls of C functions. */
#include "aot/body.h"

static LLVMTypeRef ir_c_type(const IrModule *module, CType type) {
    if (type == C_VOID) return llvm.VoidTypeInContext(module->context);
    if (type == C_PTR || type == C_BYTES) return module->pointer;
    if (type == C_F32) return llvm.FloatTypeInContext(module->context);
    return type == C_F64 ? module->f64 : llvm.IntTypeInContext(module->context, c_types[type].bits);
}

/* A leading byte 1 makes LLVM take the rest of a name as it is. So the name is no intrinsic's, and is apart
 * from the runtime's own declaration of the same function. Each call says what type it has, and `nobuiltin`
 * keeps LLVM from assuming what a function of that name does. */
static LLVMValueRef declare_symbol(const IrModule *module, const MirSymbol *symbol, LLVMTypeRef type) {
    const char *name = arena_printf(module->arena, "\1%s", symbol->name);
    LLVMValueRef function = llvm.GetNamedFunction(module->ir, name);
    if (function) return function;
    function = llvm.AddFunction(module->ir, name, type);
    ir_add_attribute(module, function, "nobuiltin");
    ir_add_attribute(module, function, "nounwind");
    return function;
}

static LLVMTypeRef function_type(const IrModule *module, const MirSymbol *symbol) {
    LLVMTypeRef *params = NEW_ARRAY(module->arena, LLVMTypeRef, symbol->params.count);
    EACH (i, symbol->params) params[i] = ir_c_type(module, symbol->params.items[i]);
    return llvm.FunctionType(ir_c_type(module, symbol->result), params, symbol->params.count, false);
}

static LLVMValueRef to_c(const IrModule *module, LLVMValueRef word, CType type) {
    LLVMTypeRef wanted = ir_c_type(module, type);
    if (type == C_BYTES) return ir_offset(module, word, ir_int(module, offsetof(RtStr, bytes)));
    if (type == C_PTR) return llvm.BuildIntToPtr(module->builder, word, wanted, "");
    if (c_types[type].is_float) return llvm.BuildFPCast(module->builder, word, wanted, "");
    return llvm.BuildIntCast2(module->builder, word, wanted, c_types[type].is_signed, "");
}

static LLVMValueRef from_c(const IrModule *module, LLVMValueRef value, CType type) {
    if (type == C_PTR) return llvm.BuildPtrToInt(module->builder, value, module->i64, "");
    if (c_types[type].is_float) return llvm.BuildFPCast(module->builder, value, module->f64, "");
    return llvm.BuildIntCast2(module->builder, value, module->i64, c_types[type].is_signed, "");
}

LLVMValueRef foreign_address(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    return from_c(module, declare_symbol(module, instr->symbol, function_type(module, instr->symbol)), C_PTR);
}

LLVMValueRef foreign_call(const Body *body, const MirInstr *instr) {
    const IrModule *module = body->module;
    const MirSymbol *symbol = instr->symbol;
    IrValues args = body_args(body, instr);
    EACH (i, args) args.items[i] = to_c(module, args.items[i], symbol->params.items[i]);
    LLVMTypeRef type = function_type(module, symbol);
    LLVMValueRef call = llvm.BuildCall2(module->builder, type, declare_symbol(module, symbol, type),
                                        args.items, args.count, "");
    /* A C function may count on its caller to have extended a narrow argument. */
    EACH (i, args) {
        CType param = symbol->params.items[i];
        if (c_type_is_narrow_int(param))
            llvm.AddCallSiteAttribute(call, i + 1,
                                      ir_attribute(module, c_types[param].is_signed ? "signext" : "zeroext"));
    }
    return symbol->result == C_VOID ? NULL : from_c(module, call, symbol->result);
}
