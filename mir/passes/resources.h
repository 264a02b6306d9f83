/* Releasing a resource closes it, which the world can see. So a pass may not keep whatever holds one for
 * longer than -O0 does, across anything that could tell. */
#ifndef MIR_PASSES_RESOURCES_H
#define MIR_PASSES_RESOURCES_H

#include "mir/mir.h"

/* Sets each type's `holds_resource`. In a program that makes no resource, none is set. */
void mir_mark_resource_holders(MirProgram *program);

/* Whether the instruction may behave differently once some resource of the program is closed. */
static inline bool mir_may_notice_closing(const MirProgram *program, const MirInstr *instr) {
    return program->resource_type->holds_resource && mir_effect(instr) == MIR_EFFECT_ACTS &&
           instr->op != MIR_MARK && !mir_has_trait(instr, MIR_TRAIT_ONLY_STOPS);
}

#endif
