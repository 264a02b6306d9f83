#include "cli/program.h"

#include <unistd.h>

void compile_flags_add(Invocation *call, CompileFlags *flags) {
    const GOptionEntry entries[] = {{"opt-level", 'O', 0, G_OPTION_ARG_FILENAME, (void *)&flags->level,
                                     "-O0 only inserts reference counts; -O2, the default, optimises", "0|2"},
                                    {"library-folder", 'L', 0, G_OPTION_ARG_FILENAME_ARRAY,
                                     (void *)&flags->library_folders, "Also look for C libraries in DIR",
                                     "DIR"},
                                    {"no-verify", 0, 0, G_OPTION_ARG_NONE, &flags->no_verify,
                                     "Let MIR with wrong ownership through", NULL},
                                    {"verify-each", 0, 0, G_OPTION_ARG_NONE, &flags->verify_each,
                                     "Verify the MIR after every pass", NULL},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    command_add_import_option(call, &flags->import_folders);
}

bool compile_flags_read(Invocation *call, const CompileFlags *flags, CompileOptions *options) {
    int unoptimised = 0;
    if (!command_choose(call, "-O", flags->level, (const char *[]){"2", "0", NULL}, &unoptimised))
        return false;
    if (flags->no_verify && flags->verify_each)
        return usage_error(call, "--no-verify contradicts --verify-each");
    options->level = unoptimised ? LEVEL_O0 : LEVEL_O2;
    options->verification = flags->no_verify     ? VERIFY_NEVER
                            : flags->verify_each ? VERIFY_EACH_PASS
                                                 : VERIFY_AT_END;
    options->source.import_folders = (const char *const *)flags->import_folders;
    options->library_folders = (const char *const *)flags->library_folders;
    return true;
}

void run_flags_add(Invocation *call, RunFlags *flags) {
    const GOptionEntry entries[] = {
        {"stats", 0, 0, G_OPTION_ARG_NONE, &flags->stats, "End stderr with the heap's counters", NULL},
        {"trace-rc", 0, G_OPTION_FLAG_OPTIONAL_ARG, G_OPTION_ARG_FILENAME, (void *)&flags->trace,
         "Log RC events to stderr: all, or those of object ID", "[ID]"},
        G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
}

bool run_flags_read(Invocation *call, const RunFlags *flags, RtOptions *options) {
    options->counts = flags->stats || flags->trace;
    if (flags->stats) options->stats_fd = STDERR_FILENO;
    if (!flags->trace) return true;
    options->heap = RT_WATCHED;
    options->trace_fd = STDERR_FILENO;
    const char *id = flags->trace + (flags->trace[0] == '#');
    return !*flags->trace || g_ascii_string_to_signed(id, 10, 1, INT64_MAX, &options->trace_object, NULL) ||
           usage_error(call, "--trace-rc takes an object's number, from 1; not `%s`", flags->trace);
}

int compile_exit_status(CompileStatus status) {
    return status == COMPILE_DONE ? 0 : status == COMPILE_FAULTY ? EXIT_RC_FAULT : EXIT_REFUSED;
}

MirProgram *compile_operand(Invocation *call, CompileOptions options) {
    options.source.path = call->operands[0];
    options.loads_libraries = true;
    Compiled compiled = compile(call->arena, &options);
    compiled_explain(stderr, &compiled, options.source.path);
    call->status = compile_exit_status(compiled.status);
    return compiled.status == COMPILE_DONE ? compiled.mir : NULL;
}
