/* Horn clauses over numbered facts. The least solution is kept up to date, in time linear in the clauses. */
#ifndef MIR_PASSES_HORN_H
#define MIR_PASSES_HORN_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct Horn Horn;
typedef uint32_t Fact;

/* A fact that always holds, and one that never does, whatever implies it. */
enum { HORN_TRUE, HORN_FALSE };

Horn *horn_new(Arena *arena);
/* The first of `count` new facts, which are numbered in a row. */
Fact horn_facts(Horn *horn, uint32_t count);

void horn_both_imply(Horn *horn, Fact first, Fact second, Fact conclusion);
bool horn_holds(const Horn *horn, Fact fact);

static inline void horn_implies(Horn *horn, Fact premise, Fact conclusion) {
    horn_both_imply(horn, premise, HORN_TRUE, conclusion);
}

static inline void horn_assert(Horn *horn, Fact fact) {
    horn_implies(horn, HORN_TRUE, fact);
}

#endif
