/* What `diff` and `test` share: their options, and running a list of cases with a report. */
#ifndef CLI_SUITE_H
#define CLI_SUITE_H

#include "cli/files.h"
#include "cli/program.h"
#include "differential/diff.h"

typedef struct {
    SourceFile file;
    const char *title; /* of a test, or NULL for the file as a program */
    uint32_t test;     /* its number in the module, from 0 */
} SuiteCase;

typedef struct {
    CompileFlags compiling;
    char *shard, *junit, *keep;
    gboolean all, no_reference, allow_external, json;
    int jobs;
    double timeout;
} SuiteFlags;

typedef struct {
    const char *noun; /* what a case is */
    SuiteFlags flags;
    uint64_t shard, shards;
    DiffOptions options;  /* of every case */
    VEC(SuiteCase) cases; /* the tests of one file follow each other */
    /* Optional. Runs in the worker, to complete the options of a case that is a program. */
    bool (*prepare)(Arena *arena, DiffOptions *options, GError **error);
} Suite;

/* Adds the shared options to the command's own, and parses them all. */
bool suite_parse(Invocation *call, Suite *suite);
/* Gives the exit status: 0 only if a case ran and all are ok. */
int suite_run(Invocation *call, Suite *suite);

#endif
