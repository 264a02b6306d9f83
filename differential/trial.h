/* The runs of one program. They start in the order of their queue, as many at a time as there are cores. */
#ifndef DIFFERENTIAL_TRIAL_H
#define DIFFERENTIAL_TRIAL_H

#include "differential/run.h"

struct Trial {
    const Session *session;
    const DiffOptions *options;
    const Trial *prepared; /* NULL, or another trial whose builds this one uses */
    Arena *arena;
    const char *folder;
    VEC(Run *) runs;
    uint32_t made; /* how many runs there have been, with those that were dropped */
    Cores cores;
    RunPlan recorder; /* the run that meets the world. It is first in the queue, and the others wait for it */
    const char *recording_path;
    int recording_lock; /* a descriptor that holds the lock until the recorder is over */
};

Trial *trial_new(const Session *session, const DiffOptions *options, const Trial *prepared, RunPlan recorder);
static inline bool plans_equal(RunPlan a, RunPlan b) {
    return a.engine == b.engine && a.level == b.level && a.purpose == b.purpose;
}

/* NULL if the trial has no such run. */
Run *trial_find(const Trial *trial, RunPlan plan);
/* Adds a run to the end of the queue, unless the trial has it already. */
Run *trial_queue(Trial *trial, RunPlan plan);
/* Gives the run once it is over. One that was not queued goes in front of those that wait. */
const Run *trial_await(Trial *trial, RunPlan plan);
/* Ends and forgets the runs that are not over. */
void trial_drop_unfinished(Trial *trial);

#endif
