/* The MIR as text, which mir/read.h reads back. docs/mir.md describes it. */
#ifndef MIR_PRINT_H
#define MIR_PRINT_H

#include "mir/mir.h"

/* Appends every function, and the types, statics and globals that they use. */
void mir_print(GString *out, const MirProgram *program);

#endif
