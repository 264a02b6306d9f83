/* The back end's steps in order: translate, verify, optimise, generate code, and link or write it. */
#include "aot/aot.h"

#include "aot/body.h"
#include "aot/data.h"
#include "aot/debug.h"
#include "aot/link.h"
#include "aot/release.h"
#include "base/paths.h"
#include "base/processors.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* Twice what clang gives LLVM, for functions that are far smaller than those that clang may meet. */
enum { HELPER_STACK_BYTES = 16 << 20 };

static void translate(IrModule *module) {
    debug_begin(module);
    Pieces pieces = module->plan->pieces;
    EACH (i, pieces) module->pieces[i] = body_declare(module, pieces.items[i]);
    data_define(module);
    EACH (i, module->program->functions) body_define(module, module->program->functions.items[i]);
    release_define_destroyers(module);
    if (module->part == 0) calls_define_entry(module);
    debug_end(module);
}

/* Turns the outcome of an LLVM call into ours, and frees its message. */
static bool succeeded(bool failed, char *message, const char *step, GError **error) {
    if (failed) g_set_error(error, AOT_ERROR, 0, "internal error: LLVM cannot %s: %s", step, message);
    llvm.DisposeMessage(message);
    return !failed;
}

static bool verify(const IrModule *module, GError **error) {
    char *message = NULL;
    bool failed = llvm.VerifyModule(module->ir, LLVMReturnStatusAction, &message);
    return succeeded(failed, message, "verify the program", error);
}

static LLVMTargetMachineRef create_machine(const IrModule *module, GError **error) {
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

static void optimise(const IrModule *module, LLVMTargetMachineRef machine) {
    static const char *const pipelines[] = {"globaldce", "globaldce,default<O1>", "globaldce,default<O3>"};
    const char *passes = arena_printf(module->arena, "%s%s", pipelines[module->level],
                                      module->options->sanitize_address ? ",asan" : "");
    LLVMPassBuilderOptionsRef tuning = llvm.CreatePassBuilderOptions();
    llvm.PassBuilderOptionsSetSLPVectorization(tuning, module->level == 2);
    LLVMErrorRef failure = llvm.RunPasses(module->ir, passes, machine, tuning);
    if (failure) g_error("LLVM does not know the passes %s: %s", passes, llvm.GetErrorMessage(failure));
    llvm.DisposePassBuilderOptions(tuning);
}

static GBytes *generate_code(const IrModule *module, LLVMTargetMachineRef machine, GError **error) {
    LLVMCodeGenFileType type = module->options->output == AOT_ASSEMBLY ? LLVMAssemblyFile : LLVMObjectFile;
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    bool failed = llvm.TargetMachineEmitToMemoryBuffer(machine, module->ir, type, &message, &buffer);
    if (!succeeded(failed, message, "generate code", error)) return NULL;
    return g_bytes_new_with_free_func(llvm.GetBufferStart(buffer), llvm.GetBufferSize(buffer),
                                      (GDestroyNotify)llvm.DisposeMemoryBuffer, buffer);
}

/* The parts of a program, which several threads take in turn. */
typedef struct {
    const Plan *plan;
    atomic_uint next;
    GMutex mir_lock; /* translating numbers the MIR's blocks, and takes from its arena */
    GBytes **codes;  /* by part */
    GError **errors; /* by part */
} PartQueue;

/* After a failure, `*machine` is NULL. */
static IrModule *optimise_part(PartQueue *queue, uint32_t part, LLVMContextRef context,
                               LLVMTargetMachineRef *machine) {
    IrModule *module = module_open(queue->plan, part, context);
    g_mutex_lock(&queue->mir_lock);
    translate(module);
    g_mutex_unlock(&queue->mir_lock);
    *machine = verify(module, &queue->errors[part]) ? create_machine(module, &queue->errors[part]) : NULL;
    if (*machine) optimise(module, *machine);
    return module;
}

static void *compile_waiting_parts(void *context) {
    PartQueue *queue = context;
    for (uint32_t part = 0; (part = queue->next++) < queue->plan->part_count;) {
        LLVMContextRef own = llvm.ContextCreate();
        LLVMTargetMachineRef machine = NULL;
        IrModule *module = optimise_part(queue, part, own, &machine);
        if (machine) queue->codes[part] = generate_code(module, machine, &queue->errors[part]);
        llvm.DisposeTargetMachine(machine);
        module_close(module);
        llvm.ContextDispose(own);
    }
    return NULL;
}

/* A helper that cannot start leaves its parts to the others. */
static void compile_side_by_side(PartQueue *queue) {
    unsigned wanted = MIN(queue->plan->part_count, usable_processors()) - 1, started = 0;
    g_autofree pthread_t *helpers = g_new(pthread_t, wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, HELPER_STACK_BYTES);
    while (started < wanted &&
           pthread_create(&helpers[started], &attributes, compile_waiting_parts, queue) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    compile_waiting_parts(queue);
    while (started > 0) pthread_join(helpers[--started], NULL);
}

/* The IR of all the parts, linked after their optimisation, takes the place of the first one's code. */
static void print_linked_parts(PartQueue *queue) {
    LLVMContextRef context = llvm.ContextCreate();
    LLVMModuleRef whole = NULL;
    for (uint32_t part = 0; part < queue->plan->part_count; part++) {
        LLVMTargetMachineRef machine = NULL;
        IrModule *module = optimise_part(queue, part, context, &machine);
        if (!whole)
            whole = module->ir;
        else if (llvm.LinkModules2(whole, module->ir))
            g_error("LLVM cannot link the parts of the program");
        llvm.DisposeTargetMachine(machine);
        module_close(module);
    }
    char *text = llvm.PrintModuleToString(whole);
    queue->codes[0] =
        g_bytes_new_with_free_func(text, strlen(text), (GDestroyNotify)llvm.DisposeMessage, text);
    llvm.ContextDispose(context);
}

/* Gives GBytes: the IR of the whole, or the assembly or machine code of each part. NULL on failure. */
static GPtrArray *compile_parts(const MirProgram *program, const AotOptions *options, GError **error) {
    if (!aot_load(error)) return NULL;
    Arena *arena = arena_new();
    Plan plan = plan_decide(arena, program, options);
    PartQueue queue = {.plan = &plan,
                       .codes = NEW_ARRAY(arena, GBytes *, plan.part_count),
                       .errors = NEW_ARRAY(arena, GError *, plan.part_count)};
    (options->output == AOT_LLVM ? print_linked_parts : compile_side_by_side)(&queue);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    bool failed = false;
    for (uint32_t part = 0; part < plan.part_count; part++) {
        if (queue.codes[part]) g_ptr_array_add(outputs, queue.codes[part]);
        if (queue.errors[part]) g_propagate_error(failed ? NULL : error, queue.errors[part]);
        failed |= queue.errors[part] != NULL;
    }
    g_mutex_clear(&queue.mir_lock);
    arena_free(arena);
    return failed ? NULL : g_steal_pointer(&outputs);
}

/* The assembly of several parts is their listings, one after the other. */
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
