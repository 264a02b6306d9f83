/* What the commands of `ail` share: their table's row, the command line, and how they complain. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/arena.h"

#include <stdbool.h>

enum { EXIT_REFUSED = 1, EXIT_USAGE = 2, EXIT_RC_FAULT = 103 };

enum { ANY_NUMBER = INT32_MAX };

typedef struct Invocation Invocation;

typedef struct {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    uint32_t fewest, most; /* operands */
    bool passes_arguments; /* whether the words after `--` are for the program */
    int (*run)(Invocation *call);
} Command;

struct Invocation {
    const Command *command;
    Arena *arena; /* freed when the command returns */
    char **words; /* those after the command's name */
    VEC(const GOptionEntry *) options;
    /* Filled in by command_parse, and ending with NULL. */
    char **operands, **arguments;
    int status; /* what to exit with when command_parse, or a check of an option, gives false */
};

/* Adds options; the entries are copied. Give text the type G_OPTION_ARG_FILENAME, which takes any bytes.
 * What parsing stores in them is freed with the arena. */
void command_add_options(Invocation *call, const GOptionEntry *entries);
/* Adds `-I DIR`. */
void command_add_import_option(Invocation *call, char ***folders);
/* False after `--help` or wrong usage. */
bool command_parse(Invocation *call);

/* Prints the complaint and a pointer to `--help`, sets the status, and gives false. */
__attribute__((format(printf, 2, 3))) bool usage_error(Invocation *call, const char *format, ...);
/* The place of an option's value among the choices, which end with NULL; 0 if the value is NULL. */
bool command_choose(Invocation *call, const char *option, const char *value, const char *const *choices,
                    int *chosen);
/* Prints `ail: error: ...` and gives EXIT_REFUSED. */
__attribute__((format(printf, 1, 2))) int command_fail(const char *format, ...);

int command_aot(Invocation *call);
int command_check(Invocation *call);
int command_diff(Invocation *call);
int command_doc(Invocation *call);
int command_eval(Invocation *call);
int command_fmt(Invocation *call);
int command_fuzz(Invocation *call);
int command_lsp(Invocation *call);
int command_mir(Invocation *call);
int command_reduce(Invocation *call);
int command_test(Invocation *call);

#endif
