#include "differential/judge.h"

#include "interp/interp.h"
#include "runtime/panic.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

void note_counts(Verdict *verdict, const Run *run) {
    verdict_note(verdict, "%s: allocs=%" PRId64 " frees=%" PRId64 " live=%" PRId64, run->name,
                 run->counts.allocs, run->counts.frees, run->counts.live);
}

static char *describe_activity(const Run *run) {
    switch (run->progress->phase) {
    case PHASE_COMPILING: return g_strdup_printf("the compiler's stage `%s`", run->progress->stage);
    case PHASE_BUILDING: return g_strdup("the back end");
    case PHASE_RUNNING: break;
    }
    return g_strdup("the program");
}

static bool fail_for_lack_of_room(Verdict *verdict) {
    return verdict_fail(verdict, VERDICT_HARNESS, NULL,
                        "the folder for temporary files, %s, is full (TMPDIR)", g_get_tmp_dir());
}

static bool judge_end(const Run *run, Verdict *verdict) {
    g_autofree char *who = describe_activity(run);
    const Limits *limits = &run->limits;
    const char *name = run->name;
    int code = run->child.result.code;
    switch (run->child.result.end) {
    case CHILD_EXITED: break;
    case CHILD_SIGNALLED:
        return verdict_fail(verdict, VERDICT_CRASH, name, "%s crashed with signal %d (%s)", who, code,
                            strsignal(code));
    case CHILD_TIMED_OUT:
        return verdict_fail(verdict, VERDICT_TIMEOUT, name, "timeout: %s did not end in %.4g s (--timeout)",
                            who, limits->seconds);
    case CHILD_FLOODED:
        if (run->records && g_bytes_get_size(run->recording) >> 20 >= (gsize)limits->output_mib)
            return verdict_fail(
                verdict, VERDICT_FLOOD, name,
                "the recording of all that the program read and wrote is over %d MiB (--max-output)",
                limits->output_mib);
        return verdict_fail(verdict, VERDICT_FLOOD, name,
                            "%s wrote more than %d MiB of output (--max-output)", who, limits->output_mib);
    case CHILD_TOO_LARGE:
        return verdict_fail(verdict, VERDICT_EXHAUSTED, name,
                            "%s took more than %d MiB of memory (--max-memory)", who, limits->memory_mib);
    case CHILD_INTERRUPTED: return verdict_fail(verdict, VERDICT_HARNESS, name, "interrupted");
    case CHILD_NOT_STARTED:
        if (code == ENOSPC || code == EDQUOT) return fail_for_lack_of_room(verdict);
        return verdict_fail(verdict, VERDICT_HARNESS, name, "cannot start the run: %s", strerror(code));
    }
    return true;
}

static bool judge_compilation(const Run *run, Verdict *verdict) {
    switch (run->progress->compiled) {
    case COMPILE_REFUSED: return verdict_fail(verdict, VERDICT_REFUSED, NULL, "the program does not compile");
    case COMPILE_NO_MAIN: return verdict_fail(verdict, VERDICT_NO_MAIN, NULL, "the module has no `main`");
    case COMPILE_FAULTY:
        return verdict_fail(verdict, VERDICT_VERIFIER, run->name, "the verifier rejects the MIR");
    case COMPILE_DONE: break;
    }
    if (run->progress->phase == PHASE_RUNNING) return true;
    g_autofree char *who = describe_activity(run);
    return verdict_fail(verdict, run->progress->phase == PHASE_BUILDING ? VERDICT_BUILD : VERDICT_CRASH,
                        run->name, "%s failed", who);
}

void judge_scratch_folder(const Session *session, Verdict *verdict) {
    if (!session_is_full(session) || verdict->kind == VERDICT_HARNESS) return;
    verdict_note(verdict, "that may be why %s failed: %s", verdict->run ? verdict->run : "a run",
                 verdict->summary);
    fail_for_lack_of_room(verdict);
    g_clear_pointer(&verdict->pass, g_free);
}

static bool judge_what_is_left(const Run *run, Verdict *verdict) {
    int64_t live = run->counts.live;
    if (live == 0 && run->counts.allocs == run->counts.frees) return true;
    if (run->plan.engine != ENGINE_RELEASE) note_counts(verdict, run);
    if (live < 0)
        return verdict_fail(verdict, VERDICT_RC_FAULT, run->name,
                            "double release: more was freed than allocated");
    return verdict_fail(verdict, VERDICT_LEAK, run->name, "leak: live=%" PRId64 " at the end", live);
}

/* A program can exit with any status, so it is the missing counters that show that it was stopped. */
static bool judge_execution(const Run *run, Verdict *verdict) {
    int status = run->child.result.code;
    if (run->reported) return judge_what_is_left(run, verdict);
    if (status == RT_EXIT_IO) return fail_for_lack_of_room(verdict); /* its streams are scratch files */
    if (status == RT_EXIT_EXHAUSTED)
        return verdict_fail(verdict, VERDICT_EXHAUSTED, run->name, "the program ran out of stack or memory");
    if (status == INTERP_EXIT_RC_FAULT)
        return verdict_fail(verdict, VERDICT_RC_FAULT, run->name, "reference-counting fault");
    return verdict_fail(verdict, VERDICT_CRASH, run->name,
                        "the program stopped with status %d, without its counters", status);
}

bool judge_run(const Run *run, Verdict *verdict) {
    if (judge_end(run, verdict) && judge_compilation(run, verdict) && judge_execution(run, verdict))
        return true;
    verdict_quote(verdict, run->output[STREAM_ERR]);
    return false;
}
