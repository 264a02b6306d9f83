/* Which runs there are, and which is held against which:
 *
 *     NAME.stdout <- oracle -O0 <- oracle-fast -O2 <- native -O2, release -O2, asan -O2
 *                        ^-------- oracle-fast -O0, native -O0, release -O0, asan -O0
 *
 * Counts are compared within a level only, since the passes exist to change them.
 *
 * When a run at -O2 fails, a pass or an engine may be at fault. The oracle then walks the optimised MIR, and
 * takes the place of `oracle-fast` above: if it fails too, it is a pass. Runs are checked in one order,
 * whichever ends first, so the verdict does not depend on the number of cores. */
#include "differential/diff.h"

#include "differential/compare.h"
#include "differential/costs.h"
#include "differential/diagnose.h"
#include "differential/judge.h"
#include "differential/keep.h"
#include "differential/requests.h"
#include "differential/timeouts.h"

typedef VEC(RunPlan) RunPlans;

/* ---- The runs ---- */

static RunPlan first_plan(const DiffOptions *options) {
    bool unoptimised = options->both_levels || !options->skip_reference;
    return (RunPlan){.engine = ENGINE_ORACLE, .level = unoptimised ? LEVEL_O0 : options->compile.level};
}

/* The fastest run keeps the others waiting least, and sees the clock as the program's users will. Where its
 * time is not needed for the limits, the first run is better: the others need not start if that one fails. */
static RunPlan recorder_plan(const DiffOptions *options) {
    return options->adapts_timeouts || options->allows_external ? pacemaker_plan(options)
                                                                : first_plan(options);
}

static bool has_two_levels(const DiffOptions *options) {
    return options->both_levels && options->compile.level != LEVEL_O0;
}

/* Without the verifier, only the debug heap is sure to see a fault in the counts that a pass wrote. */
static bool walks_at(const DiffOptions *options, uint32_t level) {
    return level == first_plan(options).level || options->always_walks ||
           options->compile.verification == VERIFY_NEVER;
}

/* The runs at one level besides the oracle's, in the order in which they are checked. */
static RunPlans engine_plans(const Trial *trial, uint32_t level) {
    const DiffOptions *options = trial->options;
    bool native = !options->skip_native;
    bool release = !options->skip_release && (level == options->compile.level || !options->quick_builds);
    const bool wanted[] = {[ENGINE_FAST] = true,
                           [ENGINE_NATIVE] = native,
                           [ENGINE_RELEASE] = native && release,
                           [ENGINE_SANITIZED] = native && options->sanitizes};
    RunPlans plans = {0};
    for (Engine engine = 0; engine < G_N_ELEMENTS(wanted); engine++)
        if (wanted[engine]) PUSH(trial->arena, plans, ((RunPlan){.engine = engine, .level = level}));
    return plans;
}

static void add_level(const Trial *trial, uint32_t level, RunPlans *plans) {
    if (walks_at(trial->options, level)) PUSH(trial->arena, *plans, ((RunPlan){.level = level}));
    RunPlans engines = engine_plans(trial, level);
    EACH (i, engines) PUSH(trial->arena, *plans, engines.items[i]);
}

/* All that an `ok` needs, in the order in which they should start. One may stand twice. */
static RunPlans all_plans(const Trial *trial) {
    const DiffOptions *options = trial->options;
    RunPlans plans = {0};
    PUSH(trial->arena, plans, trial->recorder);
    PUSH(trial->arena, plans, first_plan(options));
    if (has_two_levels(options)) add_level(trial, LEVEL_O0, &plans);
    add_level(trial, options->compile.level, &plans);
    return plans;
}

/* ---- The checks ---- */

/* If a failure is worth explaining, this ends the other runs, which can change nothing any more. */
static bool begin_diagnosis(Trial *trial, const Verdict *verdict) {
    if (trial->options->skip_diagnosis || verdict->kind == VERDICT_HARNESS) return false;
    trial_drop_unfinished(trial);
    return true;
}

/* A run whose pacemaker failed got too little time to be judged. The pacemaker's failure stands for its own.
 */
static bool judge_paced(const Trial *trial, const Run *run, Verdict *verdict) {
    if (run->child.result.end != CHILD_TIMED_OUT) return judge_run(run, verdict);
    const Run *pacemaker =
        trial->options->adapts_timeouts ? trial_find(trial, pacemaker_plan(trial->options)) : NULL;
    if (!pacemaker || pacemaker->state != RUN_OVER || judge_run(pacemaker, verdict)) judge_run(run, verdict);
    name_copying_line(run, verdict);
    return false;
}

/* A recorder that failed has left only part of a recording, so its failure comes first. */
static bool check_requests(Trial *trial, const Run *run, Verdict *verdict) {
    const Run *recorder = trial_await(trial, trial->recorder);
    if (was_refused(recorder)) return compare_requests(recorder, recorder, verdict);
    if (was_refused(run) && !recorder->reported && !judge_run(recorder, verdict)) return false;
    return compare_requests(recorder, run, verdict);
}

