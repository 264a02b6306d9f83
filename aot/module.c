#include "aot/module.h"

#include <string.h>

extern const char aot_release_bitcode[], aot_instrumented_bitcode[];
extern const size_t aot_release_bitcode_size, aot_instrumented_bitcode_size;

static LLVMModuleRef read_fast_paths(const IrModule *module) {
    bool is_release = aot_is_release(module->options);
    const char *bytes = is_release ? aot_release_bitcode : aot_instrumented_bitcode;
    size_t size = is_release ? aot_release_bitcode_size : aot_instrumented_bitcode_size;
    LLVMMemoryBufferRef buffer = llvm.CreateMemoryBufferWithMemoryRange(bytes, size, "ail", false);
    LLVMModuleRef ir = NULL;
    if (llvm.ParseBitcodeInContext2(module->context, buffer, &ir))
        g_error("the embedded runtime is not bitcode");
    llvm.DisposeMemoryBuffer(buffer);
    return ir;
}

static void make_internal(LLVMValueRef global) {
    llvm.SetVisibility(global, LLVMDefaultVisibility);
    llvm.SetLinkage(global, LLVMInternalLinkage);
}

/* What the bitcode only declares is linked into the same executable, and needs no indirection. */
static void adopt_runtime(const IrModule *module) {
    for (LLVMValueRef function = llvm.GetFirstFunction(module->ir); function;
         function = llvm.GetNextFunction(function)) {
        if (llvm.IsDeclaration(function)) continue;
        make_internal(function);
        if (module->options->sanitize_address) ir_add_attribute(module, function, "sanitize_address");
    }
    for (LLVMValueRef global = llvm.GetFirstGlobal(module->ir); global; global = llvm.GetNextGlobal(global)) {
        if (llvm.IsDeclaration(global))
            llvm.SetVisibility(global, LLVMHiddenVisibility);
        else
            make_internal(global);
    }
}

static TypeFacts *survey_types(Arena *arena, const MirProgram *program) {
    TypeFacts *facts = NEW_ARRAY(arena, TypeFacts, program->types.count);
    EACH (i, program->types) {
        const MirType *type = program->types.items[i];
        EACH (j, type->layouts) {
            MirLayout *layout = type->layouts.items[j];
            if (layout->id <= 0)
                facts[i].immediate_count++;
            else if (type->kind != MIR_CLOSURE || layout->function)
                PUSH(arena, facts[i].boxed, layout);
        }
    }
    return facts;
}

IrModule *module_open(const Plan *plan, uint32_t part, LLVMContextRef context) {
    Arena *arena = arena_new();
    const MirProgram *program = plan->program;
    IrModule *module = NEW(arena, IrModule);
    *module = (IrModule){
        .arena = arena,
        .program = program,
        .options = plan->options,
        .plan = plan,
        .part = part,
        .level = part < plan->optimised_parts ? plan->options->llvm_level : 0,
        .context = context,
        .builder = llvm.CreateBuilderInContext(context),
        .i1 = llvm.IntTypeInContext(context, 1),
        .i8 = llvm.IntTypeInContext(context, 8),
        .i32 = llvm.IntTypeInContext(context, 32),
        .i64 = llvm.IntTypeInContext(context, 64),
        .f64 = llvm.DoubleTypeInContext(context),
        .pointer = llvm.PointerTypeInContext(context, 0),
        .pieces = NEW_ARRAY(arena, LLVMValueRef, plan->pieces.count),
        .statics = NEW_ARRAY(arena, LLVMValueRef, program->statics.count),
        .globals = NEW_ARRAY(arena, LLVMValueRef, program->globals.count),
        .types = survey_types(arena, program),
    };
    llvm.ContextSetDiscardValueNames(context, true);
    module->ir = read_fast_paths(module);
    adopt_runtime(module);
    return module;
}

void module_close(IrModule *module) {
    llvm.DisposeBuilder(module->builder);
    arena_free(module->arena);
}

bool module_defines(const IrModule *module, const Piece *piece) {
    return module->part == piece->part;
}

LLVMValueRef module_function(const IrModule *module, const MirFunction *function) {
    return module->pieces[plan_first_piece(module->plan, function)->id];
}

LLVMTypeRef ir_word_type(const IrModule *module, const MirType *type) {
    if (type->kind == MIR_INT) return module->i64;
    return type->kind == MIR_FLOAT ? module->f64 : module->pointer;
}

LLVMValueRef ir_int(const IrModule *module, int64_t n) {
    return llvm.ConstInt(module->i64, (uint64_t)n, true);
}

