/* Reading a command's options and operands with GLib. */
#include "cli/command.h"

#include "base/paths.h"
#include "base/source.h"

#include <stdio.h>
#include <string.h>

typedef VEC(char *) Words;

static void complain(const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autoptr(GString) line = g_string_new("ail: error: ");
    append_printable(line, message, strlen(message));
    fprintf(stderr, "%s\n", line->str);
}

int command_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_REFUSED;
}

bool usage_error(Invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    const Command *command = call->command;
    fprintf(stderr, "usage: ail %s [OPTION...] %s\n`ail %s --help` lists the options.\n", command->name,
            command->operands, command->name);
    call->status = EXIT_USAGE;
    return false;
}

bool command_choose(Invocation *call, const char *option, const char *value, const char *const *choices,
                    int *chosen) {
    for (*chosen = 0; choices[*chosen]; ++*chosen)
        if (!value || strcmp(value, choices[*chosen]) == 0) return true;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return usage_error(call, "%s takes one of %s; not `%s`", option, list, value);
}

void command_add_options(Invocation *call, const GOptionEntry *entries) {
    for (; entries->long_name; entries++)
        PUSH(call->arena, call->options, arena_copy(call->arena, entries, sizeof *entries));
}

void command_add_import_option(Invocation *call, char ***folders) {
    const GOptionEntry entries[] = {{"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)folders,
                                     "Also look for imports in DIR", "DIR"},
                                    G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
}

/* Respells what GLib cannot read: `-O2`, a bare `--option[=VALUE]`, and a source file such as `-x.ail`. */
static void push_word(const Invocation *call, Words *words, char *word) {
    Arena *arena = call->arena;
    if (word[0] == '-' && is_source_path(word) && g_file_test(word, G_FILE_TEST_EXISTS))
        word = arena_printf(arena, "./%s", word);
    EACH (i, call->options) {
        const GOptionEntry *entry = call->options.items[i];
        if (word[0] != '-' || !word[1] || entry->arg == G_OPTION_ARG_NONE) continue;
        if (word[1] == entry->short_name && word[2])
            word = arena_printf(arena, "--%s=%s", entry->long_name, word + 2);
        else if ((entry->flags & G_OPTION_FLAG_OPTIONAL_ARG) && strcmp(word + 2, entry->long_name) == 0)
            word = arena_printf(arena, "--%s=", entry->long_name);
    }
    PUSH(arena, *words, word);
}

static GOptionContext *new_context(const Invocation *call) {
    GOptionContext *context = g_option_context_new(call->command->operands);
    g_option_context_set_summary(context, call->command->summary);
    g_option_context_set_help_enabled(context, FALSE);
    EACH (i, call->options) {
        GOptionEntry entries[] = {*call->options.items[i], G_OPTION_ENTRY_NULL};
        entries[0].flags &= ~G_OPTION_FLAG_OPTIONAL_ARG; /* GLib would take the next operand for its value */
        g_option_context_add_main_entries(context, entries, NULL);
    }
    return context;
}

static void adopt_values(const Invocation *call) {
    EACH (i, call->options) {
        const GOptionEntry *entry = call->options.items[i];
        if (entry->arg == G_OPTION_ARG_FILENAME || entry->arg == G_OPTION_ARG_STRING)
            arena_adopt(call->arena, *(char **)entry->arg_data, g_free);
        if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
            arena_adopt(call->arena, (void *)*(char ***)entry->arg_data, (GDestroyNotify)g_strfreev);
    }
}

static void print_help(GOptionContext *context) {
    g_autofree char *text = g_option_context_get_help(context, TRUE, NULL);
    g_autoptr(GString) help = g_string_new(g_strchomp(text));
    g_string_replace(help, "…", "...", 0);
    puts(help->str);
}

static bool is_separator(const char *word) {
    return word && strcmp(word, "--") == 0;
}

/* After `--` come the program's arguments, but first the operands if none came before it. */
static bool take_operands(Invocation *call, Words operands, char **rest) {
    const Command *command = call->command;
    if (!command->passes_arguments) {
        while (*rest) PUSH(call->arena, operands, *rest++);
    } else if (operands.count == 0) {
        while (*rest && !is_separator(*rest) && operands.count < command->most)
            PUSH(call->arena, operands, *rest++);
        rest += is_separator(*rest);
    }
    if (operands.count < command->fewest) return usage_error(call, "no file was given");
    if (operands.count > command->most)
        return usage_error(call, "unexpected `%s`%s", operands.items[command->most],
                           command->passes_arguments ? "; the program's arguments go after `--`" : "");
    PUSH(call->arena, operands, NULL);
    call->operands = operands.items;
    call->arguments = rest;
    return true;
}

bool command_parse(Invocation *call) {
    gboolean help = FALSE;
    const GOptionEntry own[] = {{"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Show this help", NULL},
                                G_OPTION_ENTRY_NULL};
    command_add_options(call, own);

    Words words = {0};
    PUSH(call->arena, words, arena_printf(call->arena, "ail %s", call->command->name));
    g_set_prgname(words.items[0]);
    char **rest = call->words;
    while (*rest && !is_separator(*rest)) push_word(call, &words, *rest++);

    g_autoptr(GOptionContext) context = new_context(call);
    g_autoptr(GError) error = NULL;
    int count = (int)words.count;
    if (!g_option_context_parse(context, &count, &words.items, &error))
        return usage_error(call, "%s", error->message);
    adopt_values(call);
    if (help) {
        print_help(context);
        return false;
    }
    Words operands = {0};
    for (int i = 1; i < count; i++) PUSH(call->arena, operands, words.items[i]);
    return take_operands(call, operands, rest + is_separator(*rest));
}