/* The first run sets what the others must do, so it answers to the user's expectations. */
static bool check_first_run(Trial *trial, const Run *run, Verdict *verdict) {
    const DiffOptions *options = trial->options;
    if (was_refused(run)) return check_requests(trial, run, verdict);
    if (!judge_paced(trial, run, verdict)) return false;
    int status = run->child.result.code;
    if (options->compile.test_count > 0 && status != 0) {
        verdict_quote(verdict, run->output[STREAM_OUT]);
        verdict_quote(verdict, run->output[STREAM_ERR]);
        return verdict_fail(verdict, VERDICT_TEST, NULL, "the test ended with status %d", status);
    }
    return (!options->expected || compare_with_expected_stdout(options->expected, run, verdict)) &&
           check_requests(trial, run, verdict);
}

static bool check_run(Trial *trial, const Run *expected, const Run *run, Verdict *verdict) {
    bool has_counts =
        run->plan.level == expected->plan.level && run->reported && run->plan.engine != ENGINE_RELEASE;
    return check_requests(trial, run, verdict) && (!has_counts || compare_counts(expected, run, verdict)) &&
           judge_paced(trial, run, verdict) && compare_behaviour(expected, run, verdict);
}

/* Gives the first run at the oracle's level that fails, or NULL. */
static const Run *check_engines(Trial *trial, const Run *oracle, Verdict *verdict) {
    RunPlans plans = engine_plans(trial, oracle->plan.level);
    EACH (i, plans) {
        const Run *run = trial_await(trial, plans.items[i]);
        if (run != oracle && !check_run(trial, oracle, run, verdict)) return run;
    }
    return NULL;
}

static bool check_and_explain_engines(Trial *trial, const Run *oracle, Verdict *verdict) {
    const Run *failed = check_engines(trial, oracle, verdict);
    if (!failed) return true;
    Engine engine = failed->plan.engine;
    if (engine == ENGINE_SANITIZED && verdict->kind == VERDICT_STDERR)
        verdict_quote(verdict, failed->output[STREAM_ERR]);
    bool traceable = engine_is_native(engine) && failed->progress->phase == PHASE_RUNNING &&
                     verdict->kind != VERDICT_TIMEOUT && !was_refused(failed);
    if (traceable && begin_diagnosis(trial, verdict))
        find_first_diverging_event(trial, oracle->plan.level, verdict);
    return false;
}

static bool check_costs(Trial *trial, const Run *reference, const Run *run, Verdict *verdict) {
    if (costs_are_kept(reference, run)) return true;
    costs_fail(trial, reference, run, verdict);
    if (begin_diagnosis(trial, verdict)) costs_diagnose(trial, reference, verdict);
    return false;
}

static bool agree_without_walking(Trial *trial, const Run *reference, const Run *fast) {
    g_autoptr(Verdict) unexplained = verdict_new();
    return check_run(trial, reference, fast, unexplained) && !check_engines(trial, fast, unexplained);
}

static void record_counts(Verdict *verdict, const Run *run) {
    verdict->counts = run->counts;
    verdict->status = run->child.result.code;
}

static void check_optimised(Trial *trial, const Run *reference, Verdict *verdict) {
    uint32_t level = trial->options->compile.level;
    const Run *fast = trial_await(trial, (RunPlan){.engine = ENGINE_FAST, .level = level});
    record_counts(verdict, fast);
    g_autoptr(Verdict) ignored = verdict_new();
    /* A run that went wrong may well take more memory too, which is then not the fault to report. */
    if (check_run(trial, reference, fast, ignored) && !check_costs(trial, reference, fast, verdict)) return;
    if (!walks_at(trial->options, level) && agree_without_walking(trial, reference, fast)) return;

    /* If the other engines took too long or too much, this one is stopped where it passes the budget. */
    bool unfinished = !fast->reported && fast->progress->phase == PHASE_RUNNING;
    if (unfinished &&
        !check_costs(trial, reference, trial_await(trial, (RunPlan){ENGINE_ORACLE, level, RUN_TO_LIST_COSTS}),
                     verdict))
        return;
    const Run *oracle = trial_await(trial, (RunPlan){.engine = ENGINE_ORACLE, .level = level});
    record_counts(verdict, oracle);
    if (check_run(trial, reference, oracle, verdict))
        check_and_explain_engines(trial, oracle, verdict);
    else if (begin_diagnosis(trial, verdict))
        find_faulty_pass(trial, reference, oracle, verdict);
}

/* The reference depends on the pass that keeps updates in place, so it is held against a run without that.
 * Such a run may take any time and memory, which is no fault. */
static bool check_against_bare(Trial *trial, const Run *reference, Verdict *verdict) {
    const Run *bare = trial_await(trial, (RunPlan){.engine = ENGINE_FAST, .level = LEVEL_BARE});
    ChildEnd end = bare->child.result.end;
    if (end == CHILD_TIMED_OUT || end == CHILD_TOO_LARGE || check_run(trial, reference, bare, verdict))
        return true;
    verdict->pass = g_strdup(level_last_pass(LEVEL_O0));
    verdict_note(verdict, "the bare MIR lacks only the pass `%s`", verdict->pass);
    return false;
}

