/* Finding what a misspelt word was meant to be: offer every candidate, then read `best`. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include "base/diagnostics.h"

typedef struct {
    const char *word;
    const char *best; /* NULL while nothing offered is close */
    size_t distance;
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);
/* Unless `best` is NULL, makes it the error's help and its edit. Returns whether it did. */
bool suggest_spelling(Diagnostic *error, Span misspelt, const char *best);

#endif
