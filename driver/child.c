/* A child writes to files rather than pipes, so the kernel's limit on a file's size stops a flood. */
#include "driver/child.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

const char *const stream_names[STREAM_COUNT] = {"stdin", "stdout", "stderr", "counters", "trace", "refusal"};

GBytes *child_output(const char *folder, Stream stream) {
    g_autofree char *path = g_build_filename(folder, stream_names[stream], NULL);
    return map_file(path);
}

static int open_stream(const Child *child, Stream stream) {
    g_autofree char *path = g_build_filename(child->folder, stream_names[stream], NULL);
    if (!save_file(path, stream == STREAM_IN ? child->input : NULL, NULL)) return -1;
    return open(path, (stream == STREAM_IN ? O_RDONLY : O_WRONLY) | O_CLOEXEC);
}

/* The descriptor lies above those that the child will get, so that placing one never closes another. */
static int open_descriptor(const Child *child, int number) {
    if (number == CHILD_EXTRA_FILE && child->extra_file)
        return fcntl(child->extra_file, F_DUPFD_CLOEXEC, CHILD_DESCRIPTOR_COUNT);
    int low =
        number < STREAM_COUNT ? open_stream(child, (Stream)number) : open(child->folder, O_PATH | O_CLOEXEC);
    if (low < 0) return -1;
    int high = fcntl(low, F_DUPFD_CLOEXEC, CHILD_DESCRIPTOR_COUNT);
    close(low);
    return high;
}

static _Noreturn void become_child(const Child *child, const int descriptors[CHILD_DESCRIPTOR_COUNT]) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 0; number < CHILD_DESCRIPTOR_COUNT; number++) dup2(descriptors[number], number);
    rlim_t largest = (rlim_t)child->limits.output_mib * MIB;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){largest, largest});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGXFSZ, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &child->session->earlier_mask, NULL);
    int status = child->main(child->context);
    fflush(NULL);
    _exit(status);
}

static bool is_too_large(pid_t process, const Limits *limits) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", process);
    g_autofree char *pages = NULL;
    if (!g_file_get_contents(path, &pages, NULL, NULL)) return false;
    char *second = NULL;
    g_ascii_strtoll(pages, &second, 10);
    return g_ascii_strtoll(second, NULL, 10) * getpagesize() > (int64_t)limits->memory_mib * MIB;
}

ChildProcess child_start(const Child *child) {
    int descriptors[CHILD_DESCRIPTOR_COUNT];
    int opened = 0;
    while (opened < CHILD_DESCRIPTOR_COUNT && (descriptors[opened] = open_descriptor(child, opened)) >= 0)
        opened++;
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* to wait for what the child starts, such as the linker */
    fflush(NULL);
    ChildProcess process = {.started = g_get_monotonic_time()};
    process.id = opened == CHILD_DESCRIPTOR_COUNT ? fork() : -1;
    if (process.id == 0) become_child(child, descriptors);
    if (process.id > 0)
        setpgid(process.id, process.id);
    else
        process = (ChildProcess){.result = {CHILD_NOT_STARTED, errno, 0}};
    while (opened > 0) close(descriptors[--opened]);
    return process;
}

static bool end_with(ChildProcess *process, ChildEnd end, int code) {
    kill(-process->id, SIGKILL);
    while (waitpid(-process->id, NULL, 0) > 0) continue;
    process->id = 0;
    process->result.end = end;
    process->result.code = code;
    return true;
}

void child_stop(ChildProcess *process) {
    if (process->id) end_with(process, CHILD_INTERRUPTED, 0);
}

bool child_check(ChildProcess *process, const Limits *limits) {
    if (!process->id) return true;
    process->result.seconds = (double)(g_get_monotonic_time() - process->started) / G_USEC_PER_SEC;
    siginfo_t info = {0};
    /* The child is left unreaped, so that its number still names its group. */
    waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid && info.si_code == CLD_EXITED) return end_with(process, CHILD_EXITED, info.si_status);
    if (info.si_pid)
        return end_with(process, info.si_status == SIGXFSZ ? CHILD_FLOODED : CHILD_SIGNALLED, info.si_status);
    if (process->result.seconds > limits->seconds) return end_with(process, CHILD_TIMED_OUT, 0);
    return is_too_large(process->id, limits) && end_with(process, CHILD_TOO_LARGE, 0);
}

ChildResult child_run(const Child *child) {
    ChildProcess process = child_start(child);
    while (!child_check(&process, &child->limits)) {
        session_pause();
        if (session_interrupted(child->session)) child_stop(&process);
    }
    return process.result;
}
