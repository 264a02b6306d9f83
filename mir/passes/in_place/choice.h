/* A parameter of the join of a two-way switch on an int: a choice between two values. */
#ifndef MIR_PASSES_IN_PLACE_CHOICE_H
#define MIR_PASSES_IN_PLACE_CHOICE_H

#include "mir/graph.h"

/* The parameter is operands[1] if operands[0] is the key, and else operands[2]. */
typedef struct {
    MirValue *operands[3];
    int64_t key;
} Choice;

/* Has no operands if the parameter is no choice. */
Choice choice_of(const MirGraph *graph, const MirBlock *join, uint32_t param);

static inline MirValues choice_operands(Choice *choice) {
    return (MirValues){.items = choice->operands, .count = choice->operands[0] ? 3 : 0};
}

#endif
