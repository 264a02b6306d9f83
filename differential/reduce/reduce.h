/* The reducer: shrink a program for as long as it stays interesting.
 *
 * Needs:  a well-typed program that passes the test.
 * Gives:  one that does too, and that no single edit of ours makes smaller.
 *
 * Edits are made on the text and know nothing of types. The checker turns most of them down at little cost,
 * and the test sees only well-typed, formatted programs. The result is exactly a text that passed it. */
#ifndef DIFFERENTIAL_REDUCE_REDUCE_H
#define DIFFERENTIAL_REDUCE_REDUCE_H

#include "frontend/check/program.h"

typedef enum { CANDIDATE_DULL, CANDIDATE_INTERESTING, CANDIDATE_STOP } CandidateVerdict;

typedef struct {
    CheckOptions program; /* with its text */
    CandidateVerdict (*test)(const char *text, void *context);
    void *context;
} Reduction;

/* The caller frees the text. After CANDIDATE_STOP it is the smallest so far. */
char *reduce_program(const Reduction *reduction);

#endif
