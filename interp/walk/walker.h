/* The reference interpreter's state: its variables and its calls. walk.c runs the instructions.
 *
 * Each variable has one slot, which is in its MirValue, where a constant has its word. A call of a function
 * that is already running saves each slot before it first overwrites it, and restores them when it ends. So a
 * call takes stack only for the variables that it defines, and a deep recursion fits however many branches
 * its function has.
 */
#ifndef INTERP_WALK_WALKER_H
#define INTERP_WALK_WALKER_H

#include "interp/image.h"
#include "interp/report.h"
#include "runtime/panic.h"

typedef struct {
    MirValue *variable;
    int64_t word;
    uint32_t written_at_depth;
} SavedSlot;

/* A call that has not ended. On the stack, the slots that it has saved follow it. */
typedef struct Activation {
    const MirInstr *call; /* in the caller; NULL for the outermost */
    struct Activation *caller;
    uint32_t *running; /* its function's entry in the walker's `running` */
} Activation;

typedef struct {
    Image *image;
    GHashTable *tallies; /* NULL, or from tallies_index */
    MirValues variables; /* all of the program's */
    uint32_t *running;   /* by function id, its calls that have not ended */
    Word *passed;        /* the values that a jump, a call or a return is passing */
    char *stack, *top, *limit;

    const MirInstr *instr; /* the one that is running */
    Activation *activation;
    uint32_t depth; /* how many other calls of the current function are running */
    bool unwound;   /* whether a panic has left the outermost call */
} Walker;

Walker *walker_new(Image *image, GHashTable *tallies);
/* Runs a function without parameters or results. Gives whether it ended by unwinding. */
bool walk(Walker *walker, const MirFunction *function);
/* Reports a fault of the instruction that is running, and ends the process. */
__attribute__((cold, noreturn)) void walker_fail(const Walker *walker, Fault fault);

INLINE Word walker_read(const MirValue *value) {
    return (Word){.integer = value->integer};
}

INLINE void walker_write(Walker *walker, MirValue *variable, Word word) {
    if (variable->written_at_depth != walker->depth) {
        *(SavedSlot *)walker->top = (SavedSlot){variable, variable->integer, variable->written_at_depth};
        walker->top += sizeof(SavedSlot);
        variable->written_at_depth = walker->depth;
    }
    variable->integer = word.integer;
}

INLINE void walker_enter(Walker *walker, const MirFunction *function, const MirInstr *call) {
    if (walker->top > walker->limit) rt_out_of_stack();
    Activation *activation = (Activation *)walker->top;
    *activation = (Activation){call, walker->activation, &walker->running[function->id]};
    walker->top += sizeof(Activation);
    walker->activation = activation;
    walker->depth = (*activation->running)++;
}

/* Gives the call that has ended. */
INLINE const MirInstr *walker_leave(Walker *walker) {
    Activation *activation = walker->activation;
    const SavedSlot *end = (SavedSlot *)walker->top;
    for (const SavedSlot *saved = (SavedSlot *)(activation + 1); saved < end; saved++) {
        saved->variable->integer = saved->word;
        saved->variable->written_at_depth = saved->written_at_depth;
    }
    --*activation->running;
    walker->top = (char *)activation;
    walker->activation = activation->caller;
    if (activation->caller) walker->depth = *activation->caller->running - 1;
    return activation->call;
}

#endif
