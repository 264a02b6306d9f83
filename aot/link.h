/* Joins a program's machine code with the precompiled runtime, by running clang or in memory. */
#ifndef AOT_LINK_H
#define AOT_LINK_H

#include "aot/aot.h"

/* Writes an executable, or for AOT_OBJECT one object that needs only libc and libm. `objects` ends in NULL.
 */
bool link_program(GBytes *const *objects, const AotOptions *options, const char *path, GError **error);
/* NULL on failure. The runtime is the instrumented one. */
AotMain link_in_memory(GBytes *code, GError **error);

#endif
