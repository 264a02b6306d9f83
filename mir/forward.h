/* Replacing a variable without a list of its uses. A pass sets its `forward` to the new value. It then
 * rewrites each use when it meets it, or all of them at its end. */
#ifndef MIR_FORWARD_H
#define MIR_FORWARD_H

#include "mir/mir.h"

/* The end of the value's chain of replacements. */
MirValue *mir_resolve(MirValue *value);
void mir_resolve_args(MirInstr *instr);
void mir_resolve_function(MirFunction *function);

/* Whether they are one variable, one static, or equal words. */
static inline bool mir_same_value(const MirValue *a, const MirValue *b) {
    return a == b ||
           (a->kind == MIR_WORD && b->kind == MIR_WORD && a->type == b->type && a->integer == b->integer);
}

/* The instruction that yields the value, if it is such an operation. */
static inline MirInstr *mir_made_by(const MirValue *value, MirOp op) {
    return value->kind == MIR_VARIABLE && value->def && value->def->op == op ? value->def : NULL;
}

#endif
