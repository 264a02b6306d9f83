#include "cli/suite.h"

#include "aot/aot.h"
#include "base/processors.h"
#include "differential/keep.h"
#include "differential/pool.h"
#include "differential/report.h"
#include "driver/output.h"

static const double NO_TIMEOUT_GIVEN = -G_MAXDOUBLE;

/* The cases of this shard that are one program: a file, or the tests of a file. */
typedef VEC(const SuiteCase *) CaseBatch;

typedef struct {
    Arena *arena;
    const Suite *suite;
    const Session *session;
    VEC(CaseBatch) batches;
    StepText *steps; /* by batch, shared with the workers */
    Report report;
} SuiteRun;

typedef struct {
    const SuiteRun *run;
    CaseBatch batch;
    DiffOptions options;
    Trial *prepared;
    json_t *verdicts;
} TestRun;

static void add_options(Invocation *call, SuiteFlags *flags, Limits *limits) {
    const GOptionEntry entries[] = {
        {"all", 0, 0, G_OPTION_ARG_NONE, &flags->all,
         "Run every engine at both levels, and a build under AddressSanitizer", NULL},
        {"no-reference", 0, 0, G_OPTION_ARG_NONE, &flags->no_reference,
         "Do not run the unoptimised MIR first", NULL},
        {"allow-external", 0, 0, G_OPTION_ARG_NONE, &flags->allow_external,
         "Let one run start programs, call C with IO and change real files", NULL},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &flags->jobs, "Keep N cores busy (default: all)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &flags->timeout,
         "Fail a build or a run that takes longer (default: from 30, by the program)", "SECONDS"},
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
    flags->timeout = NO_TIMEOUT_GIVEN;
    add_options(call, flags, &options->limits);
    if (!command_parse(call) || !compile_flags_read(call, &flags->compiling, &options->compile)) return false;
    if (flags->jobs < 1) return usage_error(call, "-j takes a number from 1");
    options->adapts_timeouts = flags->timeout == NO_TIMEOUT_GIVEN;
    if (!options->adapts_timeouts) options->limits.seconds = flags->timeout;
    if (!(options->limits.seconds > 0))
        return usage_error(call, "--timeout takes a number of seconds above 0");
    if (options->limits.memory_mib < 1 || options->limits.output_mib < 1)
        return usage_error(call, "--max-memory and --max-output take a number from 1");
    if (!read_shard(suite))
        return usage_error(call, "--shard takes I/N with 1 <= I <= N; not `%s`", flags->shard);
    if (flags->junit && is_source_path(flags->junit))
        return usage_error(call, "--junit takes the file to write, and %s is named like a source",
                           flags->junit);
    options->allows_external = flags->allow_external;
    options->skip_reference = flags->no_reference;
    options->both_levels = options->always_walks = options->sanitizes = flags->all;
    return true;
}

/* Gives the number of cases in the shard. */
static unsigned make_batches(SuiteRun *run) {
    const Suite *suite = run->suite;
    const SuiteCase *previous = NULL;
    unsigned count = 0;
    for (uint64_t number = suite->shard - 1; number < suite->cases.count; number += suite->shards, count++) {
        const SuiteCase *item = &suite->cases.items[number];
        bool joins = previous && item->title && item->file.path == previous->file.path;
        if (!joins) PUSH(run->arena, run->batches, (CaseBatch){0});
        PUSH(run->arena, run->batches.items[run->batches.count - 1], item);
        previous = item;
    }
    return count;
}

/* The number keeps apart the cases whose files have one name, in whichever shard they run. */
static const char *keep_folder(const SuiteRun *run, const SuiteCase *item) {
    const Suite *suite = run->suite;
    if (!suite->flags.keep) return NULL;
    g_autofree char *file = g_path_get_basename(item->file.path);
    g_autofree char *name = path_with_suffix(file, "");
    return arena_printf(run->arena, "%s/%td-%s", suite->flags.keep, item - suite->cases.items + 1,
                        keep_name(run->arena, name));
}

