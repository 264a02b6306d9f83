#include "differential/timeouts.h"

#include <sys/stat.h>

/* Each rate is over ten times what was measured, to leave room for a slow or busy machine. */
static const double SECONDS_A_SOURCE_BYTE = 1e-5;
static const double SECONDS_AN_INSTRUCTION = 5e-3;
/* The oracle on unoptimised MIR takes 10 to 130 times as long as native code, and a sanitized build 2 to 5.
 */
static const double TIMES_THE_PACEMAKER = 1000;
/* After the pacemaker's timeout, a run only has to show whether the program itself is endless. */
static const double SECONDS_AFTER_A_TIMEOUT = 3;

RunPlan pacemaker_plan(const DiffOptions *options) {
    Engine engine = options->skip_release ? ENGINE_NATIVE : ENGINE_RELEASE;
    return (RunPlan){options->skip_native ? ENGINE_FAST : engine, options->compile.level, RUN_TO_CHECK};
}

static double time_to_compile(const Trial *trial) {
    struct stat source = {0};
    stat(trial->options->compile.source.path, &source);
    return (double)source.st_size * SECONDS_A_SOURCE_BYTE;
}

/* Without a pacemaker, the runs that explain a failure go by the slowest run that has ended. */
static double time_to_repeat(const Trial *trial) {
    double longest = 0;
    EACH (i, trial->runs)
        if (trial->runs.items[i]->reported)
            longest = MAX(longest, trial->runs.items[i]->child.result.seconds);
    return 10 * longest;
}

static double timeout_of_program(const Trial *trial, const Run *run, double least) {
    const Run *pacemaker = trial_find(trial, pacemaker_plan(trial->options));
    if (pacemaker == run) return least;
    if (pacemaker && pacemaker->state != RUN_OVER) return G_MAXDOUBLE;
    if (pacemaker && pacemaker->reported)
        return least + TIMES_THE_PACEMAKER * pacemaker->child.result.seconds;
    bool timed_out = pacemaker && pacemaker->child.result.end == CHILD_TIMED_OUT;
    return (timed_out ? SECONDS_AFTER_A_TIMEOUT : least) + time_to_repeat(trial);
}

static double time_to_work(const Trial *trial, const Run *run) {
    double least = trial->options->limits.seconds;
    /* The bare MIR may copy at every step, and is only waited for while that looks promising. */
    if (run->plan.level == LEVEL_BARE) return MIN(least, SECONDS_AFTER_A_TIMEOUT + time_to_repeat(trial));
    if (!trial->options->adapts_timeouts) return least;
    double compiling = run->executable ? 0 : time_to_compile(trial);
    switch (run->progress->phase) {
    case PHASE_COMPILING: break;
    case PHASE_BUILDING:
        return least + compiling + (double)run->progress->instructions * SECONDS_AN_INSTRUCTION;
    case PHASE_RUNNING: return timeout_of_program(trial, run, least) + compiling;
    }
    return least + compiling;
}

/* A run that asks the system anything first waits for the recorder to end. */
static double time_to_wait(const Trial *trial, const Run *run) {
    const Run *recorder = trial_find(trial, trial->recorder);
    struct stat recording;
    if (!recorder || recorder == run || stat(trial->recording_path, &recording) != 0 ||
        recording.st_size == 0)
        return 0;
    double later = (double)(recorder->child.started - run->child.started) / G_USEC_PER_SEC;
    return MAX(0, later + recorder->child.result.seconds);
}

double timeout_of(const Trial *trial, const Run *run) {
    return time_to_work(trial, run) + time_to_wait(trial, run);
}
