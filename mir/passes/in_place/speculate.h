/* Running an instruction early, before the tests and checks that made it safe where it stood.
 *
 * There its object may be the null word of an inline sum or have another constructor, and its index may be
 * out of range. So it tests what it needs, and gives zero if that fails. Nothing ever uses that zero: the
 * original tests and checks stay where they are, and with such operands they never let the code get this far.
 */
#ifndef MIR_PASSES_IN_PLACE_SPECULATE_H
#define MIR_PASSES_IN_PLACE_SPECULATE_H

#include "mir/build.h"

typedef struct {
    MirProgram *program;
    MirValue **stand_ins; /* by type id: a constant of it that is not null */
    bool *is_tried;       /* by type id */
} Speculation;

Speculation speculation_new(Arena *arena, MirProgram *program);

/* Whether the instruction has one result, takes about constant time, and can be made safe anywhere. */
bool can_speculate(Speculation *speculation, const MirInstr *instr);
/* Whether it reads a field, a length, an element or a byte of its first argument, or looks a key up in it. */
bool reads_first_argument(const MirInstr *instr);

/* The primitive that gives the same wherever this one does not panic, and never panics; or else this one. */
MirPrim wrapping_twin(MirPrim prim);

/* These rewrite an instruction of the builder's block. They may move it, and what follows it, to new
 * blocks. If `is_present`, its first argument is known to be an object of the layout that it needs. */
void make_safe(Speculation *speculation, MirBuilder *builder, MirInstr *instr, bool is_present);
/* The instruction only holds a place. Its result becomes args[1] if args[0] is `key`, and else args[2]. */
void make_choice(MirBuilder *builder, MirInstr *holder, int64_t key);
/* Likewise. The later switch on data comes to take the arm whose number is found here. */
void make_early_switch(MirBuilder *builder, MirInstr *holder, MirInstr *branch);

#endif