LLVMValueRef ir_int32(const IrModule *module, int64_t n) {
    return llvm.ConstInt(module->i32, (uint32_t)n, false);
}

LLVMAttributeRef ir_attribute(const IrModule *module, const char *name) {
    return llvm.CreateEnumAttribute(module->context, llvm.GetEnumAttributeKindForName(name, strlen(name)), 0);
}

void ir_add_attribute(const IrModule *module, LLVMValueRef function, const char *name) {
    llvm.AddAttributeAtIndex(function, LLVMAttributeFunctionIndex, ir_attribute(module, name));
}

void ir_add_unwind_table(const IrModule *module, LLVMValueRef function) {
    enum { ASYNCHRONOUS = 2 }; /* LLVM's UWTableKind::Async */
    unsigned kind = llvm.GetEnumAttributeKindForName("uwtable", strlen("uwtable"));
    llvm.AddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                             llvm.CreateEnumAttribute(module->context, kind, ASYNCHRONOUS));
}

/* LLVM inlines the runtime only into functions for the same CPU. */
static void copy_target(const IrModule *module, LLVMValueRef function) {
    static const char *const keys[] = {"target-cpu", "target-features", "tune-cpu", "probe-stack"};
    LLVMValueRef model = llvm.GetNamedFunction(module->ir, "rt_retain");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        LLVMAttributeRef attribute =
            llvm.GetStringAttributeAtIndex(model, LLVMAttributeFunctionIndex, keys[i], strlen(keys[i]));
        if (attribute) llvm.AddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
    }
}

void ir_allow_avx2(const IrModule *module, LLVMValueRef function) {
    static const char key[] = "target-features", features[] = "+avx2";
    llvm.AddAttributeAtIndex(
        function, LLVMAttributeFunctionIndex,
        llvm.CreateStringAttribute(module->context, key, strlen(key), features, strlen(features)));
}

