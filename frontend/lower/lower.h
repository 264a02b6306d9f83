/* Specialisation and lowering: a checked program to MIR that is not yet counted.
 *
 * Gives:  functions in which a block that a switch or an unwind edge goes to has no other predecessor.
 *         Only inside a `catch` has an instruction an unwind edge, and then a jump or `unreachable` follows
 *         it. A parameter has a mode only where the source wrote one. Every function of the program's own
 *         that is not generic is there, used or not, so that its errors are found.
 *
 * Call it on a large stack (base/stack.h).
 */
#ifndef FRONTEND_LOWER_LOWER_H
#define FRONTEND_LOWER_LOWER_H

#include "frontend/check/program.h"
#include "mir/mir.h"

typedef struct {
    /* The tests to run in place of `main`, by their numbers in the module, from 0. Of several, the program's
     * first argument picks one, by its place in this list. With no tests and no `main`, the MIR's does
     * nothing. */
    const uint32_t *tests;
    uint32_t test_count;
    /* Leaves a MIR_MARK for each term, named for its head word or for the prelude function that it calls. */
    bool marks;
    bool names_locals; /* for a debugger: see mir/locals.h */
} LowerOptions;

/* The program must have no errors. NULL if lowering adds some to its diagnostics. */
MirProgram *lower_program(Program *program, const LowerOptions *options);

#endif
