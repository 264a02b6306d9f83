/* The fast engine's state for one run, apart from its frames. */
#ifndef INTERP_FAST_MACHINE_H
#define INTERP_FAST_MACHINE_H

#include "interp/fast/node.h"
#include "interp/image.h"

struct Machine {
    const Frame *stack_limit; /* no frame starts below this, and the largest one still fits under it */
    Frame *outermost;

    Image *image;
    Routine *routines; /* by function id */
    Routine **applied; /* by layout id: what a closure runs */

    const Node *failed; /* a primitive that is about to raise `fault` */
    int64_t fault;
    bool unwound;
};

Machine *machine_new(Image *image);
/* Runs a function without parameters or results. Gives whether it ended by unwinding. */
bool machine_call(Machine *machine, const MirFunction *function);

#endif
