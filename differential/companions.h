/* The files beside a program that say how to run it: NAME.args, NAME.stdin and NAME.stdout. */
#ifndef DIFFERENTIAL_COMPANIONS_H
#define DIFFERENTIAL_COMPANIONS_H

#include "differential/diff.h"

/* Fills in the arguments, the input and the expected output, where they are not set yet. */
bool read_companions(Arena *arena, DiffOptions *options, GError **error);
/* A whole file, which is freed with the arena. */
GBytes *read_bytes(Arena *arena, const char *path, GError **error);

#endif
