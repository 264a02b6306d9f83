/* From a `.ail` or `.mir` file, or its text, to verified MIR: the one way in for every command. */
#ifndef DRIVER_COMPILE_H
#define DRIVER_COMPILE_H

#include "base/paths.h"
#include "frontend/check/program.h"

typedef struct MirProgram MirProgram;

/* A level is how many of the optional passes run, counted from the first. LEVEL_BARE has only the passes that
 * counting needs. LEVEL_O0 adds the one that keeps the language's promises of updates in place. */
enum { LEVEL_BARE = 0, LEVEL_O0 = 1, LEVEL_O2 = INT32_MAX };

/* The stage before the first pass. Every other stage is named for its pass. */
#define STAGE_LOWER "lower"

typedef enum { VERIFY_AT_END, VERIFY_EACH_PASS, VERIFY_NEVER } Verification;

typedef struct {
    CheckOptions source; /* MIR text if the path ends in `.mir`; counted MIR goes through no pass */
    uint32_t level;
    Verification verification;
    /* These three are as in LowerOptions. */
    const uint32_t *tests;
    uint32_t test_count;
    bool marks;
    const char *last_stage;             /* NULL for all of them */
    const char **stage;                 /* optional: kept at the name of the stage that is running */
    const char *omitted_pass;           /* as in MirPipeline */
    bool names_locals;                  /* as in LowerOptions */
    bool loads_libraries;               /* for a program that is to run or to be linked */
    const char *const *library_folders; /* ends with NULL; may be NULL */
    bool warns;                         /* a valid source's `errors` then hold its warnings */
} CompileOptions;

typedef enum {
    COMPILE_DONE,
    COMPILE_REFUSED, /* the program has errors */
    COMPILE_NO_MAIN, /* it is a valid module, with nothing to run */
    COMPILE_FAULTY,  /* the verifier rejected the MIR */
} CompileStatus;

typedef struct {
    CompileStatus status;
    MirProgram *mir; /* NULL if refused, and for a file of the prelude before lowering has ended */
    Diagnostics *errors;
    Program *program;  /* the checked tree, even if it was refused; NULL for MIR text */
    const char *fault; /* the verifier's report on our own MIR, in whole lines; or NULL */
} Compiled;

/* Runs on the large stack by itself. All that it gives is in the arena. */
Compiled compile(Arena *arena, const CompileOptions *options);
/* Prints why the program cannot run, if it cannot. */
void compiled_explain(FILE *stream, const Compiled *compiled, const char *path);

/* The name of the last pass that a level from 1 on adds; NULL past the last. */
const char *level_last_pass(uint32_t level);

#endif
