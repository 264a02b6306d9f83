/* The reference interpreter's state: a stack with a frame for each call. walk.c runs the instructions. */
#ifndef INTERP_WALK_WALKER_H
#define INTERP_WALK_WALKER_H

#include "interp/image.h"
#include "interp/report.h"
#include "runtime/panic.h"

/* The frame of a call that has not ended. */
typedef struct Activation {
    struct Activation *caller; /* NULL for the outermost */
    const MirInstr *instr;     /* the one that is running, which in a caller is its call */
    Word slots[];              /* one for each variable: see slots.h */
} Activation;

/* An instruction, and the frame that it runs in. */
typedef struct {
    Activation *frame;
    const MirInstr *instr;
} Running;

typedef struct {
    Image *image;
    Activation *outermost, *innermost; /* the second is NULL unless the program is running */
    const Activation *last_frame;      /* one that starts beyond this may not fit on the stack */
    size_t largest_frame;              /* in bytes */
    Word *passed;                      /* the values that a jump or a tail call is passing */
} Walker;

/* There is one, since the runtime's callbacks take no context. */
extern Walker walker;

void walker_start(Image *image);
/* Runs a function without parameters or results. Gives whether it ended by unwinding. `tallies` is NULL, or
 * from tallies_index. */
bool walk(const MirFunction *function, GHashTable *tallies);
/* Reports a fault of the instruction that is running, and ends the process. */
__attribute__((cold, noreturn)) void walker_fail(FaultKind kind, RtObject *object);
/* The same, for an object that is no operand of the instruction, but is reached through one. */
__attribute__((cold, noreturn)) void walker_fail_inside(FaultKind kind, RtObject *object);

#endif
