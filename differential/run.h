/* One run of one program by one engine, and what it left behind. */
#ifndef DIFFERENTIAL_RUN_H
#define DIFFERENTIAL_RUN_H

#include "differential/diff.h"

typedef enum {
    ENGINE_ORACLE,    /* the walker, on the debug heap */
    ENGINE_FAST,      /* the interpreter of a plain `ail eval` */
    ENGINE_NATIVE,    /* as `aot --stats` builds it */
    ENGINE_RELEASE,   /* the machine code of a plain `aot`, which has no counters */
    ENGINE_SANITIZED, /* on malloc, under AddressSanitizer */
} Engine;

typedef enum {
    RUN_TO_CHECK,
    RUN_TO_BUILD,      /* stops before the program starts */
    RUN_TO_TRACE,      /* logs every RC event to STREAM_TRACE */
    RUN_TO_LIST_COSTS, /* the oracle lists the bytes of each line there */
} RunPurpose;

typedef struct {
    Engine engine;
    uint32_t level;
    RunPurpose purpose;
} RunPlan;

typedef enum { PHASE_COMPILING, PHASE_BUILDING, PHASE_RUNNING } Phase;

/* Shared with the child, which keeps it up to date, so that it is known where one died. */
typedef struct {
    Phase phase;
    const char *stage; /* of the compilation: static text, which a fork leaves in place */
    CompileStatus compiled;
    size_t instructions; /* of the MIR, once it is compiled */
    InterpMonitor monitor;
} Progress;

typedef struct {
    RunPlan plan;
    const char *name; /* such as "native -O2" */
    const char *folder;
    const char *recording_path;
    bool records; /* it meets the world and writes the recording, which any other run replays */

    const MirProgram *mir;  /* NULL, or the program, if it is compiled already */
    const char *executable; /* NULL, or the program, if it is built already */
    enum { RUN_WAITING, RUN_ACTIVE, RUN_OVER } state;
    ChildProcess child; /* the one that is running, or the last */
    Limits limits;      /* of that child */
    Progress *progress;

    GBytes *output[STREAM_COUNT];
    bool reported;     /* its line came on STREAM_COUNTERS, so the program was not stopped */
    Counts counts;     /* of a release build, only `live`, and that only after a normal end */
    int64_t requests;  /* to the system, that were answered */
    GBytes *recording; /* if it records */
} Run;

static inline bool engine_is_native(Engine engine) {
    return engine != ENGINE_ORACLE && engine != ENGINE_FAST;
}

/* The run lives in the arena, and its files in `folder`, which is made here. */
Run *run_new(Arena *arena, RunPlan plan, const char *folder, const char *recording_path);
char *run_name(Arena *arena, RunPlan plan);
void run_start(Run *run, const Session *session, const DiffOptions *options);
/* After its child has ended: starts the program if that child built it, or else reads what the run left. */
void run_advance(Run *run, Arena *arena, const Session *session, const DiffOptions *options);
/* Whether a run that was to build has done so. */
bool run_is_built(const Run *run);
/* Writes the run's MIR and LLVM IR into its folder, as far as the compiler gets. */
void run_write_code(const Run *run, const Session *session, const DiffOptions *options);

#define RUN_MIR_FILE "program.mir"
#define RUN_LLVM_FILE "program.ll"

#endif
