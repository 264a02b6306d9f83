/* Decides whether the right side of `str_concat prefix tail` can be built on the end of its left side. */
#ifndef MIR_PASSES_OPTIMISE_ONTO_PLAN_H
#define MIR_PASSES_OPTIMISE_ONTO_PLAN_H

#include "mir/passes/optimise/onto/texts.h"

/* The index of a start that is a call's result, and not one of its arguments. */
#define STARTS_IN_CALL UINT32_MAX

typedef struct {
    MirValues versions; /* the tail, and the variables that lead to it and to nothing else */
    TextUses starts;    /* where the first version comes from; every path has exactly one */
    TextUse ready;      /* the instruction before which the prefix must be complete */
    MirValue *base;     /* as much of the prefix as there is by then; it is private */
    MirValues late;     /* the results of the appends that make the rest of it, the last first */
} OntoPlan;

bool onto_plan(const Texts *texts, MirInstr *concat, OntoPlan *plan);

#endif
