/* The back end's steps in order: translate, verify, optimise, generate code, and link or write it. */
#include "aot/aot.h"

#include "aot/body.h"
#include "aot/data.h"
#include "aot/debug.h"
#include "aot/link.h"
#include "aot/release.h"
#include "base/paths.h"

#include <string.h>

static void translate(Module *module) {
    debug_begin(module);
    Pieces pieces = module->plan->pieces;
    EACH (i, pieces) module->pieces[i] = body_declare(module, pieces.items[i]);
    data_define(module);
    EACH (i, module->program->functions) body_define(module, module->program->functions.items[i]);
    release_define_destroyers(module);
    if (module->part != QUICK_PART) calls_define_entry(module);
    debug_end(module);
}

/* Turns the outcome of an LLVM call into ours, and frees its message. */
static bool succeeded(bool failed, char *message, const char *step, GError **error) {
    if (failed) g_set_error(error, AOT_ERROR, 0, "internal error: LLVM cannot %s: %s", step, message);
    llvm.DisposeMessage(message);
    return !failed;
}

static bool verify(const Module *module, GError **error) {
    char *message = NULL;
    bool failed = llvm.VerifyModule(module->ir, LLVMReturnStatusAction, &message);
    return succeeded(failed, message, "verify the program", error);
}

static LLVMTargetMachineRef create_machine(const Module *module, GError **error) {
    static const LLVMCodeGenOptLevel levels[] = {LLVMCodeGenLevelNone, LLVMCodeGenLevelLess,
                                                 LLVMCodeGenLevelDefault};
    const char *triple = llvm.GetTarget(module->ir);
    LLVMTargetRef target = NULL;
    char *message = NULL;
    bool failed = llvm.GetTargetFromTriple(triple, &target, &message);
    if (!succeeded(failed, message, "find its target", error)) return NULL;
    return llvm.CreateTargetMachine(target, triple, "", "", levels[module->level], LLVMRelocPIC,
                                    LLVMCodeModelDefault);
}

static void optimise(const Module *module, LLVMTargetMachineRef machine) {
    static const char *const pipelines[] = {"globaldce", "globaldce,default<O1>", "globaldce,default<O3>"};
    const char *passes = arena_printf(module->arena, "%s%s", pipelines[module->level],
                                      module->options->sanitize_address ? ",asan" : "");
    LLVMPassBuilderOptionsRef tuning = llvm.CreatePassBuilderOptions();
    llvm.PassBuilderOptionsSetSLPVectorization(tuning, module->level == 2);
    LLVMErrorRef failure = llvm.RunPasses(module->ir, passes, machine, tuning);
    if (failure) g_error("LLVM does not know the passes %s: %s", passes, llvm.GetErrorMessage(failure));
    llvm.DisposePassBuilderOptions(tuning);
}

static GBytes *generate_code(const Module *module, LLVMTargetMachineRef machine, GError **error) {
    LLVMCodeGenFileType type = module->options->output == AOT_ASSEMBLY ? LLVMAssemblyFile : LLVMObjectFile;
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    bool failed = llvm.TargetMachineEmitToMemoryBuffer(machine, module->ir, type, &message, &buffer);
    if (!succeeded(failed, message, "generate code", error)) return NULL;
    return g_bytes_new_with_free_func(llvm.GetBufferStart(buffer), llvm.GetBufferSize(buffer),
                                      (GDestroyNotify)llvm.DisposeMemoryBuffer, buffer);
}

/* What the parts of a program have come to so far. */
typedef struct {
    LLVMContextRef context;
    LLVMModuleRef ir; /* for AOT_LLVM: all the parts, linked after their optimisation */
    GPtrArray *codes; /* otherwise: the GBytes of each part's assembly or machine code */
} Compilation;

static void keep_ir(Compilation *compilation, LLVMModuleRef ir) {
    if (!compilation->ir)
        compilation->ir = ir;
    else if (llvm.LinkModules2(compilation->ir, ir))
        g_error("LLVM cannot link the two parts of the program");
}

static bool keep_code(Compilation *compilation, const Module *module, LLVMTargetMachineRef machine,
                      GError **error) {
    GBytes *code = generate_code(module, machine, error);
    if (code) g_ptr_array_add(compilation->codes, code);
    llvm.DisposeModule(module->ir);
    return code;
}

static bool compile_part(Compilation *compilation, const Plan *plan, Part part, GError **error) {
    Module *module = module_open(plan, part, compilation->context);
    translate(module);
    LLVMTargetMachineRef machine = verify(module, error) ? create_machine(module, error) : NULL;
    bool compiled = machine;
    if (machine) {
        optimise(module, machine);
        if (plan->options->output == AOT_LLVM)
            keep_ir(compilation, module->ir);
        else
            compiled = keep_code(compilation, module, machine, error);
        llvm.DisposeTargetMachine(machine);
    }
    module_close(module);
    return compiled;
}

static GBytes *print_ir(LLVMModuleRef ir) {
    char *text = llvm.PrintModuleToString(ir);
    return g_bytes_new_with_free_func(text, strlen(text), (GDestroyNotify)llvm.DisposeMessage, text);
}

/* Gives GBytes: the IR of the whole, or the assembly or machine code of each part. NULL on failure. */
static GPtrArray *compile_parts(const MirProgram *program, const AotOptions *options, GError **error) {
    if (!aot_load(error)) return NULL;
    Arena *arena = arena_new();
    Plan plan = plan_decide(arena, program, options);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    Compilation compilation = {.context = llvm.ContextCreate(), .codes = outputs};
    bool compiled = plan.has_quick_part ? compile_part(&compilation, &plan, OPTIMISED_PART, error) &&
                                              compile_part(&compilation, &plan, QUICK_PART, error)
                                        : compile_part(&compilation, &plan, WHOLE_PROGRAM, error);
    if (compiled && compilation.ir) g_ptr_array_add(outputs, print_ir(compilation.ir));
    llvm.ContextDispose(compilation.context);
    arena_free(arena);
    return compiled ? g_steal_pointer(&outputs) : NULL;
}

/* The assembly of two parts is two listings, one after the other. */
static bool save_text(const GPtrArray *parts, const char *path, GError **error) {
    GByteArray *whole = g_byte_array_new();
    for (guint i = 0; i < parts->len; i++)
        g_byte_array_append(whole, g_bytes_get_data(parts->pdata[i], NULL),
                            (guint)g_bytes_get_size(parts->pdata[i]));
    g_autoptr(GBytes) text = g_byte_array_free_to_bytes(whole);
    return save_file(path, text, error);
}

bool aot_compile(const MirProgram *program, const AotOptions *options, const char *path, GError **error) {
    g_autoptr(GPtrArray) parts = compile_parts(program, options, error);
    if (!parts) return false;
    bool is_text = options->output == AOT_LLVM || options->output == AOT_ASSEMBLY;
    return is_text ? save_text(parts, path, error) : link_program(program, parts, options, path, error);
}

AotMain aot_compile_in_memory(const MirProgram *program, const AotOptions *options, GError **error) {
    g_autoptr(GPtrArray) parts = compile_parts(program, options, error);
    return parts ? link_in_memory(program, parts, options, error) : NULL;
}
