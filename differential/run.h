/* One run of one program by one engine, and what it left behind. */
#ifndef DIFFERENTIAL_RUN_H
#define DIFFERENTIAL_RUN_H

#include "differential/diff.h"

typedef enum {
    ENGINE_ORACLE, /* on the debug heap */
    ENGINE_FAST, /* the oracle as plain `eval` runs it, with the fused nodes that the debug heap rules out */
    ENGINE_NATIVE,    /* as `aot --stats` builds it */
    ENGINE_RELEASE,   /* as plain `aot` builds it, without counters */
    ENGINE_SANITIZED, /* on malloc, under AddressSanitizer */
} Engine;

/* What the runs of one program share. */
typedef struct {
    const Session *session;
    const DiffOptions *options;
    Arena *arena;
    const char *folder;
    VEC(struct Run *) runs;
} Trial;

typedef enum { PHASE_COMPILING, PHASE_BUILDING, PHASE_RUNNING } Phase;

/* Kept up to date by the child, so that it is known where one died. */
typedef struct {
    Phase phase;
    const char *stage; /* of the compilation: static text, which a fork leaves in place */
    CompileStatus compiled;
} Progress;

typedef struct {
    Engine engine;
    uint32_t level;
    bool traced;
} RunPlan;

typedef struct Run {
    RunPlan plan;
    const char *name; /* such as "native -O2" */
    const char *folder;
    const char *overlay; /* holds the files that the program wrote */
    ChildResult result;
    Progress progress;
    GBytes *output[STREAM_COUNT];
    bool counted; /* the counters' line came, so the program ended by itself */
    Counts counts;
} Run;

/* Compiles and runs, and adds the run to the trial's. */
Run *run_program(Trial *trial, RunPlan plan);
/* Writes the run's MIR and LLVM IR into its folder, as far as the compiler gets. */
void run_write_code(const Trial *trial, const Run *run);

#define RUN_MIR_FILE "program.mir"
#define RUN_LLVM_FILE "program.ll"

#endif
