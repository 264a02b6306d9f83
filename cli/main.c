/* `ail`: the table of commands, and finding the one that was asked for. */
#include "base/spelling.h"
#include "cli/command.h"
#include "driver/output.h"

#include <string.h>

static const Command commands[] = {
    {"eval", "FILE [-- ARG...]", "Run a program in the oracle", 1, 1, true, command_eval},
    {"aot", "FILE [-- ARG...]", "Build a native executable", 1, 1, true, command_aot},
    {"diff", "PATH... [-- ARG...]", "Run programs in both engines and compare them", 1, ANY_NUMBER, true,
     command_diff},
    {"check", "PATH...", "Report errors and warnings, and run nothing", 1, ANY_NUMBER, false, command_check},
    {"test", "PATH...", "Run `test` blocks in both engines", 1, ANY_NUMBER, false, command_test},
    {"fmt", "PATH...", "Rewrite files in the canonical layout; `-` filters stdin", 1, ANY_NUMBER, false,
     command_fmt},
    {"doc", "[WORD | FILE]", "Explain a name, a module, a form or an error code, or search", 0, 1, false,
     command_doc},
    {"lsp", "", "Serve an editor over the Language Server Protocol", 0, 0, false, command_lsp},
    {"mir", "FILE", "Print a program's MIR", 1, 1, false, command_mir},
    {"fuzz", "", "Generate programs and check each as `diff` does", 0, 0, false, command_fuzz},
    {"reduce", "FILE [-- ARG...]", "Shrink a failing program", 1, 1, true, command_reduce},
};

static void print_overview(FILE *stream) {
    fputs("Usage:\n  ail COMMAND [OPTION...]\n\nThe AILang toolchain\n\nCommands:\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-8s %s\n", commands[i].name, commands[i].summary);
    fputs("\n`ail COMMAND --help` lists a command's options, and `ail --version` gives the version.\n",
          stream);
}

static int refuse_command(const char *word) {
    Spelling spelling = {.word = word};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) spelling_offer(&spelling, commands[i].name);
    spelling_offer(&spelling, "--help");
    spelling_offer(&spelling, "--version");
    if (strcmp(word, "run") == 0 || g_str_has_suffix(word, ".ail")) spelling.best = "eval";
    if (strcmp(word, "build") == 0) spelling.best = "aot";
    command_fail("unknown command `%s`", word);
    if (spelling.best) fprintf(stderr, "help: did you mean `ail %s`?\n", spelling.best);
    fputs("`ail --help` lists the commands.\n", stderr);
    return EXIT_USAGE;
}

static int run_command(const char *name, char **words) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(name, commands[i].name) != 0) continue;
        Invocation call = {.command = &commands[i], .arena = arena_new(), .words = words};
        int status = commands[i].run(&call);
        arena_free(call.arena);
        return status;
    }
    return refuse_command(name);
}

static int dispatch(char **words) {
    const char *first = words[0];
    if (!first) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(first, "--version") == 0) {
        puts("ail " AIL_VERSION);
        return 0;
    }
    if (!g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, first))
        return run_command(first, words + 1);
    if (words[1]) return run_command(words[1], (char *[]){"--help", NULL});
    print_overview(stdout);
    return 0;
}

int main(int argc, char **argv) {
    output_watch_stdout();
    int status = dispatch(argv + (argc > 0));
    g_autoptr(GError) error = NULL;
    return output_finish_stdout(&error) ? status : command_fail("%s", error->message);
}
