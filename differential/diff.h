/* The checks of `ail diff` on one program.
 *
 * Needs:  an open session. Call aot_load first, to spare each build the time.
 * Gives:  ok only if every run ends by itself with nothing live, all runs print, ask the system and exit
 * alike, at each level the engines count alike, and the optimiser costs no memory. Otherwise the first
 *         failure, and where its cause lies.
 *
 * Every compilation and every run is a child process, so the caller survives whatever they do. They run side
 * by side on the session's free cores. */
#ifndef DIFFERENTIAL_DIFF_H
#define DIFFERENTIAL_DIFF_H

#include "differential/verdict.h"
#include "driver/child.h"
#include "driver/compile.h"
#include "interp/interp.h"

typedef struct {
    char text[200];
} StepText;

typedef struct {
    CompileOptions compile; /* a test must also exit with 0 */
    char **arguments;       /* ends with NULL; may be NULL */
    GBytes *input;          /* may be NULL */
    GBytes *expected;       /* the stdout to demand; may be NULL */
    Limits limits;
    bool adapts_timeouts; /* `limits.seconds` is only the least; see timeouts.h */

    bool allows_external; /* the run that meets the world has no overlay */
    bool skip_reference;  /* do not hold the program against its unoptimised MIR */
    bool skip_native;     /* run the interpreters alone */
    bool skip_release;    /* of the native builds, run only those that count */
    bool skip_diagnosis;  /* do not look for the faulty pass, the costly line or the first diverging event */
    bool always_walks;    /* walk the optimised MIR too, and not only to explain a failure */
    bool both_levels;     /* compare the engines at -O0 too, and hold that against the bare MIR */
    bool sanitizes;       /* also run a build under AddressSanitizer */
    /* Link in memory. Of the builds, only the release build at -O2 is made with LLVM's optimiser. */
    bool quick_builds;

    const char *keep;     /* the folder to make for a failure's MIR, LLVM IR and outputs; or NULL */
    InterpTally *tallies; /* shared memory that the first run adds to; or NULL */
    StepText *step;       /* shared memory that is kept at what the checks are waiting for; or NULL */
} DiffOptions;

/* If the session is interrupted meanwhile, a verdict is a failure that means nothing. */
Verdict *diff_program(const Session *session, const DiffOptions *options);

/* A program that is built once, and then checked on many inputs. */
typedef struct Trial Trial;

/* Makes every build that the checks need. Free the result with trial_free; the options must last as long. */
Trial *diff_prepare(const Session *session, const DiffOptions *options);
/* `options` may differ from those of diff_prepare in what the program is given, and in `keep`. */
Verdict *diff_prepared(const Trial *prepared, const DiffOptions *options);
void trial_free(Trial *trial);

#endif
