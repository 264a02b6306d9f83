/* `ail test`: run `test` blocks in both engines. */
#include "base/stack.h"
#include "cli/suite.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Suite *suite;
    const char *filter;
    SourceFile file;
} TestSearch;

/* A file with errors becomes one case, whose run reports them. */
static void add_tests(void *context) {
    const TestSearch *search = context;
    Arena *scratch = arena_new();
    CheckOptions source = search->suite->options.compile.source;
    source.path = search->file.path;
    const Program *program = program_check(scratch, &source, diagnostics_new(scratch));
    bool valid = program->errors->list.count == 0;
    if (!valid) PUSH(search->arena, search->suite->cases, (SuiteCase){.file = search->file});
    for (uint32_t i = 0; valid && i < program->tests.count; i++) {
        const char *title = program->tests.items[i]->ident.name;
        if (search->filter && !strstr(title, search->filter)) continue;
        PUSH(search->arena, search->suite->cases,
             ((SuiteCase){search->file, arena_printf(search->arena, "%s", title), i}));
    }
    arena_free(scratch);
}

int command_test(Invocation *call) {
    char *filter = NULL;
    gboolean no_native = FALSE;
    const GOptionEntry entries[] = {{"filter", 0, 0, G_OPTION_ARG_FILENAME, (void *)&filter,
                                     "Run only the tests whose title holds TEXT", "TEXT"},
                                    {"no-native", 0, 0, G_OPTION_ARG_NONE, &no_native,
                                     "Run the oracle alone, which is quicker and checks less", NULL},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    Suite suite = {.noun = "test"};
    if (!suite_parse(call, &suite)) return call->status;
    suite.options.skip_native = no_native;

    SourceFiles files = find_source_files(call->arena, call->operands);
    EACH (i, files)
        if (!is_mir_path(files.items[i].path))
            run_on_large_stack(add_tests, &(TestSearch){call->arena, &suite, filter, files.items[i]});
    return suite_run(call, &suite);
}
