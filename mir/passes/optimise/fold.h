/* Folding: what an instruction comes to, going only by how its arguments were made. */
#ifndef MIR_PASSES_OPTIMISE_FOLD_H
#define MIR_PASSES_OPTIMISE_FOLD_H

#include "mir/mir.h"

/* An object that is a static or the result of a `new`, so that its fields are known. Never a cell. */
typedef struct {
    MirLayout *layout; /* NULL if the value is no such object */
    MirValues fields;  /* not resolved */
} MirKnown;

MirKnown mir_known_object(const MirValue *value);
/* Sets the key that a switch on the value would see, if the value is a constant or a known object. */
bool mir_known_key(const MirValue *value, int64_t *key);
MirBlock *mir_arm_for(const MirInstr *test, int64_t key);
void mir_become_jump(MirInstr *test, MirBlock *target);

/* The primitive's result if the arguments decide it and it does not panic, else NULL. For a check that
 * passes, any constant. */
MirValue *mir_fold_prim(MirProgram *program, MirPrim prim, MirValues args);

/* The arguments are resolved. Either gives true, having forwarded the results and removed the instruction,
 * or leaves it, perhaps in a simpler form. */
bool mir_fold(MirProgram *program, MirBlock *block, MirInstr *instr);

#endif