static json_t *check_program(const SuiteRun *run, const SuiteCase *item, DiffOptions options) {
    options.keep = keep_folder(run, item);
    g_autoptr(GError) error = NULL;
    bool ready = !run->suite->prepare || run->suite->prepare(run->arena, &options, &error);
    g_autoptr(Verdict) verdict = ready ? diff_program(run->session, &options) : verdict_new();
    if (!ready) verdict_fail(verdict, VERDICT_HARNESS, NULL, "%s", error->message);
    return json_pack("[o]", verdict_to_json(verdict));
}

static json_t *check_test(uint64_t index, void *context) {
    const TestRun *tests = context;
    DiffOptions options = tests->options;
    options.keep = keep_folder(tests->run, tests->batch.items[index]);
    char *choice[] = {arena_printf(tests->run->arena, "%" G_GUINT64_FORMAT, index), NULL};
    if (tests->batch.count > 1) options.arguments = choice;
    g_autoptr(Verdict) verdict = diff_prepared(tests->prepared, &options);
    return verdict_to_json(verdict);
}

static bool collect_test(uint64_t index, json_t *verdict, void *context) {
    (void)index;
    return json_array_append(((TestRun *)context)->verdicts, verdict ? verdict : json_null()) == 0;
}

/* The tests are built as one program, which starts anew for each of them. */
static json_t *check_tests(const SuiteRun *run, CaseBatch batch, DiffOptions options) {
    uint32_t *numbers = NEW_ARRAY(run->arena, uint32_t, batch.count);
    EACH (i, batch) numbers[i] = batch.items[i]->test;
    options.compile.tests = numbers;
    options.compile.test_count = batch.count;
    TestRun tests = {run, batch, options, diff_prepare(run->session, &options), json_array()};
    pool_run(&(Pool){run->session, batch.count, check_test, collect_test, .context = &tests});
    trial_free(tests.prepared);
    return tests.verdicts;
}

/* Gives an array of verdicts. */
static json_t *check_batch(uint64_t job, void *context) {
    const SuiteRun *run = context;
    CaseBatch batch = run->batches.items[job];
    DiffOptions options = run->suite->options;
    options.compile.source.path = batch.items[0]->file.path;
    options.step = &run->steps[job];
    return batch.items[0]->title ? check_tests(run, batch, options)
                                 : check_program(run, batch.items[0], options);
}

static bool report_batch(uint64_t job, json_t *verdicts, void *context) {
    SuiteRun *run = context;
    EACH (i, run->batches.items[job]) {
        const SuiteCase *item = run->batches.items[job].items[i];
        g_autoptr(Verdict) verdict = verdict_from_json(json_array_get(verdicts, i));
        if (verdict->kind == VERDICT_NO_MAIN && !item->file.named)
            report_skip(&run->report);
        else
            report_add(&run->report, item->file.path, item->title, verdict);
    }
    return true;
}

static void show_step(uint64_t job, void *context) {
    SuiteRun *run = context;
    StepText step = run->steps[job]; /* its worker may be writing it */
    step.text[sizeof step.text - 1] = '\0';
    report_step(&run->report, run->batches.items[job].items[0]->file.path, step.text);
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
    bool oracle_only = suite->options.skip_native;
    g_autoptr(Session) session =
        oracle_only || aot_load(&error) ? session_open((unsigned)suite->flags.jobs, &error) : NULL;
    if (!session) return command_fail("%s", error->message);

    SuiteRun run = {.arena = call->arena, .suite = suite, .session = session};
    run.report = (Report){.suite = g_get_prgname(),
                          .noun = suite->noun,
                          .json = suite->flags.json,
                          .junit = suite->flags.junit,
                          .total = make_batches(&run),
                          .oracle_only = oracle_only};
    run.steps = shared_memory_new(call->arena, (run.batches.count + 1) * sizeof(StepText));
    report_begin(&run.report);
    pool_run(&(Pool){session, run.batches.count, check_batch, report_batch, &run, show_step});
    bool interrupted = session_interrupted(session);
    if (!report_end(&run.report, interrupted, &error)) return command_fail("%s", error->message);
    if (interrupted || run.report.failed) return EXIT_REFUSED;
    return run.report.passed ? 0 : command_fail("no %s ran", suite->noun);
}
