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

const char *const stream_names[STREAM_COUNT] = {"stdin", "stdout", "stderr", "counters", "trace"};

GBytes *child_output(const char *folder, Stream stream) {
    g_autofree char *path = g_build_filename(folder, stream_names[stream], NULL);
    return map_file(path);
}

/* The descriptor lies above those that the child will get, so that placing one never closes another. */
static int open_stream(const Child *child, Stream stream) {
    g_autofree char *path = g_build_filename(child->folder, stream_names[stream], NULL);
    if (!save_file(path, stream == STREAM_IN ? child->input : NULL, NULL)) return -1;
    int low = open(path, (stream == STREAM_IN ? O_RDONLY : O_WRONLY) | O_CLOEXEC);
    if (low < 0) return -1;
    int high = fcntl(low, F_DUPFD_CLOEXEC, STREAM_COUNT);
    close(low);
    return high;
}

static _Noreturn void become_child(const Child *child, const int streams[STREAM_COUNT]) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int stream = 0; stream < STREAM_COUNT; stream++) dup2(streams[stream], stream);
    rlim_t largest = (rlim_t)child->limits.output_mib * MIB;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){largest, largest});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGXFSZ, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &child->session->earlier_mask, NULL);
    g_setenv("TMPDIR", child->folder, TRUE);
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

/* Leaves the child unreaped, so that its number still names its group. */
static ChildResult await(const Child *child, pid_t process) {
    g_autoptr(GTimer) timer = g_timer_new();
    for (;;) {
        siginfo_t info = {0};
        waitid(P_PID, (id_t)process, &info, WEXITED | WNOHANG | WNOWAIT);
        if (info.si_pid && info.si_code == CLD_EXITED) return (ChildResult){CHILD_EXITED, info.si_status};
        if (info.si_pid)
            return (ChildResult){info.si_status == SIGXFSZ ? CHILD_FLOODED : CHILD_SIGNALLED, info.si_status};
        if (session_interrupted(child->session)) return (ChildResult){.end = CHILD_INTERRUPTED};
        if (g_timer_elapsed(timer, NULL) > child->limits.seconds)
            return (ChildResult){.end = CHILD_TIMED_OUT};
        if (is_too_large(process, &child->limits)) return (ChildResult){.end = CHILD_TOO_LARGE};
        session_pause();
    }
}

static ChildResult start_and_await(const Child *child, const int streams[STREAM_COUNT]) {
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* to wait for what the child starts, such as the linker */
    fflush(NULL);
    pid_t process = fork();
    if (process < 0) return (ChildResult){CHILD_NOT_STARTED, errno};
    if (process == 0) become_child(child, streams);
    setpgid(process, process);
    ChildResult result = await(child, process);
    kill(-process, SIGKILL);
    while (waitpid(-process, NULL, 0) > 0) continue;
    return result;
}

ChildResult child_run(const Child *child) {
    int streams[STREAM_COUNT];
    int opened = 0;
    while (opened < STREAM_COUNT && (streams[opened] = open_stream(child, (Stream)opened)) >= 0) opened++;
    ChildResult result =
        opened == STREAM_COUNT ? start_and_await(child, streams) : (ChildResult){CHILD_NOT_STARTED, errno};
    while (opened > 0) close(streams[--opened]);
    return result;
}
