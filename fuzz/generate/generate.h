/* The program generator.
 *
 * Needs:  a seed, and the program's number in that seed's series.
 * Gives:  a well-typed module whose `main` ends, reads nothing, and prints what it computes.
 *
 * Some programs import the one before them in the series, which never has an import itself. */
#ifndef FUZZ_GENERATE_GENERATE_H
#define FUZZ_GENERATE_GENERATE_H

#include "fuzz/generate/library.h"

typedef struct {
    const char *name; /* of the module, and with `.ail` of its file */
    const char *text; /* not yet formatted */
    bool imports_previous;
} Generated;

Generated generate_program(Arena *arena, const GenLibrary *library, uint64_t seed, uint64_t number);

#endif
