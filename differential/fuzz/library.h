/* The prelude as the generator sees it, taken from the prelude's own checked declarations. */
#ifndef DIFFERENTIAL_FUZZ_LIBRARY_H
#define DIFFERENTIAL_FUZZ_LIBRARY_H

#include "differential/fuzz/types.h"

typedef struct {
    VEC(GenData *) data;
    VEC(GenFn) functions;         /* those that an ordinary call can use, sorted by name */
    VEC(const char *) pure_names; /* every function and method without the effect IO */
} GenLibrary;

const GenLibrary *gen_library_load(Arena *arena);

#endif
