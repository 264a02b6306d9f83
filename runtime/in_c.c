#include "runtime/in_c.h"

#include "runtime/descriptor.h"
#include "runtime/output.h"
#include "runtime/watch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LAST_WORDS_BYTES = 1024, SPARE_DESCRIPTORS_FROM = 100 };

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};

static struct {
    RtBytes symbol;
    volatile sig_atomic_t depth;
    bool has_handlers;
    struct sigaction replaced[NSIG];
    int out, err; /* copies of the program's own streams */
    int aside;    /* what C has written, which each quiet call starts afresh */
} in_c;

static void restore_streams(void) {
    dup2(in_c.out, STDOUT_FILENO);
    dup2(in_c.err, STDERR_FILENO);
}

/* A failed `assert` in C says why. */
static void show_last_words(void) {
    (void)fflush(stdout);
    restore_streams();
    char text[LAST_WORDS_BYTES];
    off_t end = lseek(in_c.aside, 0, SEEK_CUR), start = end > LAST_WORDS_BYTES ? end - LAST_WORDS_BYTES : 0;
    ssize_t length = pread(in_c.aside, text, (size_t)(end - start), start);
    if (length > 0) rt_write_fully(STDERR_FILENO, text, (size_t)length);
}

static void blame_call(const char *event) {
    if (in_c.aside) show_last_words();
    const RtSite *site = &rt_options.sites[rt_site];
    dprintf(STDERR_FILENO, "error: %s in the foreign call `%.*s`\n  at %s:%u:%u\n", event,
            (int)in_c.symbol.length, in_c.symbol.bytes, site->file, site->line, site->column);
    in_c.depth = 0;
}

/* A fault happens again on return, and then goes to the handler that this one replaced. */
static void on_crash(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    if (in_c.depth) blame_call("crash");
    sigaction(signal_number, &in_c.replaced[signal_number], NULL);
    if (info->si_code <= 0 || signal_number == SIGTRAP) (void)raise(signal_number); /* it would not recur */
}

static void handle_crashes(void) {
    in_c.has_handlers = true;
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof crash_signals / sizeof *crash_signals; i++)
        sigaction(crash_signals[i], &action, &in_c.replaced[crash_signals[i]]);
}

void rt_enter_c(RtBytes symbol) {
    if (!in_c.has_handlers) handle_crashes();
    in_c.symbol = symbol;
    in_c.depth++;
}

void rt_leave_c(void) {
    in_c.depth--;
}

static void on_c_exit(int status, void *unused) {
    (void)status, (void)unused;
    if (in_c.depth) blame_call("exit");
}

/* glibc lets a program assign to `stdout` and `stderr`. A library's constructor may have printed already. */
void rt_set_c_output_aside(void) {
    if (!rt_options.recording_fd) return;
    in_c.out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, SPARE_DESCRIPTORS_FROM);
    in_c.err = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, SPARE_DESCRIPTORS_FROM);
    in_c.aside = memfd_create("ail", MFD_CLOEXEC);
    FILE *aside = fdopen(in_c.aside, "w");
    if (in_c.out < 0 || in_c.err < 0 || !aside) rt_fail_io("set the output of C aside");
    __fpurge(stdout);
    stdout = stderr = aside;
    on_exit(on_c_exit, NULL);
}

void rt_enter_c_quietly(RtBytes symbol) {
    lseek(in_c.aside, 0, SEEK_SET);
    dup2(in_c.aside, STDOUT_FILENO);
    dup2(in_c.aside, STDERR_FILENO);
    rt_enter_c(symbol);
}

void rt_leave_c_quietly(void) {
    (void)fflush(stdout);
    rt_leave_c();
    restore_streams();
}
