/* Reducing a program that fails `diff`. */
#include "fuzz/reduce/predicates.h"

#include "fuzz/reduce/reduce.h"

#include <string.h>

typedef struct {
    const Session *session;
    DiffOptions options;
    const Verdict *failure;
    GPtrArray *kept; /* if not NULL, gets each interesting text */
} WantedFailure;

/* The summaries of these say which part broke and how. Those of the others quote values, which may change. */
static bool has_stable_summary(VerdictKind kind) {
    return kind == VERDICT_CRASH || kind == VERDICT_BUILD || kind == VERDICT_TIMEOUT ||
           kind == VERDICT_EXHAUSTED;
}

static bool is_same_failure(const Verdict *a, const Verdict *b) {
    return a->kind == b->kind && g_strcmp0(a->run, b->run) == 0 &&
           (!has_stable_summary(a->kind) || strcmp(a->summary, b->summary) == 0);
}

/* Leaves out the runs that come after the failing one, and the builds of the other level. */
static DiffOptions narrowed(DiffOptions options, const Verdict *failure) {
    const char *run = failure->run ? failure->run : "oracle -O0";
    options.skip_diagnosis = true;
    options.both_levels = g_str_has_suffix(run, "bare");
    options.skip_native = g_str_has_prefix(run, "oracle");
    options.skip_release = !g_str_has_prefix(run, "release");
    options.always_walks = g_str_has_prefix(run, "oracle ");
    options.sanitizes = g_str_has_prefix(run, "asan");
    if (options.both_levels || g_str_has_suffix(run, "-O0")) options.compile.level = LEVEL_O0;
    return options;
}

Verdict *diff_candidate(const Session *session, DiffOptions options, const char *text) {
    options.compile.source.text = text;
    options.compile.source.length = strlen(text);
    return diff_program(session, &options);
}

static bool test_candidate(const char *text, void *context) {
    const WantedFailure *target = context;
    g_autoptr(Verdict) verdict = diff_candidate(target->session, target->options, text);
    if (!is_same_failure(verdict, target->failure)) return false;
    if (target->kept) g_ptr_array_add(target->kept, g_strdup(text));
    return true;
}

static char *reduce_target(WantedFailure *target) {
    return reduce_program(
        &(Reduction){target->session, target->options.compile.source, test_candidate, target});
}

/* Many edits make a loop endless, so candidates get little more time than the work is known to need. */
static void hurry(WantedFailure *target, double seconds_needed) {
    Limits *limits = &target->options.limits;
    limits->seconds = MIN(limits->seconds, 0.25 + 2 * seconds_needed);
}

/* The first text is interesting. Mostly the last is too; if not, this bisects. */
static const char *last_interesting(WantedFailure *target, const GPtrArray *texts) {
    guint low = 0, high = texts->len - 1;
    for (guint next = high; low < high; next = (low + high + 1) / 2) {
        if (test_candidate(texts->pdata[next], target) || session_interrupted(target->session))
            low = next;
        else
            high = next - 1;
    }
    return texts->pdata[low];
}

/* Each step would take the whole time limit. So the steps are made under a short one, and then checked. */
static char *reduce_timeout(WantedFailure *patient) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(steps, g_strdup(patient->options.compile.source.text));
    WantedFailure hasty = *patient;
    hurry(&hasty, patient->failure->seconds - patient->options.limits.seconds);
    g_autoptr(Verdict) failure = diff_program(hasty.session, &hasty.options);
    hasty.failure = failure;
    hasty.kept = steps;
    g_free(reduce_target(&hasty));
    return g_strdup(last_interesting(patient, steps));
}

char *reduce_failure(const Session *session, const DiffOptions *options, const Verdict *failure) {
    WantedFailure target = {session, narrowed(*options, failure), failure, NULL};
    if (failure->kind == VERDICT_TIMEOUT) return reduce_timeout(&target);
    g_autoptr(Verdict) timed = diff_program(session, &target.options);
    hurry(&target, timed->seconds);
    return reduce_target(&target);
}
