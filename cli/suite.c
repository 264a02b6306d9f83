#include "cli/suite.h"

#include "aot/aot.h"
#include "base/processors.h"
#include "differential/pool.h"
#include "differential/report.h"
#include "driver/output.h"

typedef struct {
    Arena *arena;
    const Suite *suite;
    const Session *session;
    Report report;
} SuiteRun;

static void add_options(Invocation *call, SuiteFlags *flags, Limits *limits) {
    const GOptionEntry entries[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags->all,
         "Run both levels, the release build and one under AddressSanitizer", NULL},
        {"no-reference", 0, 0, G_OPTION_ARG_NONE, &flags->no_reference,
         "Do not run the unoptimised MIR first", NULL},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &flags->jobs, "Run N at a time (default: all cores)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &limits->seconds,
         "Fail a build or a run that takes longer (default: 30)", "SECONDS"},
        {"max-memory", 0, 0, G_OPTION_ARG_INT, &limits->memory_mib,
         "Fail one that takes more memory (default: 4096)", "MIB"},
        {"max-output", 0, 0, G_OPTION_ARG_INT, &limits->output_mib,
         "Fail one that writes more to a stream or file (default: 256)", "MIB"},
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->shard, "Run part I of N, counted from 1",
         "I/N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &flags->json, "Print each result as a line of JSON", NULL},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->junit, "Also write the results as JUnit XML",
         "FILE"},
        {"keep", 0, 0, G_OPTION_ARG_FILENAME, (void *)&flags->keep,
         "Save each failure's MIR, LLVM IR and outputs under DIR", "DIR"},
        G_OPTION_ENTRY_NULL};
    command_add_options(call, entries);
    compile_flags_add(call, &flags->compiling);
}

static bool read_shard(Suite *suite) {
    g_auto(GStrv) parts = g_strsplit(suite->flags.shard ? suite->flags.shard : "1/1", "/", 0);
    return g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[1], 10, 1, UINT32_MAX, &suite->shards, NULL) &&
           g_ascii_string_to_unsigned(parts[0], 10, 1, suite->shards, &suite->shard, NULL);
}

bool suite_parse(Invocation *call, Suite *suite) {
    SuiteFlags *flags = &suite->flags;
    DiffOptions *options = &suite->options;
    options->limits = DEFAULT_LIMITS;
    flags->jobs = (int)usable_processors();
    add_options(call, flags, &options->limits);
    if (!command_parse(call) || !compile_flags_read(call, &flags->compiling, &options->compile)) return false;
    if (flags->jobs < 1) return usage_error(call, "-j takes a number from 1");
    if (!(options->limits.seconds > 0))
        return usage_error(call, "--timeout takes a number of seconds above 0");
    if (options->limits.memory_mib < 1 || options->limits.output_mib < 1)
        return usage_error(call, "--max-memory and --max-output take a number from 1");
    if (!read_shard(suite))
        return usage_error(call, "--shard takes I/N with 1 <= I <= N; not `%s`", flags->shard);
    if (flags->junit && is_source_path(flags->junit))
        return usage_error(call, "--junit takes the file to write, and %s is named like a source",
                           flags->junit);
    options->skip_reference = flags->no_reference;
    options->both_levels = options->all_builds = flags->all;
    return true;
}

static uint64_t case_number(const Suite *suite, uint64_t job) {
    return job * suite->shards + suite->shard - 1;
}

/* The number keeps apart the cases whose files have one name, in whichever shard they run. */
static const char *keep_folder(const SuiteRun *run, uint64_t number) {
    const Suite *suite = run->suite;
    g_autofree char *file = g_path_get_basename(suite->cases.items[number].file.path);
    g_autofree char *name = path_with_suffix(file, "");
    return arena_printf(run->arena, "%s/%" G_GUINT64_FORMAT "-%s", suite->flags.keep, number + 1, name);
}

static json_t *run_case(uint64_t job, void *context) {
    const SuiteRun *run = context;
    const Suite *suite = run->suite;
    const SuiteCase *item = &suite->cases.items[case_number(suite, job)];
    DiffOptions options = suite->options;
    options.compile.source.path = item->file.path;
    options.compile.test = item->test;
    if (suite->flags.keep) options.keep = keep_folder(run, case_number(suite, job));

    g_autoptr(GError) error = NULL;
    bool ready = !suite->prepare || suite->prepare(run->arena, &options, &error);
    g_autoptr(Verdict) verdict = ready ? diff_program(run->session, &options) : verdict_new();
    if (!ready) verdict_fail(verdict, VERDICT_HARNESS, NULL, "%s", error->message);
    return verdict_to_json(verdict);
}

static bool report_case(uint64_t job, json_t *result, void *context) {
    SuiteRun *run = context;
    const SuiteCase *item = &run->suite->cases.items[case_number(run->suite, job)];
    g_autoptr(Verdict) verdict = verdict_from_json(result);
    if (verdict->kind == VERDICT_NO_MAIN && !item->file.named)
        report_skip(&run->report);
    else
        report_add(&run->report, item->file.path, item->title, verdict);
    return true;
}

static bool prepare_outputs(const SuiteFlags *flags, GError **error) {
    if (flags->keep && !output_make_folder(flags->keep, error)) return false;
    if (!flags->junit) return true;
    g_autofree char *folder = g_path_get_dirname(flags->junit);
    return (g_file_test(folder, G_FILE_TEST_IS_DIR) || output_make_folder(folder, error)) &&
           output_check(flags->junit, error);
}

int suite_run(Invocation *call, Suite *suite) {
    g_autoptr(GError) error = NULL;
    if (!prepare_outputs(&suite->flags, &error)) return command_fail("%s", error->message);
    g_autoptr(Session) session = aot_load(&error) ? session_open(&error) : NULL;
    if (!session) return command_fail("%s", error->message);

    unsigned count = (suite->cases.count + suite->shards - suite->shard) / suite->shards;
    SuiteRun run = {call->arena,
                    suite,
                    session,
                    {.suite = g_get_prgname(),
                     .noun = suite->noun,
                     .json = suite->flags.json,
                     .junit = suite->flags.junit,
                     .total = count}};
    report_begin(&run.report);
    pool_run(&(Pool){session, count, (unsigned)suite->flags.jobs, run_case, report_case, &run});
    bool interrupted = session_interrupted(session);
    if (!report_end(&run.report, interrupted, &error)) return command_fail("%s", error->message);
    if (interrupted || run.report.failed) return EXIT_REFUSED;
    return run.report.passed ? 0 : command_fail("no %s ran", suite->noun);
}
