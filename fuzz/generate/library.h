/* The prelude as the generator sees it, taken from the prelude's own checked declarations. */
#ifndef FUZZ_GENERATE_LIBRARY_H
#define FUZZ_GENERATE_LIBRARY_H

#include "fuzz/generate/types.h"

typedef struct {
    VEC(GenData *) data;
    VEC(GenFn) functions;         /* those that an ordinary call can use, sorted by name */
    VEC(const char *) pure_names; /* every function and method without the effect IO */
} GenLibrary;

const GenLibrary *gen_library_load(Arena *arena);

#endif
