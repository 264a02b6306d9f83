/* Looking up the pages of the manual that are inside `ail`, so that each explanation is written once. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "base/arena.h"

typedef struct {
    const char *title; /* a form's shape, or a code */
    const char *text;  /* NULL for a form that only the grammar describes */
} ManualEntry;
typedef VEC(ManualEntry) ManualEntries;

/* What the manual says of the forms with this head word, and of the error or warning with this code. */
ManualEntries manual_look_up(Arena *arena, const char *word);

#endif
