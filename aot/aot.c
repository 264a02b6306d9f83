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
    EACH (i, functions) body_define(module, functions.items[i]);
    release_define_destroyers(module);
    calls_define_entry(module);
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
    return llvm.CreateTargetMachine(target, triple, "", "", levels[module->options->llvm_level], LLVMRelocPIC,
                                    LLVMCodeModelDefault);
}

static void optimise(const Module *module, LLVMTargetMachineRef machine) {
    static const char *const pipelines[] = {"globaldce", "globaldce,default<O1>", "globaldce,default<O2>"};
    const AotOptions *options = module->options;
    const char *passes = arena_printf(module->arena, "%s%s", pipelines[options->llvm_level],
                                      options->sanitize_address ? ",asan" : "");
    LLVMPassBuilderOptionsRef tuning = llvm.CreatePassBuilderOptions();
    llvm.PassBuilderOptionsSetSLPVectorization(tuning, options->llvm_level == 2);
    LLVMErrorRef failure = llvm.RunPasses(module->ir, passes, machine, tuning);
    if (failure) g_error("LLVM does not know the passes %s: %s", passes, llvm.GetErrorMessage(failure));
    llvm.DisposePassBuilderOptions(tuning);
}

static bool save_text(const char *path, const char *text, size_t size, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, size);
    return save_file(path, bytes, error);
}

static bool write_llvm(const Module *module, const char *path, GError **error) {
    char *text = llvm.PrintModuleToString(module->ir);
    bool written = save_text(path, text, strlen(text), error);
    llvm.DisposeMessage(text);
    return written;
}

static bool write_code(const Module *module, LLVMTargetMachineRef machine, const char *path, GError **error) {
    bool is_assembly = module->options->output == AOT_ASSEMBLY;
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    bool failed = llvm.TargetMachineEmitToMemoryBuffer(
        machine, module->ir, is_assembly ? LLVMAssemblyFile : LLVMObjectFile, &message, &buffer);
    if (!succeeded(failed, message, "generate code", error)) return false;
    const char *code = llvm.GetBufferStart(buffer);
    size_t size = llvm.GetBufferSize(buffer);
    bool written = is_assembly ? save_text(path, code, size, error)
                               : link_program(code, size, module->options, path, error);
    llvm.DisposeMemoryBuffer(buffer);
    return written;
}

static bool write_output(const Module *module, const char *path, GError **error) {
    LLVMTargetMachineRef machine = create_machine(module, error);
    if (!machine) return false;
    optimise(module, machine);
    bool written = module->options->output == AOT_LLVM ? write_llvm(module, path, error)
                                                       : write_code(module, machine, path, error);
    llvm.DisposeTargetMachine(machine);
    return written;
}

bool aot_compile(const MirProgram *program, const AotOptions *options, const char *path, GError **error) {
    if (!aot_load(error)) return false;
    EACH (i, program->functions) mir_order_blocks(program->functions.items[i]);
    Arena *arena = arena_new();
    Module *module = module_open(arena, program, options);
    translate(module);
    bool written = verify(module, error) && write_output(module, path, error);
    module_close(module);
    arena_free(arena);
    return written;
}
