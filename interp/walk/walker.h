/* The reference interpreter's state: its variables and its calls. walk.c runs the instructions.
 *
 * Each variable of the program has one slot. A call of a function that is already running saves each slot
 * before it first overwrites it, and restores them when it ends. So a call takes stack only for the variables
 * that it defines, and a deep recursion fits however many branches its function has.
 */
#ifndef INTERP_WALK_WALKER_H
#define INTERP_WALK_WALKER_H

#include "interp/image.h"
#include "interp/report.h"
#include "runtime/panic.h"

typedef struct {
    Word word;
    uint64_t depth; /* that of the call which wrote the word */
} VariableSlot;

typedef struct {
    VariableSlot *slots; /* by variable id */
    uint64_t running;    /* calls of the function that have not ended */
} Variables;

typedef struct {
    VariableSlot *slot;
    VariableSlot content;
} SavedSlot;

/* A call that has not ended. On the stack, the slots that it has saved follow it. */
typedef struct Activation {
    const MirInstr *call; /* in the caller; NULL for the outermost */
    struct Activation *caller;
    Variables *variables;
} Activation;

typedef struct {
    Image *image;
    GHashTable *tallies;  /* NULL, or from tallies_index */
    Variables *variables; /* by function id */
    VariableSlot *all_slots;
    size_t slot_count;
    Word *passed; /* the values that a jump, a call or a return is passing */
    char *stack, *top, *limit;

    const MirInstr *instr; /* the one that is running */
    Activation *activation;
    VariableSlot *slots; /* those of the function that is running */
    uint64_t depth;      /* how many other calls of that function are running */
    bool unwound;        /* whether a panic has left the outermost call */
} Walker;

Walker *walker_new(Image *image, GHashTable *tallies);
/* Runs a function without parameters or results. Gives whether it ended by unwinding. */
bool walk(Walker *walker, const MirFunction *function);
/* Reports a fault of the instruction that is running, and ends the process. */
__attribute__((cold, noreturn)) void walker_fail(const Walker *walker, Fault fault);

INLINE Word walker_read(const Walker *walker, const MirValue *value) {
    if (value->kind == MIR_VARIABLE) return walker->slots[value->id].word;
    return value->kind == MIR_WORD ? (Word){.integer = value->integer} : walker->image->statics[value->id];
}

INLINE void walker_write(Walker *walker, const MirValue *variable, Word word) {
    VariableSlot *slot = &walker->slots[variable->id];
    if (slot->depth != walker->depth) {
        *(SavedSlot *)walker->top = (SavedSlot){slot, *slot};
        walker->top += sizeof(SavedSlot);
        slot->depth = walker->depth;
    }
    slot->word = word;
}

INLINE void walker_resume(Walker *walker, Activation *activation) {
    walker->activation = activation;
    if (!activation) return;
    walker->slots = activation->variables->slots;
    walker->depth = activation->variables->running - 1;
}

INLINE void walker_enter(Walker *walker, const MirFunction *function, const MirInstr *call) {
    if (walker->top > walker->limit) rt_out_of_stack();
    Activation *activation = (Activation *)walker->top;
    *activation = (Activation){call, walker->activation, &walker->variables[function->id]};
    walker->top += sizeof(Activation);
    activation->variables->running++;
    walker_resume(walker, activation);
}

/* Gives the call that has ended. */
INLINE const MirInstr *walker_leave(Walker *walker) {
    Activation *activation = walker->activation;
    for (SavedSlot *saved = (SavedSlot *)(activation + 1); (char *)saved < walker->top; saved++)
        *saved->slot = saved->content;
    walker->top = (char *)activation;
    activation->variables->running--;
    walker_resume(walker, activation->caller);
    return activation->call;
}

#endif
