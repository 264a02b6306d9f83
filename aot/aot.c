/* The back end's steps in order: translate, verify, optimise, generate code, and link or write it. */
#include "aot/aot.h"

#include "aot/body.h"
#include "aot/data.h"
#include "aot/debug.h"
#include "aot/link.h"
#include "aot/release.h"
#include "base/paths.h"
#include "mir/graph.h"

#include <string.h>

static void translate(Module *module) {
    MirFunctions functions = module->program->functions;
    debug_begin(module);
    EACH (i, functions) module->functions[i] = calls_declare(module, functions.items[i]);
    data_define(module);
    EACH (i, functions)
        if (module_defines(module, functions.items[i])) body_define(module, functions.items[i]);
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

static GBytes *print_ir(const Module *module) {
    char *text = llvm.PrintModuleToString(module->ir);
    return g_bytes_new_with_free_func(text, strlen(text), (GDestroyNotify)llvm.DisposeMessage, text);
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

/* Gives IR, assembly or machine code, as the options ask. */
static GBytes *compile_part(const Plan *plan, Part part, GError **error) {
    Module *module = module_open(plan, part);
    translate(module);
    LLVMTargetMachineRef machine = verify(module, error) ? create_machine(module, error) : NULL;
    GBytes *output = NULL;
    if (machine) {
        optimise(module, machine);
        output =
            module->options->output == AOT_LLVM ? print_ir(module) : generate_code(module, machine, error);
        llvm.DisposeTargetMachine(machine);
    }
    module_close(module);
    return output;
}

static bool has_quick_function(const Plan *plan) {
    EACH (i, plan->program->functions)
        if (plan->efforts[i].is_quick) return true;
    return false;
}

static bool add_part(GPtrArray *outputs, const Plan *plan, Part part, GError **error) {
    GBytes *output = compile_part(plan, part, error);
    if (output) g_ptr_array_add(outputs, output);
    return output;
}

static bool is_text(const AotOptions *options) {
    return options->output == AOT_LLVM || options->output == AOT_ASSEMBLY;
}

/* Gives the GBytes of each part, or NULL on failure. */
static GPtrArray *compile_parts(const MirProgram *program, const AotOptions *options, GError **error) {
    if (!aot_load(error)) return NULL;
    Arena *arena = arena_new();
    EACH (i, program->functions) mir_order_blocks(program->functions.items[i]);
    Plan plan = {program, options, conventions_decide(arena, program, !aot_is_release(options)),
                 effort_decide(arena, program)};
    bool splits = !is_text(options) && options->llvm_level > 0 && has_quick_function(&plan);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    bool compiled = splits ? add_part(outputs, &plan, OPTIMISED_PART, error) &&
                                 add_part(outputs, &plan, QUICK_PART, error)
                           : add_part(outputs, &plan, WHOLE_PROGRAM, error);
    arena_free(arena);
    return compiled ? g_steal_pointer(&outputs) : NULL;
}

bool aot_compile(const MirProgram *program, const AotOptions *options, const char *path, GError **error) {
    g_autoptr(GPtrArray) parts = compile_parts(program, options, error);
    if (!parts) return false;
    return is_text(options) ? save_file(path, parts->pdata[0], error)
                            : link_program(parts, options, path, error);
}

AotMain aot_compile_in_memory(const MirProgram *program, const AotOptions *options, GError **error) {
    g_autoptr(GPtrArray) parts = compile_parts(program, options, error);
    return parts ? link_in_memory(parts, options, error) : NULL;
}
