/* Small counted MIR programs for the oracle's tests. */
#pragma once

#include "tests/support.h"

/* Writes prog.mir: a line of types, `main` with this body from line 3 on, and then the other functions. */
void write_mir(const char *body, const char *functions);
