/* `ail fuzz`: generate programs, and put each through the checks of `ail diff`. */
#include "aot/aot.h"
#include "base/processors.h"
#include "cli/command.h"
#include "fuzz/campaign.h"

#include <math.h>

enum { DEFAULT_COUNT = 1000, DEFAULT_MAX_FAILURES = 5 };

typedef struct {
    char *seed, *first, *count, *out, *emit;
    double seconds;
    int jobs, max_failures;
    gboolean all, release, no_native;
} FuzzFlags;

static void add_options(Invocation *call, FuzzFlags *flags) {
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->seed,
         "Use the series S (default: a random one)", "S"},
        {"count", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->count, "Make N programs (default: 1000)", "N"},
        {"time", 0, 0, G_OPTION_ARG_DOUBLE, &flags->seconds, "Make programs for that long instead",
         "SECONDS"},
        {"first", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->first,
         "Start at program I of the series (default: 0)", "I"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &flags->jobs, "Run N at a time (default: all cores)", "N"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->out,
         "Save failures in DIR (default: fuzz-failures)", "DIR"},
        {"max-failures", 0, 0, G_OPTION_ARG_INT, &flags->max_failures, "Stop at the Nth failure (default: 5)",
         "N"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags->all, "Also run the builds of `diff --all`", NULL},
        {"release", 0, 0, G_OPTION_ARG_NONE, &flags->release,
         "Give every program LLVM's optimiser and the release build", NULL},
        {"no-native", 0, 0, G_OPTION_ARG_NONE, &flags->no_native,
         "Run the verifier and the oracle alone, which is faster", NULL},
        {"emit", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->emit, "Only write the programs, into DIR",
         "DIR"},
        G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
}

/* Without a text, the number stays as it is. */
static bool read_number(Invocation *call, const char *option, const char *text, uint64_t least, uint64_t most,
                        uint64_t *number) {
    return !text || g_ascii_string_to_unsigned(text, 10, least, most, number, NULL) ||
           usage_error(call,
                       "%s takes a number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT "; not `%s`",
                       option, least, most, text);
}

static bool read_flags(Invocation *call, const FuzzFlags *flags, FuzzOptions *options) {
    bool is_timed = !isnan(flags->seconds);
    if (is_timed && flags->count) return usage_error(call, "give --count or --time, not both");
    if (is_timed && flags->emit) return usage_error(call, "--emit takes --count, not --time");
    if (is_timed && flags->seconds <= 0) return usage_error(call, "--time takes a number of seconds above 0");
    if (flags->all && flags->no_native) return usage_error(call, "give --all or --no-native, not both");
    if (flags->release && flags->no_native)
        return usage_error(call, "give --release or --no-native, not both");
    if (flags->jobs < 1 || flags->max_failures < 1)
        return usage_error(call, "-j and --max-failures take a number from 1");
    *options = (FuzzOptions){
        .seed = g_random_int(),
        .count = is_timed ? INT64_MAX : DEFAULT_COUNT,
        .seconds = is_timed ? flags->seconds : INFINITY,
        .workers = (unsigned)flags->jobs,
        .max_failures = (unsigned)flags->max_failures,
        .all_release = flags->release,
        .all_builds = flags->all,
        .skip_native = flags->no_native,
        .out = flags->out ? flags->out : "fuzz-failures",
    };
    return read_number(call, "--seed", flags->seed, 0, UINT64_MAX, &options->seed) &&
           read_number(call, "--first", flags->first, 0, INT64_MAX, &options->first) &&
           read_number(call, "--count", flags->count, 1, INT64_MAX, &options->count);
}

int command_fuzz(Invocation *call) {
    FuzzFlags flags = {
        .seconds = NAN, .jobs = (int)usable_processors(), .max_failures = DEFAULT_MAX_FAILURES};
    FuzzOptions options = {0};
    add_options(call, &flags);
    if (!command_parse(call) || !read_flags(call, &flags, &options)) return call->status;

    g_autoptr(GError) error = NULL;
    bool is_ok =
        flags.emit ? fuzz_emit(&options, flags.emit, &error) : aot_load(&error) && fuzz_run(&options, &error);
    if (error) return command_fail("%s", error->message);
    return is_ok ? 0 : EXIT_REFUSED;
}
