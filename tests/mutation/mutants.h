/* The mutants of a counted program: each deletes, doubles or moves early one retain or release. */
#ifndef TESTS_MUTATION_MUTANTS_H
#define TESTS_MUTATION_MUTANTS_H

#include "mir/mir.h"

typedef enum { MUTATION_DELETE, MUTATION_DOUBLE, MUTATION_EARLY, MUTATION_COUNT } Mutation;

typedef struct {
    MirBlock *block;
    MirInstr *instr;
} MutationSite;

typedef struct {
    Mutation mutation;
    const MirFunction *function;
    MutationSite target;
    /* What an early one moves in front of: the nearest instruction before it that uses its variable or
     * something lent by that, or that can branch or panic. A shorter move changes nothing. */
    MutationSite anchor;
    bool anchor_depends; /* it is one of the first kind */
} Mutant;

typedef VEC(Mutant) Mutants;

Mutants find_mutants(MirProgram *program);

/* Changes the program, and gives the instruction that it inserts, or NULL. */
MirInstr *mutant_apply(MirProgram *program, const Mutant *mutant);
void mutant_undo(const Mutant *mutant, MirInstr *inserted);

/* Whether no path from the mutation leaves the function, so that nothing ever has to balance. */
bool is_dead_end(Arena *arena, const Mutant *mutant);
/* Whether the instruction has the very variable among its arguments. */
bool uses_directly(const MirInstr *instr, const MirValue *variable);

#endif
