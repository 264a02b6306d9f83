/* Building and starting native programs. */
#ifndef DRIVER_NATIVE_H
#define DRIVER_NATIVE_H

#include "aot/aot.h"

/* aot_compile, on the large stack. */
bool native_build(const MirProgram *program, const AotOptions *options, const char *path, GError **error);
/* The level of LLVM's optimiser that goes with a level of the MIR's. */
unsigned native_llvm_level(uint32_t level);
/* A program's name and then its arguments, which may be NULL. */
char **native_command_line(Arena *arena, const char *name, char *const *arguments);

#endif