/* Only plain characters reach the symbol table and the assembler. */
static const char *symbol_name(const IrModule *module, const char *name) {
    char *symbol = arena_printf(module->arena, "ail.%.200s", name);
    return g_strcanon(symbol, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
}

void module_export(const IrModule *module, LLVMValueRef symbol, const char *name, uint32_t number) {
    if (module->plan->part_count == 1) return;
    const char *unique = arena_printf(module->arena, "%s$%u", symbol_name(module, name), number);
    llvm.SetValueName2(symbol, unique, strlen(unique));
    llvm.SetLinkage(symbol, LLVMExternalLinkage);
    llvm.SetVisibility(symbol, LLVMHiddenVisibility);
}

LLVMValueRef ir_add_function(IrModule *module, const char *name, LLVMTypeRef type) {
    LLVMValueRef function = llvm.AddFunction(module->ir, symbol_name(module, name), type);
    make_internal(function);
    copy_target(module, function);
    ir_add_attribute(module, function, "nounwind");
    ir_add_unwind_table(module, function);
    if (module->options->sanitize_address) ir_add_attribute(module, function, "sanitize_address");
    return function;
}

LLVMValueRef ir_add_global(IrModule *module, const char *name, LLVMValueRef initial, bool is_constant) {
    LLVMValueRef global = llvm.AddGlobal(module->ir, llvm.TypeOf(initial), symbol_name(module, name));
    make_internal(global);
    llvm.SetInitializer(global, initial);
    llvm.SetGlobalConstant(global, is_constant);
    llvm.SetAlignment(global, 8);
    return global;
}

LLVMBasicBlockRef ir_block(const IrModule *module) {
    LLVMValueRef function = llvm.GetBasicBlockParent(llvm.GetInsertBlock(module->builder));
    return llvm.AppendBasicBlockInContext(module->context, function, "");
}

void ir_enter(const IrModule *module, LLVMBasicBlockRef block) {
    llvm.PositionBuilderAtEnd(module->builder, block);
}

void ir_begin_function(IrModule *module, LLVMValueRef function) {
    module->is_hot = true;
    llvm.SetCurrentDebugLocation2(module->builder, NULL);
    ir_enter(module, llvm.AppendBasicBlockInContext(module->context, function, ""));
}

void ir_branch(const IrModule *module, LLVMValueRef condition, Odds odds, LLVMBasicBlockRef then,
               LLVMBasicBlockRef otherwise) {
    enum { HEAVY = 2000 }; /* as __builtin_expect weighs */
    LLVMValueRef branch = llvm.BuildCondBr(module->builder, condition, then, otherwise);
    if (odds == EVEN_ODDS) return;
    ir_attach(module, branch, "prof",
              ir_metadata(module, IR(ir_metadata_text(module, "branch_weights"),
                                     ir_int32(module, odds == LIKELY ? HEAVY : 1),
                                     ir_int32(module, odds == LIKELY ? 1 : HEAVY))));
}

LLVMValueRef ir_metadata_text(const IrModule *module, const char *text) {
    return llvm.MDStringInContext(module->context, text, (unsigned)strlen(text));
}

LLVMValueRef ir_metadata(const IrModule *module, IrValues parts) {
    return llvm.MDNodeInContext(module->context, parts.items, parts.count);
}

void ir_attach(const IrModule *module, LLVMValueRef instruction, const char *kind, LLVMValueRef metadata) {
    llvm.SetMetadata(instruction, llvm.GetMDKindIDInContext(module->context, kind, strlen(kind)), metadata);
}

/* LLVM wants a loop's properties to start with a reference to themselves, and to be the same on all its back
 * edges. */
void ir_keep_loop_plain(IrModule *module, LLVMValueRef branch) {
    if (!module->plain_loop) {
        LLVMMetadataRef itself = llvm.TemporaryMDNode(module->context, NULL, 0);
        module->plain_loop = ir_metadata(
            module, IR(llvm.MetadataAsValue(module->context, itself),
                       ir_metadata(module, IR(ir_metadata_text(module, "llvm.loop.unroll.runtime.disable"))),
                       ir_metadata(module, IR(ir_metadata_text(module, "llvm.loop.isvectorized"),
                                              ir_int32(module, 1)))));
        llvm.MetadataReplaceAllUsesWith(itself, llvm.ValueAsMetadata(module->plain_loop));
    }
    ir_attach(module, branch, "llvm.loop", module->plain_loop);
}

LLVMBasicBlockRef ir_if(const IrModule *module, LLVMValueRef condition, Odds odds) {
    LLVMBasicBlockRef then = ir_block(module);
    LLVMBasicBlockRef otherwise = ir_block(module);
    ir_branch(module, condition, odds, then, otherwise);
    ir_enter(module, then);
    return otherwise;
}

void ir_fall_into(const IrModule *module, LLVMBasicBlockRef block) {
    llvm.BuildBr(module->builder, block);
    ir_enter(module, block);
}

void ir_add_incoming(const IrModule *module, LLVMValueRef phi, LLVMValueRef value) {
    llvm.AddIncoming(phi, &value, (LLVMBasicBlockRef[]){llvm.GetInsertBlock(module->builder)}, 1);
}

LLVMValueRef ir_call(const IrModule *module, LLVMValueRef function, IrValues args) {
    LLVMValueRef call = llvm.BuildCall2(module->builder, llvm.GlobalGetValueType(function), function,
                                        args.items, args.count, "");
    llvm.SetInstructionCallConv(call, llvm.GetFunctionCallConv(function));
    return call;
}

LLVMValueRef ir_runtime(const IrModule *module, const char *name, IrValues args) {
    LLVMValueRef call = ir_call(module, llvm.GetNamedFunction(module->ir, name), args);
    if (!module->is_hot)
        llvm.AddCallSiteAttribute(call, LLVMAttributeFunctionIndex, ir_attribute(module, "noinline"));
    return call;
}

LLVMValueRef ir_prim(const IrModule *module, MirPrim prim, IrValues args) {
    char name[64];
    g_snprintf(name, sizeof name, "rt_%s", mir_prims[prim].name);
    return ir_runtime(module, name, args);
}

LLVMValueRef ir_binary(const IrModule *module, LLVMOpcode code, LLVMValueRef a, LLVMValueRef b) {
    return llvm.BuildBinOp(module->builder, code, a, b, "");
}

LLVMValueRef ir_compare(const IrModule *module, LLVMIntPredicate order, LLVMValueRef a, LLVMValueRef b) {
    return llvm.BuildICmp(module->builder, order, a, b, "");
}

LLVMValueRef ir_select(const IrModule *module, LLVMValueRef condition, LLVMValueRef then,
                       LLVMValueRef otherwise) {
    return llvm.BuildSelect(module->builder, condition, then, otherwise, "");
}

LLVMValueRef ir_select_unpredictably(const IrModule *module, LLVMValueRef condition, LLVMValueRef then,
                                     LLVMValueRef otherwise) {
    LLVMValueRef selected = ir_select(module, condition, then, otherwise);
    if (llvm.IsAInstruction(selected))
        ir_attach(module, selected, "unpredictable", ir_metadata(module, (IrValues){0}));
    return selected;
}

LLVMValueRef ir_offset(const IrModule *module, LLVMValueRef address, LLVMValueRef bytes) {
    return llvm.BuildInBoundsGEP2(module->builder, module->i8, address, &bytes, 1, "");
}
