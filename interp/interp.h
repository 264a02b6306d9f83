/* Runs a counted MIR program in this process, in one of two interpreters.
 *
 *     walk/   the reference, which is plain and checks every operand
 *     fast/   the engine of a plain `ail eval`
 */
#ifndef INTERP_INTERP_H
#define INTERP_INTERP_H

#include "mir/mir.h"
#include "runtime/options.h"

enum { INTERP_EXIT_RC_FAULT = 103 };

typedef struct {
    uint64_t runs;    /* how often the instruction began */
    uint64_t on_heap; /* how often its first argument was then an object that is not static */
    uint64_t unique;  /* how often that object had no other reference */
} InterpTally;

/* Memory that the walker may share with another process, which can read it even if the run is killed. */
typedef struct {
    /* With a `costs_fd`, the run ends as soon as a counter passes one of these. They may be set meanwhile. */
    volatile int64_t most_peak_bytes, most_total_bytes;
    /* The site that has copied the most bytes so far. */
    char copying_line[256];
    int64_t copies, copied_bytes;
} InterpMonitor;

typedef struct {
    char **arguments; /* the program's, without its name; NULL, or ending in NULL */
    /* The descriptors and the object to trace. The interpreter fills in the rest. */
    RtOptions runtime;
    bool call_chain; /* follow an uncaught panic's report with the calls that led to it */

    /* Run the walker, which stops at the first ownership fault and says where each leak was allocated. A
     * trace, a profile and tallies imply it, and the other members below need it. */
    bool reference;
    bool profile;           /* at the end, list on stderr the lines that allocate and copy most */
    InterpMonitor *monitor; /* may be NULL */
    /* 0, or where to list each line that allocates, as `BYTES_LIVE_AT_THE_PEAK BYTES_IN_ALL NAME`. */
    int costs_fd;
    /* NULL, or interp_instruction_count zeroed entries: one for each instruction, in the order of the
     * program's functions, their blocks and their instructions. A forked child can fill shared memory. */
    InterpTally *tallies;
} InterpOptions;

size_t interp_instruction_count(const MirProgram *program);

/* Gives the exit status, which is INTERP_EXIT_RC_FAULT after a leak. Any other ownership fault ends the
 * process with that status, as running out of stack or memory does with its own. The runtime's state belongs
 * to the process, so each process calls this once. The program uses descriptors 0 to 2, and not stdio. */
int interp_run(const MirProgram *program, const InterpOptions *options);

#endif
