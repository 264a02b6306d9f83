/* PLANTED="destroyer leak" or "destroyer double" makes each destroyer free its object never, or twice. With
 * "release-destroyer", only a release build has the fault, so that no counter can see it. */
#include "aot/module.h"

#include <stdlib.h>
#include <string.h>

void real_define(IrModule *module) __asm__("__real_release_define_destroyers");
void faulty_define(IrModule *module) __asm__("__wrap_release_define_destroyers");
LLVMValueRef real_runtime(const IrModule *module, const char *name,
                          IrValues args) __asm__("__real_ir_runtime");
LLVMValueRef faulty_runtime(const IrModule *module, const char *name,
                            IrValues args) __asm__("__wrap_ir_runtime");

static int frees = 1;

void faulty_define(IrModule *module) {
    const char *setting = getenv("PLANTED");
    bool applies = g_str_has_prefix(setting, "destroyer ") ||
                   (g_str_has_prefix(setting, "release-destroyer ") && aot_is_release(module->options));
    if (applies) frees = g_str_has_suffix(setting, " leak") ? 0 : 2;
    real_define(module);
    frees = 1;
}

LLVMValueRef faulty_runtime(const IrModule *module, const char *name, IrValues args) {
    if (strcmp(name, "rt_free") != 0) return real_runtime(module, name, args);
    for (int i = 0; i < frees; i++) real_runtime(module, name, args);
    return NULL;
}
