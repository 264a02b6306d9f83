/* The state of one run, apart from its frames and the runtime's own. */
#ifndef INTERP_MACHINE_H
#define INTERP_MACHINE_H

#include "interp/chain.h"
#include "interp/interp.h"
#include "interp/node.h"

struct Machine {
    const Frame *stack_limit; /* no frame starts below this, and the largest one still fits under it */
    char *stack;
    size_t stack_size, largest_frame;

    const MirProgram *program;
    const InterpOptions *options;
    Arena *arena;
    Routine *routines; /* by function id */
    Routine **applied; /* by layout id: what a closure runs */
    Word *statics, *globals;
    size_t *first_tallies; /* by function id */

    const Node *failed; /* a primitive that is about to raise `fault` */
    int64_t fault;
    Chain panic; /* grows as the pending panic unwinds */
    bool unwound;

    /* The instruction that is running, and its frame. Only a watched heap keeps these. */
    const MirInstr *instr;
    const Frame *frame;
};

Machine *machine_new(Arena *arena, const MirProgram *program, const InterpOptions *options);
/* Runs a function without parameters or results. Gives whether it ended by unwinding. */
bool machine_call(Machine *machine, const MirFunction *function);

#endif
