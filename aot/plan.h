/* What the back end decides for the whole program, before it builds any IR. */
#ifndef AOT_PLAN_H
#define AOT_PLAN_H

#include "aot/aot.h"
#include "aot/lookahead.h"
#include "aot/pieces.h"
#include "aot/vectors/lanes.h"

/* Where one function's code is more than a translation of its instructions. Each table is by block id. */
typedef struct {
    VectorLoop **vectors;
    MirBlocks *choices;
    Lookahead *lookaheads;
} Shortcuts;

typedef struct {
    const MirProgram *program;
    const AotOptions *options;
    Conventions conventions;
    Partition *partitions; /* by function id */
    Pieces pieces;         /* of all functions */
    bool **is_hot;         /* by function and block id: whether to inline the runtime's fast paths there */
    Shortcuts *shortcuts;  /* by function id */
    /* The first part has the program's data. After the optimised parts there may be one for the quick pieces,
     * since LLVM generates a module's code at one level. */
    uint32_t part_count, optimised_parts;
} Plan;

/* Puts the program's blocks in order, and splits the heaviest. Neither changes what the program does. */
Plan plan_decide(Arena *arena, const MirProgram *program, const AotOptions *options);

/* The piece that a call of the function enters. */
static inline Piece *plan_first_piece(const Plan *plan, const MirFunction *function) {
    return plan->partitions[function->id].pieces.items[0];
}

#endif
