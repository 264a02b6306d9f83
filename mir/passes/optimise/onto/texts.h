/* How a function uses its Strs, as far as `onto` needs to know. */
#ifndef MIR_PASSES_OPTIMISE_ONTO_TEXTS_H
#define MIR_PASSES_OPTIMISE_ONTO_TEXTS_H

#include "mir/graph.h"

typedef struct {
    uint32_t uses;     /* without those that only work out how much to reserve */
    bool outlives_use; /* something may still need it after one of those uses */
    MirBlock *home;    /* where it is defined */
    uint32_t position; /* of a block's parameter */
} TextFacts;

/* Valid until the function changes. */
typedef struct {
    const MirGraph *graph;
    TextFacts *variables; /* by id */
    uint32_t first_copy;  /* the functions from this id on append to their last parameter */
} Texts;

/* An argument of an instruction. */
typedef struct {
    MirBlock *block;
    MirInstr *instr;
    uint32_t index;
} TextUse;

typedef VEC(TextUse) TextUses;

Texts texts_of(const MirGraph *graph, uint32_t first_copy);
/* The arguments that the variable continues: what an append adds to, or what a block's parameter is passed.
 * None for any other variable. */
TextUses texts_sources(const Texts *texts, const MirValue *variable);
/* Whether the value is a literal, or was built here and has no other holder at any of its uses. */
bool texts_is_private(const Texts *texts, MirValue *value);

static inline MirValue *text_at(TextUse use) {
    return use.instr->args.items[use.index];
}

#endif