static void check_program(Trial *trial, Verdict *verdict) {
    const DiffOptions *options = trial->options;
    RunPlans plans = all_plans(trial);
    EACH (i, plans) trial_queue(trial, plans.items[i]);
    const Run *first = trial_await(trial, first_plan(options));
    record_counts(verdict, first);
    if (!check_first_run(trial, first, verdict)) return;
    bool is_only_level = first->plan.level == options->compile.level;
    if ((is_only_level || options->both_levels) && !check_and_explain_engines(trial, first, verdict)) return;
    if (options->both_levels && !check_against_bare(trial, first, verdict)) return;
    if (!is_only_level) check_optimised(trial, first, verdict);
}

/* ---- A verdict from start to end ---- */

static void conclude(const Trial *trial, const DiffOptions *options, Verdict *verdict) {
    if (verdict->kind == VERDICT_OK || verdict->kind == VERDICT_NO_MAIN || verdict->kind == VERDICT_REFUSED)
        return;
    judge_scratch_folder(trial->session, verdict);
    if (options->keep && !session_interrupted(trial->session)) keep_trial(trial, options->keep, verdict);
}

static Verdict *run_trial(const Session *session, const DiffOptions *options, const Trial *prepared);

/* A recorder that goes wrong stops the first run, or makes it look like the one at fault. */
static bool needs_other_recorder(const Trial *trial) {
    const DiffOptions *options = trial->options;
    const Run *recorder = trial_find(trial, trial->recorder), *first = trial_find(trial, first_plan(options));
    if (options->allows_external || !recorder || recorder == first || was_refused(recorder)) return false;
    bool recorder_passed_a_limit =
        recorder->child.result.end != CHILD_EXITED && recorder->child.result.end != CHILD_SIGNALLED;
    return !recorder_passed_a_limit &&
           (was_refused(first) || (first->reported && first->requests != recorder->requests));
}

/* Starts again with the first run as the recorder. Gives NULL unless that fails too, as the world may differ.
 */
static Verdict *try_with_other_recorder(const Trial *trial) {
    DiffOptions options = *trial->options;
    options.adapts_timeouts = false;
    options.limits.seconds = trial_find(trial, first_plan(&options))->limits.seconds;
    g_autoptr(Verdict) verdict = run_trial(trial->session, &options, trial->prepared);
    return verdict->kind == VERDICT_OK ? NULL : g_steal_pointer(&verdict);
}

static Verdict *run_trial(const Session *session, const DiffOptions *options, const Trial *prepared) {
    g_autoptr(GTimer) timer = g_timer_new();
    Trial *trial = trial_new(session, options, prepared, recorder_plan(options));
    Verdict *verdict = verdict_new();
    check_program(trial, verdict);
    trial_drop_unfinished(trial);
    Verdict *better = needs_other_recorder(trial) ? try_with_other_recorder(trial) : NULL;
    if (better) {
        verdict_free(verdict);
        verdict = better;
    } else {
        conclude(trial, options, verdict);
    }
    trial_free(trial);
    verdict->seconds = g_timer_elapsed(timer, NULL);
    return verdict;
}

Verdict *diff_program(const Session *session, const DiffOptions *options) {
    return run_trial(session, options, NULL);
}

/* Both interpreters take the same MIR. */
static RunPlan build_for(RunPlan plan) {
    return (RunPlan){engine_is_native(plan.engine) ? plan.engine : ENGINE_ORACLE, plan.level, RUN_TO_BUILD};
}

/* A child has shown that the compiler gets through, so this process can compile for all later children. */
static void compile_here(Trial *trial, Run *run) {
    CompileOptions options = trial->options->compile;
    options.level = run->plan.level;
    options.verification = VERIFY_NEVER;
    options.loads_libraries = true;
    run->mir = compile(trial->arena, &options).mir;
}

Trial *diff_prepare(const Session *session, const DiffOptions *options) {
    Trial *trial = trial_new(session, options, NULL, recorder_plan(options));
    RunPlans plans = all_plans(trial);
    EACH (i, plans) trial_queue(trial, build_for(plans.items[i]));
    EACH (i, trial->runs) {
        Run *run = trial->runs.items[i];
        trial_await(trial, run->plan);
        if (run->plan.engine == ENGINE_ORACLE && run_is_built(run)) compile_here(trial, run);
    }
    trial_drop_unfinished(trial);
    return trial;
}

/* Errors in the source come first, as the first run would have met them. */
static const Run *failed_build(const Trial *prepared) {
    const Run *first = trial_find(prepared, build_for(first_plan(prepared->options)));
    if (!run_is_built(first)) return first;
    EACH (i, prepared->runs)
        if (!run_is_built(prepared->runs.items[i])) return prepared->runs.items[i];
    return NULL;
}

Verdict *diff_prepared(const Trial *prepared, const DiffOptions *options) {
    const Run *failed = failed_build(prepared);
    if (!failed) return run_trial(prepared->session, options, prepared);
    Verdict *verdict = verdict_new();
    judge_run(failed, verdict);
    conclude(prepared, options, verdict);
    return verdict;
}
