/* `ail reduce`: shrink a program for as long as it fails in the same way. */
#include "aot/aot.h"
#include "cli/command.h"
#include "cli/files.h"
#include "differential/companions.h"
#include "driver/output.h"
#include "fuzz/reduce/predicates.h"

#include <string.h>

typedef struct {
    char *output, *test;
    char **import_folders, **command;
    gboolean all;
    DiffOptions diff;
} ReduceRequest;

static bool parse_request(Invocation *call, ReduceRequest *request) {
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, (void *)&request->output,
         "Write the result to FILE (default: stdout)", "FILE"},
        {"test", 0, 0, G_OPTION_ARG_FILENAME, (void *)&request->test,
         "Keep a candidate if COMMAND, followed by the candidate's path, exits with 0", "COMMAND"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &request->all, "Look for the failure as `diff --all` does", NULL},
        {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &request->diff.limits.seconds,
         "Give up a build, a run or a test that takes longer (default: 30)", "SECONDS"},
        G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    command_add_import_option(call, &request->import_folders);
    if (!command_parse(call)) return false;
    if (!(request->diff.limits.seconds > 0))
        return usage_error(call, "--timeout takes a number of seconds above 0");
    if (is_mir_path(call->operands[0]))
        return usage_error(call, "only AILang source can be reduced, not MIR");
    if (!request->test) return true;

    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(request->test, NULL, &request->command, &error))
        return usage_error(call, "--test takes a command: %s", error->message);
    arena_adopt(call->arena, (void *)request->command, (GDestroyNotify)g_strfreev);
    return true;
}

/* Reads and checks the program. False, having said why, if it cannot be reduced to the output. */
static bool load_program(Invocation *call, ReduceRequest *request) {
    CheckOptions *source = &request->diff.compile.source;
    source->path = call->operands[0];
    source->import_folders = (const char *const *)request->import_folders;
    Diagnostics *errors = diagnostics_new(call->arena);
    const Program *program = program_check(call->arena, source, errors);
    if (errors->list.count > 0) {
        diagnostics_print(stderr, errors);
        call->status = EXIT_REFUSED;
        return false;
    }
    source->text = program->entry->source->text;
    source->length = program->entry->source->length;
    if (!request->output) return true;

    EACH (i, program->modules) {
        const char *input = program->modules.items[i]->source->path;
        if (!program->modules.items[i]->is_standard && is_same_file(input, request->output))
            return usage_error(call, "-o would overwrite the input %s", input);
    }
    g_autoptr(GError) error = NULL;
    if (output_check(request->output, &error)) return true;
    call->status = command_fail("%s", error->message);
    return false;
}

static char *reduce_by_diff(Invocation *call, const Session *session, ReduceRequest *request,
                            GError **error) {
    DiffOptions *options = &request->diff;
    if (!aot_load(error) || !read_companions(call->arena, options, error)) return NULL;
    if (*call->arguments) options->arguments = call->arguments;
    options->expected = NULL; /* a smaller program prints something else */
    options->compile.level = LEVEL_O2;
    options->both_levels = options->always_walks = options->skip_diagnosis = true;
    options->sanitizes = request->all;

    g_autoptr(Verdict) failure = diff_program(session, options);
    if (failure->kind == VERDICT_OK || failure->kind == VERDICT_NO_MAIN || failure->kind == VERDICT_HARNESS) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "nothing to reduce in %s: %s",
                    options->compile.source.path,
                    failure->summary ? failure->summary
                                     : "it does not fail in either engine; --test says what to look for");
        return NULL;
    }
    fprintf(stderr, "reducing %s: %s\n", options->compile.source.path, failure->summary);
    return reduce_failure(session, options, failure);
}

int command_reduce(Invocation *call) {
    ReduceRequest request = {.diff.limits = DEFAULT_LIMITS};
    if (!parse_request(call, &request) || !load_program(call, &request)) return call->status;
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session = session_open(1, &error);
    if (!session) return command_fail("%s", error->message);

    const CheckOptions *source = &request.diff.compile.source;
    g_autofree char *text =
        request.command ? reduce_by_command(session, source, request.command, request.diff.limits, &error)
                        : reduce_by_diff(call, session, &request, &error);
    if (!text || !output_write_text(request.output ? request.output : "-", text, &error))
        return command_fail("%s", error->message);
    fprintf(stderr, "reduced from %zu to %zu bytes\n", source->length, strlen(text));
    return 0;
}
