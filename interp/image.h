/* A program loaded for running: the state that both interpreters keep alike. */
#ifndef INTERP_IMAGE_H
#define INTERP_IMAGE_H

#include "interp/chain.h"
#include "interp/foreign.h"
#include "interp/word.h"

typedef struct {
    const MirProgram *program;
    Arena *arena;
    Word *statics, *globals; /* by id */
    Caller **callers;        /* by a symbol's id */
    Chain panic;             /* grows as the pending panic unwinds */
} Image;

/* Also describes the program's layouts and sites to the runtime. */
Image *image_load(Arena *arena, const MirProgram *program);
/* Address space for an interpreter's stack: `*size` bytes, or what the limits on memory allow, plus `spare`.
 * `*size` becomes the sum. */
char *image_map_stack(const Image *image, size_t spare, size_t *size);
/* Makes the fault of a primitive the pending panic. `args` are the primitive's. */
void image_raise(Image *image, const MirInstr *primitive, int64_t fault, const Word *args);

#endif
