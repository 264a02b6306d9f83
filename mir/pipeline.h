/* The passes between lowering and the engines, and the one function that runs them in order. */
#ifndef MIR_PIPELINE_H
#define MIR_PIPELINE_H

#include "mir/mir.h"

typedef struct {
    const char *name;
    void (*run)(MirProgram *program);
    MirPhase earliest, latest; /* it needs a program in one of the phases from the first to the second */
    MirPhase gives;            /* the program has then reached at least this one */
    bool required;             /* counting needs it, so it runs at every level */
} MirPass;

extern const MirPass mir_passes[];
extern const uint32_t mir_pass_count;

typedef struct {
    /* How many of the optional passes run, counted from the first: one at -O0, and all at -O2. Any number
     * between works too, which is how `diff` finds the pass that changed a program's behaviour. */
    uint32_t level;
    const char *last_pass; /* NULL to run to the end */
    /* Optional. Is called before each pass, and stops the run by giving false. */
    bool (*before_pass)(void *context, const MirPass *pass);
    void *context;
    const char *omitted_pass; /* NULL, or an optional pass that does not run */
} MirPipeline;

/* Aborts if the program is not in a phase that the pass needs. */
void mir_run_pass(MirProgram *program, const MirPass *pass);

/* A program that was read from text may start in any phase. It skips the passes that it is too late for, and
 * if it is counted already, all of them. Gives false if `before_pass` did. */
bool mir_run_passes(MirProgram *program, const MirPipeline *pipeline);

#endif
