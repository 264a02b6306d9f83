/* Workers make the programs again from their numbers, so only verdicts and counts travel between processes.
 */
#include "fuzz/campaign.h"

#include "differential/pool.h"
#include "driver/output.h"
#include "frontend/syntax/format.h"
#include "fuzz/coverage.h"
#include "fuzz/generate/generate.h"
#include "fuzz/reduce/predicates.h"
#include "fuzz/self_check.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* LLVM's optimiser takes most of a program's time, so only some get it: for the release build, or for every
 * build, with the real linker too. */
enum { RELEASE_EVERY = 3, THOROUGH_EVERY = 33 };

static const Limits PROGRAM_LIMITS = {.seconds = 20, .memory_mib = 2048, .output_mib = 64};

typedef struct {
    uint64_t number;
    Verdict *verdict;
    DiffOptions options; /* of the saved program */
} Failure;

typedef struct {
    const FuzzOptions *options;
    Arena *arena;
    const GenLibrary *library;
    const Session *session;
    GError **error;
    GTimer *timer;
    double last_progress;
    json_t *executed;
    uint64_t checked, ended_normally;
    VEC(Failure) failures;
} Campaign;

/* Writes the program and what it imports. The path is NULL after an error. */
static CheckOptions write_program(Arena *arena, const GenLibrary *library, uint64_t seed, uint64_t number,
                                  const char *folder, GError **error) {
    Generated program = generate_program(arena, library, seed, number);
    if (program.imports_previous && !write_program(arena, library, seed, number - 1, folder, error).path)
        return (CheckOptions){0};
    const char *path = arena_printf(arena, "%s/%s.ail", folder, program.name);
    const Source *source = source_from_text(arena, path, program.text, strlen(program.text));
    const char *formatted = format_source(arena, source, diagnostics_new(arena));
    const char *text = formatted ? formatted : program.text; /* which the compiler will then refuse */
    if (!output_write_text(path, text, error)) return (CheckOptions){0};
    return (CheckOptions){.path = path, .text = text, .length = strlen(text)};
}

bool fuzz_emit(const FuzzOptions *options, const char *folder, GError **error) {
    Arena *lasting = arena_new();
    const GenLibrary *library = gen_library_load(lasting);
    bool is_ok = output_make_folder(folder, error);
    for (uint64_t i = 0; is_ok && i < options->count; i++) {
        Arena *arena = arena_new();
        is_ok = write_program(arena, library, options->seed, options->first + i, folder, error).path;
        arena_free(arena);
    }
    arena_free(lasting);
    return is_ok;
}

static DiffOptions prepare(const Campaign *c, uint64_t number, const char *folder, GError **error) {
    return (DiffOptions){
        .compile = {.source = write_program(c->arena, c->library, c->options->seed, number, folder, error),
                    .level = LEVEL_O2},
        .limits = PROGRAM_LIMITS,
        .both_levels = true,
        .always_walks = true,
        .sanitizes = c->options->all_builds,
        .skip_native = c->options->skip_native,
        .skip_release = number % RELEASE_EVERY != 0 && !c->options->all_builds && !c->options->all_release,
        .quick_builds = number % THOROUGH_EVERY != 0 && !c->options->all_builds,
    };
}

static json_t *check_program(uint64_t job, void *context) {
    const Campaign *c = context;
    g_autofree char *folder = session_new_folder(c->session);
    g_autoptr(GError) error = NULL;
    DiffOptions options = prepare(c, c->options->first + job, folder, &error);
    g_autoptr(Verdict) verdict = error ? verdict_new() : diff_program(c->session, &options);
    if (error) verdict_fail(verdict, VERDICT_HARNESS, NULL, "%s", error->message);
    self_check_judge(verdict);
    json_t *executed = verdict->kind == VERDICT_OK ? coverage_measure(c->session, &options, folder) : NULL;
    remove_tree(folder);
    return json_pack("{s:o, s:o*}", "verdict", verdict_to_json(verdict), "executed", executed);
}

