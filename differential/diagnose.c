#include "differential/diagnose.h"

#include "differential/compare.h"
#include "differential/judge.h"
#include "differential/requests.h"

#include <inttypes.h>

/* Copying less than this takes no time to speak of. */
enum { NOTABLE_COPIED_BYTES = 16 << 20 };

static bool behaves_at(Trial *trial, const Run *reference, uint32_t level) {
    g_autoptr(Verdict) ignored = verdict_new();
    const Run *run = trial_await(trial, (RunPlan){.engine = ENGINE_ORACLE, .level = level});
    return compare_requests(trial_find(trial, trial->recorder), run, ignored) && judge_run(run, ignored) &&
           compare_behaviour(reference, run, ignored);
}

static void blame(Verdict *verdict, const char *pass) {
    verdict->pass = g_strdup(pass);
    verdict_note(verdict, "the first pass that changes the program's behaviour is `%s`", pass);
}

/* Adds the passes one at a time. Halving could miss the first, when a later pass hides its fault. */
void find_faulty_pass(Trial *trial, const Run *reference, const Run *failed, Verdict *verdict) {
    if (failed->progress->phase == PHASE_COMPILING) {
        blame(verdict, failed->progress->stage);
        return;
    }
    uint32_t level = LEVEL_O0 + 1;
    while (level_last_pass(level + 1) && behaves_at(trial, reference, level)) level++;
    blame(verdict, level_last_pass(level));
}

void find_first_diverging_event(Trial *trial, uint32_t level, Verdict *verdict) {
    RunPlan in_oracle = {ENGINE_ORACLE, level, RUN_TO_TRACE},
            in_native = {ENGINE_NATIVE, level, RUN_TO_TRACE};
    trial_queue(trial, in_native);
    const Run *oracle = trial_await(trial, in_oracle), *native = trial_await(trial, in_native);
    if (native->progress->phase == PHASE_RUNNING) compare_traces(oracle, native, verdict);
}

void name_copying_line(const Run *run, Verdict *verdict) {
    InterpMonitor *monitor = &run->progress->monitor;
    if (monitor->copied_bytes < NOTABLE_COPIED_BYTES) return;
    verdict_note(verdict,
                 "the line that copies most is %.*s: %" PRId64 " copies of a shared value, %" PRId64 " MiB",
                 (int)sizeof monitor->copying_line, monitor->copying_line, monitor->copies,
                 monitor->copied_bytes >> 20);
}
