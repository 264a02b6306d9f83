/* The checks of `ail diff` on one program.
 *
 * Needs:  an open session. Call aot_load first, to spare each build the time.
 * Gives:  ok only if every run ends by itself with nothing live, all runs print, write and exit alike, and
 *         at each level the engines count alike. Otherwise the first failure, and where its cause lies.
 *
 * Every compilation and every run is a child process, so the caller survives whatever they do. */
#ifndef DIFFERENTIAL_DIFF_H
#define DIFFERENTIAL_DIFF_H

#include "differential/verdict.h"
#include "driver/child.h"
#include "driver/compile.h"
#include "interp/interp.h"

typedef struct {
    CompileOptions compile; /* a test must also exit with 0 */
    char **arguments;       /* ends with NULL; may be NULL */
    GBytes *input;          /* may be NULL */
    GBytes *expected;       /* the stdout to demand; may be NULL */
    Limits limits;

    bool skip_reference;  /* do not run the unoptimised MIR in the oracle first */
    bool skip_native;     /* run the oracle alone */
    bool skip_diagnosis;  /* do not look for the faulty pass or the first diverging event */
    bool both_levels;     /* compare the engines at -O0 too */
    bool release_build;   /* also run the release build */
    bool all_builds;      /* also run the release build, and one under AddressSanitizer */
    bool quick_builds;    /* leave LLVM's optimiser out at every level, and link in memory */
    const char *keep;     /* the folder to make for a failure's MIR, LLVM IR and outputs; or NULL */
    InterpTally *tallies; /* shared memory that each run on the debug heap adds to; or NULL */
} DiffOptions;

/* If the session is interrupted meanwhile, the verdict is a failure that means nothing. */
Verdict *diff_program(const Session *session, const DiffOptions *options);

#endif
