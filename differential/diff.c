/* The order of the runs, and which is held against which:
 *
 *     NAME.stdout <- oracle -O0 <- oracle -O2 <- oracle-fast -O2, native -O2, release -O2, asan -O2
 *                        ^-------- oracle-fast -O0, native -O0, release -O0, asan -O0
 *
 * Counts are compared within a level only, since the passes exist to change them. */
#include "differential/diff.h"

#include "differential/compare.h"
#include "differential/judge.h"
#include "differential/keep.h"

/* The first run sets what the others must do, so it answers to the user's expectations. */
static bool check_first_run(const Trial *trial, const Run *run, Verdict *verdict) {
    const DiffOptions *options = trial->options;
    if (!judge_run(run, &options->limits, verdict)) return false;
    if (options->compile.test && run->result.code != 0) {
        verdict_quote(verdict, run->output[STREAM_OUT]);
        verdict_quote(verdict, run->output[STREAM_ERR]);
        return verdict_fail(verdict, VERDICT_TEST, NULL, "the test ended with status %d", run->result.code);
    }
    return !options->expected || compare_with_expected_stdout(options->expected, run, verdict);
}

static bool check_run(const Trial *trial, const Run *expected, const Run *run, Verdict *verdict) {
    return judge_run(run, &trial->options->limits, verdict) && compare_behaviour(expected, run, verdict);
}

static bool behaves_at(Trial *trial, const Run *reference, uint32_t level) {
    g_autoptr(Verdict) ignored = verdict_new();
    return check_run(trial, reference, run_program(trial, (RunPlan){.level = level}), ignored);
}

static void blame(Verdict *verdict, const char *pass) {
    verdict->pass = g_strdup(pass);
    verdict_note(verdict, "the first pass that changes the program's behaviour is `%s`", pass);
}

/* Adds the passes one at a time. Halving could miss the first, when a later pass hides its fault. */
static void find_faulty_pass(Trial *trial, const Run *reference, const Run *failed, Verdict *verdict) {
    if (failed->progress.phase == PHASE_COMPILING) {
        blame(verdict, failed->progress.stage);
        return;
    }
    uint32_t level = 1;
    while (level_last_pass(level + 1) && behaves_at(trial, reference, level)) level++;
    blame(verdict, level_last_pass(level));
}

static void find_first_diverging_event(Trial *trial, uint32_t level, Verdict *verdict) {
    const Run *oracle = run_program(trial, (RunPlan){ENGINE_ORACLE, level, .traced = true});
    const Run *native = run_program(trial, (RunPlan){ENGINE_NATIVE, level, .traced = true});
    if (native->progress.phase == PHASE_RUNNING) compare_traces(oracle, native, verdict);
}

static bool wants_diagnosis(const Trial *trial, const Verdict *verdict) {
    return !trial->options->skip_diagnosis && verdict->kind != VERDICT_HARNESS;
}

static bool check_engine(Trial *trial, const Run *oracle, Engine engine, Verdict *verdict) {
    const Run *run = run_program(trial, (RunPlan){.engine = engine, .level = oracle->plan.level});
    bool agrees =
        (!run->counted || compare_counts(oracle, run, verdict)) && check_run(trial, oracle, run, verdict);
    if (agrees) return true;
    if (engine == ENGINE_SANITIZED && verdict->kind == VERDICT_STDERR)
        verdict_quote(verdict, run->output[STREAM_ERR]);
    bool traceable =
        engine != ENGINE_FAST && run->progress.phase == PHASE_RUNNING && verdict->kind != VERDICT_TIMEOUT;
    if (traceable && wants_diagnosis(trial, verdict))
        find_first_diverging_event(trial, oracle->plan.level, verdict);
    return false;
}

static bool check_engines(Trial *trial, const Run *oracle, Verdict *verdict) {
    const DiffOptions *options = trial->options;
    Engine last = options->release_build ? ENGINE_RELEASE : ENGINE_NATIVE;
    if (options->all_builds) last = ENGINE_SANITIZED;
    if (options->skip_native) last = ENGINE_FAST;
    for (Engine engine = ENGINE_FAST; engine <= last; engine++)
        if (!check_engine(trial, oracle, engine, verdict)) return false;
    return true;
}

static const Run *run_oracle(Trial *trial, uint32_t level, Verdict *verdict) {
    const Run *run = run_program(trial, (RunPlan){ENGINE_ORACLE, level, .traced = false});
    verdict->counts = run->counts;
    verdict->status = run->result.code;
    return run;
}

static void check_program(Trial *trial, Verdict *verdict) {
    const DiffOptions *options = trial->options;
    uint32_t level = options->compile.level;
    bool unoptimised_first = options->both_levels || !options->skip_reference;
    const Run *first = run_oracle(trial, unoptimised_first ? LEVEL_O0 : level, verdict);
    if (!check_first_run(trial, first, verdict)) return;
    if (first->plan.level == level) {
        check_engines(trial, first, verdict);
        return;
    }
    const Run *optimised = run_oracle(trial, level, verdict);
    if (!check_run(trial, first, optimised, verdict)) {
        if (wants_diagnosis(trial, verdict)) find_faulty_pass(trial, first, optimised, verdict);
        return;
    }
    if (!options->both_levels || check_engines(trial, first, verdict))
        check_engines(trial, optimised, verdict);
}

Verdict *diff_program(const Session *session, const DiffOptions *options) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autofree char *folder = session_new_folder(session);
    Trial trial = {.session = session, .options = options, .arena = arena_new(), .folder = folder};
    Verdict *verdict = verdict_new();
    check_program(&trial, verdict);
    bool ran = verdict->kind != VERDICT_NO_MAIN && verdict->kind != VERDICT_REFUSED;
    if (options->keep && verdict->kind != VERDICT_OK && ran && !session_interrupted(session))
        keep_trial(&trial, options->keep, verdict);
    arena_free(trial.arena);
    remove_tree(folder);
    verdict->seconds = g_timer_elapsed(timer, NULL);
    return verdict;
}
