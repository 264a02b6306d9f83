/* `ail eval`: run a program in the oracle. */
#include "cli/program.h"
#include "interp/interp.h"

int command_eval(Invocation *call) {
    CompileFlags compiling = {0};
    RunFlags running = {0};
    char *heap = NULL;
    gboolean profile = FALSE;
    const GOptionEntry entries[] = {
        {"heap", 0, 0, G_OPTION_ARG_FILENAME, (void *)&heap,
         "debug stops at the first ownership fault; --no-verify implies it", "fast|debug"},
        {"profile", 0, 0, G_OPTION_ARG_NONE, &profile, "List the lines that allocate and copy most", NULL},
        G_OPTION_ENTRY_NULL};
    compile_flags_add(call, &compiling);
    run_flags_add(call, &running);
    command_add_options(call, entries);

    CompileOptions compile_options = {0};
    InterpOptions options = {.call_chain = true};
    int debug = 0;
    if (!command_parse(call) || !compile_flags_read(call, &compiling, &compile_options) ||
        !run_flags_read(call, &running, &options.runtime) ||
        !command_choose(call, "--heap", heap, (const char *[]){"fast", "debug", NULL}, &debug))
        return call->status;
    options.arguments = call->arguments;
    options.reference = heap ? debug : compiling.no_verify;
    options.profile = profile;

    const MirProgram *program = compile_operand(call, compile_options);
    return program ? interp_run(program, &options) : call->status;
}
