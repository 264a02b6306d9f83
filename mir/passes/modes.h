/* Parameter modes as facts, with the rules that any choice of them must obey. */
#ifndef MIR_PASSES_MODES_H
#define MIR_PASSES_MODES_H

#include "mir/mir.h"
#include "mir/passes/horn.h"

/* One fact about each variable of each function, and about each parameter of each closure type. */
typedef struct {
    Fact *functions, *types; /* the first, by id */
} Property;

typedef struct {
    MirProgram *program;
    Arena *scratch;
    Horn *horn;
    /* Of a parameter: it is owned. Of any other variable: it is not usable throughout its function. */
    Property owned;
} Modes;

/* States the declared modes and the required rules. A parameter that nothing makes owned is borrowed. */
Modes modes_begin(MirProgram *program);
/* Writes the modes into the signatures, and frees the facts. */
void modes_finish(Modes *modes);

/* For properties that have nothing to do with modes. The caller frees `scratch`. */
Modes modes_without_facts(MirProgram *program);

/* Removes each declared `borrow` that the required rules would override at -O0. The optimiser may remove the
 * reason for that, such as a tail call, and the declaration would then keep an argument alive for longer. */
void mir_forget_overridden_borrows(MirProgram *program);

Property modes_property(Modes *modes);
/* HORN_FALSE for a constant or a plain word. */
Fact variable_fact(Property property, const MirFunction *function, const MirValue *value);
Fact param_fact(Property property, const MirFunction *function, uint32_t param);
/* About the parameter that receives this argument of a call, an apply or a jump. */
Fact receiver_fact(Property property, const MirFunction *function, const MirInstr *instr, uint32_t arg);
/* Makes a fact about a parameter of a closure's function imply the same fact about the closure's type. If
 * `mutual`, the reverse holds too. */
void modes_link_with_types(Modes *modes, Property property, bool mutual);
/* Makes the property hold of what the instruction makes, and of a part that it reads if it holds of the
 * whole. */
void modes_follow_definitions(Modes *modes, Property property, const MirFunction *function,
                              const MirInstr *instr);
/* Makes it hold of each parameter that a call or a jump passes to, if it holds of the argument. */
void modes_follow_arguments(Modes *modes, Property property, const MirFunction *function,
                            const MirInstr *instr);

#endif
