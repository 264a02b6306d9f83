/* Reducing a program that fails `diff`. */
#include "differential/reduce/predicates.h"

#include "differential/reduce/reduce.h"

#include <string.h>

typedef struct {
    const Session *session;
    DiffOptions options;
    const Verdict *failure;
} Target;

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
    options.both_levels = false;
    options.skip_native = g_str_has_prefix(run, "oracle");
    options.release_build = g_str_has_prefix(run, "release");
    options.all_builds = g_str_has_prefix(run, "asan");
    if (g_str_has_suffix(run, "-O0")) options.compile.level = LEVEL_O0;
    return options;
}

Verdict *diff_candidate(const Session *session, DiffOptions options, const char *text) {
    options.compile.source.text = text;
    options.compile.source.length = strlen(text);
    return diff_program(session, &options);
}

static CandidateVerdict test_candidate(const char *text, void *context) {
    const Target *target = context;
    g_autoptr(Verdict) verdict = diff_candidate(target->session, target->options, text);
    if (session_interrupted(target->session)) return CANDIDATE_STOP;
    return is_same_failure(verdict, target->failure) ? CANDIDATE_INTERESTING : CANDIDATE_DULL;
}

char *reduce_failure(const Session *session, const DiffOptions *options, const Verdict *failure) {
    Target target = {session, narrowed(*options, failure), failure};
    Limits *limits = &target.options.limits;
    if (failure->kind != VERDICT_TIMEOUT) { /* many edits make a loop endless */
        g_autoptr(Verdict) timed = diff_program(session, &target.options);
        limits->seconds = MIN(limits->seconds, 0.25 + 2 * timed->seconds);
    }
    return reduce_program(&(Reduction){options->compile.source, test_candidate, &target});
}
