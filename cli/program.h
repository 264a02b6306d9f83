/* The options of the commands that compile a program, and of those that run one. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "cli/command.h"
#include "driver/compile.h"
#include "runtime/options.h"

typedef struct {
    char *level;
    char **import_folders, **library_folders;
    gboolean no_verify, verify_each;
} CompileFlags;

void compile_flags_add(Invocation *call, CompileFlags *flags);
/* Fills in all but the path from the parsed flags. False after wrong usage. */
bool compile_flags_read(Invocation *call, const CompileFlags *flags, CompileOptions *options);

typedef struct {
    gboolean stats;
    char *trace;
} RunFlags;

void run_flags_add(Invocation *call, RunFlags *flags);
bool run_flags_read(Invocation *call, const RunFlags *flags, RtOptions *options);

/* Compiles the operand. If it cannot run, says why, sets the status and gives NULL. */
MirProgram *compile_operand(Invocation *call, CompileOptions options);
/* The exit status of a command that stops at this result. */
int compile_exit_status(CompileStatus status);

#endif
