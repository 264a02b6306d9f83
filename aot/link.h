/* Joins a program's machine code with the precompiled runtime, by running clang or in memory. */
#ifndef AOT_LINK_H
#define AOT_LINK_H

#include "aot/aot.h"

/* Writes an executable, or for AOT_OBJECT one object that needs only libc, libm and the libraries that the
 * program names. `objects` holds GBytes.
 */
bool link_program(const MirProgram *program, const GPtrArray *objects, const AotOptions *options,
                  const char *path, GError **error);
/* NULL on failure. */
AotMain link_in_memory(const MirProgram *program, const GPtrArray *objects, const AotOptions *options,
                       GError **error);

#endif
