/* The verifier's state, and its stages. Each stage relies on those before it, and gives false at a fault. */
#ifndef MIR_VERIFY_VERIFIER_H
#define MIR_VERIFY_VERIFIER_H

#include "mir/verify.h"

typedef struct {
    Arena *arena; /* lasts for one verification */
    const MirProgram *program;
    MirFault at;                /* what is being checked; at a fault, its message too */
    uint32_t *immediate_counts; /* by a type's id */
    bool *lacks_code;           /* by a static's id: it is or holds a closure without a function */
} Verifier;

/* Records a fault at what is being checked, and gives false. `value` may be NULL. */
__attribute__((format(printf, 3, 4))) bool verify_fail(Verifier *verifier, const MirValue *value,
                                                       const char *format, ...);

/* declarations.c: types, layouts, statics, globals and signatures. */
bool verify_declarations(Verifier *verifier);
bool verify_constant(Verifier *verifier, const MirValue *constant);
bool is_listed_function(const MirProgram *program, const MirFunction *function);
bool same_types(MirTypes left, MirTypes right);

/* The stages for one function, which is `at.function`, in order. */
bool verify_structure(Verifier *verifier);
bool verify_types(Verifier *verifier);
bool verify_dominance(Verifier *verifier);
bool verify_ownership(Verifier *verifier);

/* Calls `check` with `at` set to each instruction in turn, until it gives false. */
bool verify_each_instr(Verifier *verifier, bool (*check)(Verifier *verifier, const MirInstr *instr));

#endif