static void clear_progress(void) {
    if (isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
}

/* One line that changes on a terminal, and a line now and then in a log. */
static void show_progress(Campaign *c) {
    bool is_terminal = isatty(STDERR_FILENO);
    double seconds = g_timer_elapsed(c->timer, NULL);
    if (seconds - c->last_progress < (is_terminal ? 0.2 : 10)) return;
    c->last_progress = seconds;
    clear_progress();
    fprintf(stderr, "%" PRIu64 " programs in %.0f s, %u failed%s", c->checked, seconds, c->failures.count,
            is_terminal ? "" : "\n");
}

static char *describe(const Campaign *c, const Failure *failure) {
    const Verdict *verdict = failure->verdict;
    g_autofree char *path = g_shell_quote(failure->options.compile.source.path);
    return arena_printf(c->arena,
                        "FAIL %s: %s%s%s\n%sreproduce: ail fuzz --seed %" PRIu64 " --first %" PRIu64
                        " --count 1%s\n",
                        path, verdict->run ? verdict->run : "", verdict->run ? ": " : "", verdict->summary,
                        verdict->detail->str, c->options->seed, failure->number,
                        c->options->all_builds    ? " --all"
                        : c->options->all_release ? " --release"
                                                  : "");
}

static bool save_beside(const Campaign *c, const Failure *failure, const char *suffix, const char *text) {
    g_autofree char *path = path_with_suffix(failure->options.compile.source.path, suffix);
    return output_write_text(path, text, c->error);
}

/* Saved at once, so that Ctrl-C loses nothing. */
static bool record_failure(Campaign *c, uint64_t number, Verdict *verdict) {
    Failure failure = {number, arena_adopt(c->arena, verdict, (GDestroyNotify)verdict_free), {.keep = NULL}};
    if (!output_make_folder(c->options->out, c->error)) return false;
    failure.options = prepare(c, number, c->options->out, c->error);
    if (!failure.options.compile.source.path) return false;
    PUSH(c->arena, c->failures, failure);
    const char *report = describe(c, &failure);
    clear_progress();
    fputs(report, stdout);
    fflush(stdout);
    return save_beside(c, &failure, ".txt", report);
}

static bool collect_verdict(uint64_t job, json_t *result, void *context) {
    Campaign *c = context;
    Verdict *verdict = verdict_from_json(json_object_get(result, "verdict"));
    c->checked++;
    if (verdict->kind == VERDICT_OK) {
        c->ended_normally += verdict->status == 0;
        coverage_add(c->executed, json_object_get(result, "executed"));
        verdict_free(verdict);
    } else if (!record_failure(c, c->options->first + job, verdict)) {
        return false;
    }
    show_progress(c);
    return c->failures.count < c->options->max_failures &&
           g_timer_elapsed(c->timer, NULL) < c->options->seconds;
}

static json_t *reduce_saved(uint64_t job, void *context) {
    const Campaign *c = context;
    const Failure *failure = &c->failures.items[job];
    if (failure->verdict->kind == VERDICT_REFUSED) return json_null(); /* the reducer needs its types */
    g_autofree char *text = failure->verdict->kind == VERDICT_TEST
                                ? self_check_reduce(c->session, &failure->options)
                                : reduce_failure(c->session, &failure->options, failure->verdict);
    return json_string(text);
}

static const char *reproducing_command(const Failure *failure) {
    if (failure->verdict->kind == VERDICT_TEST) return "ail eval -O0";
    const char *run = failure->verdict->run;
    if (run && (g_str_has_prefix(run, "asan") || g_str_has_suffix(run, "bare"))) return "ail diff --all";
    return run && g_str_has_suffix(run, "-O0") ? "ail diff -O0" : "ail diff";
}

static bool save_reduced(uint64_t job, json_t *result, void *context) {
    const Campaign *c = context;
    const Failure *failure = &c->failures.items[job];
    if (!json_is_string(result)) return true;
    g_autofree char *path = path_with_suffix(failure->options.compile.source.path, ".reduced.ail");
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *quoted = g_shell_quote(path);
    const char *text =
        arena_printf(c->arena, "; %s %s\n%s", reproducing_command(failure), file, json_string_value(result));
    unsigned lines = 0;
    for (const char *at = text; *at; at++) lines += *at == '\n';
    const char *line =
        arena_printf(c->arena, "reduced to %u lines: %s %s\n", lines, reproducing_command(failure), quoted);
    fputs(line, stdout);
    return save_beside(c, failure, ".reduced.ail", text) &&
           save_beside(c, failure, ".txt", arena_printf(c->arena, "%s%s", describe(c, failure), line));
}

static bool run_campaign(Campaign *c) {
    const FuzzOptions *options = c->options;
    printf("seed %" PRIu64 "\n", options->seed);
    pool_run(&(Pool){c->session, options->count, check_program, collect_verdict, .context = c});
    double seconds = g_timer_elapsed(c->timer, NULL);
    clear_progress();
    if (!*c->error)
        pool_run(&(Pool){c->session, c->failures.count, reduce_saved, save_reduced, .context = c});
    if (*c->error) return false;

    coverage_print(c->executed, c->library);
    printf("%" PRIu64 " programs in %.1f s (%.1f a second): %" PRIu64 " ok, %u failed; %" PRIu64
           " ended with status 0\n",
           c->checked, seconds, (double)c->checked / seconds, c->checked - c->failures.count,
           c->failures.count, c->ended_normally);
    fflush(stdout);
    return c->checked > 0 && c->failures.count == 0 && !session_interrupted(c->session);
}

bool fuzz_run(const FuzzOptions *options, GError **error) {
    if (!output_check_folder(options->out, error)) return false;
    g_autoptr(Session) session = session_open(options->workers, error);
    if (!session) return false;
    g_autoptr(GTimer) timer = g_timer_new();
    Campaign c = {
        .options = options, .arena = arena_new(), .session = session, .error = error, .timer = timer};
    c.library = gen_library_load(c.arena);
    c.executed = json_object();
    bool is_ok = run_campaign(&c);
    json_decref(c.executed);
    arena_free(c.arena);
    return is_ok;
}
