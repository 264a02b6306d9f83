/* The modules of the standard library, whose texts are inside `ail`. */
#ifndef FRONTEND_SYNTAX_STANDARD_H
#define FRONTEND_SYNTAX_STANDARD_H

#include "frontend/syntax/module.h"

/* Their paths as they are imported, such as `std/json`, in the manual's order. NULL ends the array. */
extern const char *const standard_modules[];

/* Whether an import of this path means the standard library, even if that has no such module. */
bool is_standard_path(const char *path);
/* NULL if there is no such module. */
const Source *standard_source(Arena *arena, const char *path);
/* All the modules, parsed but not checked, in the same order. NULL ends the array. */
const Module *const *parse_standard_library(Arena *arena);

#endif
