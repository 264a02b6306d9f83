/* The reducer: shrink a program for as long as it stays interesting.
 *
 * Needs:  a well-typed program that passes the test.
 * Gives:  one that does too, and that no single edit of ours makes smaller.
 *
 * Edits are made on the text, and most ignore scopes and types. The checker turns the wrong ones down,
 * so the test sees only well-typed, formatted programs. The result is exactly a text that passed it. */
#ifndef FUZZ_REDUCE_REDUCE_H
#define FUZZ_REDUCE_REDUCE_H

#include "driver/session.h"
#include "frontend/check/program.h"

typedef struct {
    const Session *session;
    CheckOptions program; /* with its text */
    bool (*test)(const char *text, void *context);
    void *context;
} Reduction;

/* The caller frees the text. If the session is interrupted, it is the smallest so far. */
char *reduce_program(const Reduction *reduction);

#endif
