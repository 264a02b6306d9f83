/* Programs that carry their expectations in comments:
 *
 *     ; => TEXT         the next line of stdout
 *     ; stderr: TEXT    all of stderr, or its start after a panic; with C's escapes, and FILE for the path
 *     ; exit: N         the exit status, if not 0
 *     ; max-allocs: N   a bound on allocations
 *
 * Every run must also end with nothing live, and the engines must count alike. */
#pragma once

#include "tests/support.h"

/* Runs the program in the oracle and as native code. */
void expect_in_both_engines(const char *path);

/* Runs the program's unoptimised MIR, on the oracle's checked heap. */
void expect_unoptimised(const char *path);
