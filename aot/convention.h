/* How functions call each other in native code, and which of them must unwind. */
#ifndef AOT_CONVENTION_H
#define AOT_CONVENTION_H

#include "mir/mir.h"

/* The functions that tail calls link have one in common, and so do a closure type and its functions. */
typedef struct Convention {
    struct Convention *merged_into; /* a union-find link; NULL for the one that stands for its group */
    bool has_tail_calls;
    bool returns_flag; /* a panic returns, with a last result of true; otherwise it ends the process */
} Convention;

typedef struct {
    const MirProgram *program;
    Convention *nodes;     /* the functions by id, and then the types */
    bool **only_cleans_up; /* by function and block: whether all that can follow is releasing and unwinding */
} Conventions;

/* Needs blocks in reverse postorder. Without `always_unwind`, only the code under a `catch` unwinds. */
Conventions conventions_decide(Arena *arena, const MirProgram *program, bool always_unwind);

Convention *convention_of_function(const Conventions *conventions, const MirFunction *function);
Convention *convention_of_callee(const Conventions *conventions, const MirInstr *call);
/* Whether `unwind`, which may be NULL, leads to a `catch`. */
bool convention_is_handler(const Conventions *conventions, const MirFunction *function,
                           const MirBlock *unwind);
/* Whether a panic that would go to `unwind`, which may be NULL, can end the process there and then. */
bool convention_ends_at_panic(const Conventions *conventions, const MirFunction *function,
                              const MirBlock *unwind);

/* A function's tail call of itself is a jump to its entry, and so links it with no other function. */
static inline bool is_self_tail_call(const MirFunction *function, const MirInstr *instr) {
    return instr->op == MIR_TAIL_CALL && instr->callee == function;
}

#endif
