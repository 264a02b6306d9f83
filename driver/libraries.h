/* Finding the C functions that a program can reach. Both engines then use what is found here. */
#ifndef DRIVER_LIBRARIES_H
#define DRIVER_LIBRARIES_H

#include "base/diagnostics.h"
#include "mir/mir.h"

/* Loads their libraries into this process for good, and fills in each such symbol. `folders` are searched
 * first; the list ends with NULL, and may be NULL. Reports what is missing, at its declaration. */
bool load_libraries(MirProgram *program, const char *const *folders, Diagnostics *errors);

#endif
