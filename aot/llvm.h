/* LLVM's C API, loaded on demand so that the commands that do not compile start without it.
 * After aot_load, `llvm.BuildAdd` is LLVMBuildAdd, and so on for each row of llvm.def. */
#ifndef AOT_LLVM_H
#define AOT_LLVM_H

#include <glib.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Error.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

typedef struct {
#define API(name) __typeof__(LLVM##name) *name;
#include "aot/llvm.def"
#undef API
} LlvmApi;

extern LlvmApi llvm;

#define AOT_ERROR g_quark_from_static_string("aot")

#endif
