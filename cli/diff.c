/* `ail diff`: run programs in both engines and compare them. */
#include "cli/suite.h"
#include "differential/companions.h"

#include <string.h>

int command_diff(Invocation *call) {
    char *input = NULL;
    const GOptionEntry entries[] = {{"stdin", 0, 0, G_OPTION_ARG_FILENAME, (void *)&input,
                                     "Give every program FILE, in place of NAME.stdin; - is stdin", "FILE"},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    Suite suite = {.noun = "program", .prepare = read_companions};
    if (!suite_parse(call, &suite)) return call->status;

    if (*call->arguments) suite.options.arguments = call->arguments;
    if (input) {
        g_autoptr(GError) error = NULL;
        suite.options.input = read_bytes(call->arena, strcmp(input, "-") == 0 ? "/dev/stdin" : input, &error);
        if (error) return command_fail("%s", error->message);
    }
    SourceFiles files = find_source_files(call->arena, call->operands);
    EACH (i, files) PUSH(call->arena, suite.cases, (SuiteCase){.file = files.items[i]});
    return suite_run(call, &suite);
}
