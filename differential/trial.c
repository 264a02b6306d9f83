#include "differential/trial.h"

#include "differential/costs.h"
#include "differential/timeouts.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

Trial *trial_new(const Session *session, const DiffOptions *options, const Trial *prepared,
                 RunPlan recorder) {
    Arena *arena = arena_new();
    Trial *trial = NEW(arena, Trial);
    *trial = (Trial){.session = session,
                     .options = options,
                     .prepared = prepared,
                     .arena = arena,
                     .folder = arena_adopt(arena, session_new_folder(session), g_free),
                     .cores.session = session,
                     .recorder = recorder};
    trial->recording_path = arena_printf(arena, "%s/recording", trial->folder);
    trial->recording_lock = open(trial->recording_path, O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    flock(trial->recording_lock,
          LOCK_EX); /* if either fails, so does the start of each run, which reports it */
    return trial;
}

void trial_free(Trial *trial) {
    trial_drop_unfinished(trial);
    close(trial->recording_lock);
    remove_tree(trial->folder);
    arena_free(trial->arena);
}

Run *trial_find(const Trial *trial, RunPlan plan) {
    EACH (i, trial->runs)
        if (plans_equal(trial->runs.items[i]->plan, plan)) return trial->runs.items[i];
    return NULL;
}

static void use_prepared_build(const Trial *prepared, Run *run) {
    const Run *compiled = trial_find(prepared, (RunPlan){ENGINE_ORACLE, run->plan.level, RUN_TO_BUILD});
    if (compiled) run->mir = compiled->mir;
    const Run *built = trial_find(prepared, (RunPlan){run->plan.engine, run->plan.level, RUN_TO_BUILD});
    if (built && run->plan.purpose == RUN_TO_CHECK) run->executable = built->executable;
}

Run *trial_queue(Trial *trial, RunPlan plan) {
    Run *run = trial_find(trial, plan);
    if (run) return run;
    run = run_new(trial->arena, plan, arena_printf(trial->arena, "%s/%u", trial->folder, trial->made++),
                  trial->recording_path);
    run->records = plans_equal(plan, trial->recorder);
    if (trial->prepared) use_prepared_build(trial->prepared, run);
    PUSH(trial->arena, trial->runs, run);
    return run;
}

static unsigned count_active(const Trial *trial) {
    unsigned active = 0;
    EACH (i, trial->runs) active += trial->runs.items[i]->state == RUN_ACTIVE;
    return active;
}

static void start_waiting(Trial *trial, Run *urgent) {
    for (uint32_t i = 0; i <= trial->runs.count; i++) {
        Run *run = i == 0 ? urgent : trial->runs.items[i - 1];
        if (!run || run->state != RUN_WAITING) continue;
        if (!cores_take(&trial->cores, count_active(trial))) break;
        costs_set_budget(trial, run);
        run_start(run, trial->session, trial->options);
    }
    cores_give_back(&trial->cores, count_active(trial));
}

/* Gives whether a child has ended. */
static bool check_active(Trial *trial) {
    bool any_ended = false;
    EACH (i, trial->runs) {
        Run *run = trial->runs.items[i];
        if (run->state != RUN_ACTIVE) continue;
        run->limits.seconds = timeout_of(trial, run);
        costs_set_budget(trial, run);
        if (session_interrupted(trial->session)) child_stop(&run->child);
        if (!child_check(&run->child, &run->limits)) continue;
        run_advance(run, trial->arena, trial->session, trial->options);
        if (run->records && run->state == RUN_OVER) flock(trial->recording_lock, LOCK_UN);
        any_ended = true;
    }
    return any_ended;
}

static void publish_step(const Trial *trial) {
    static const char *const verbs[] = {
        [PHASE_COMPILING] = "compiling", [PHASE_BUILDING] = "building", [PHASE_RUNNING] = "running"};
    StepText *step = trial->options->step;
    if (!step) return;
    g_autoptr(GString) text = g_string_new(NULL);
    EACH (i, trial->runs) {
        const Run *run = trial->runs.items[i];
        if (run->state == RUN_ACTIVE)
            g_string_append_printf(text, "%s%s %s (%.0f s)", text->len ? ", " : "",
                                   verbs[run->progress->phase], run->name, run->child.result.seconds);
    }
    g_strlcpy(step->text, text->str, sizeof step->text);
}

const Run *trial_await(Trial *trial, RunPlan plan) {
    bool is_urgent = !trial_find(trial, plan);
    Run *run = trial_queue(trial, plan);
    while (run->state != RUN_OVER) {
        start_waiting(trial, is_urgent ? run : NULL);
        if (check_active(trial)) continue;
        publish_step(trial);
        session_pause();
    }
    return run;
}

void trial_drop_unfinished(Trial *trial) {
    uint32_t kept = 0;
    EACH (i, trial->runs) {
        Run *run = trial->runs.items[i];
        if (run->state == RUN_OVER) trial->runs.items[kept++] = run;
        if (run->state == RUN_ACTIVE) child_stop(&run->child);
    }
    trial->runs.count = kept;
    flock(trial->recording_lock, LOCK_UN);
    cores_give_back(&trial->cores, 0);
}
