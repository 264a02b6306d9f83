#include "runtime/stack.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    SMALLEST_STACK = 1 << 20,
    GUARD_BYTES = 256 << 10,
    SIGNAL_STACK_BYTES = 64 << 10,
    LARGEST_PAGE_BYTES = 64 << 10,
};

static size_t smaller_size(size_t a, size_t b) {
    return a < b ? a : b;
}

/* A missing file sets no limit, and neither does the word "max". */
static size_t read_memory_limit(const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) return SIZE_MAX;
    char text[32] = "";
    size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    (void)fclose(file);
    return limit ? limit : SIZE_MAX;
}

/* Cuts `group` short on the way up. In a container, only the last folder of the way may exist. */
static size_t limit_up_the_hierarchy(const char *mounts, const char *controller, char *group,
                                     const char *name) {
    size_t limit = SIZE_MAX;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s%s%s/%s", mounts, controller, group, name) < (int)sizeof path)
            limit = smaller_size(limit, read_memory_limit(path));
    }
    return limit;
}

static bool lists_memory(char *controllers) {
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "memory") == 0) return true;
    return false;
}

/* Each line is NUMBER:CONTROLLERS:GROUP, and that of cgroup v2 names no controller. */
size_t rt_cgroup_memory_limit(const char *membership, const char *mounts) {
    FILE *file = fopen(membership, "re");
    if (!file) return SIZE_MAX;
    size_t limit = SIZE_MAX;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group) continue;
        if (!*controllers)
            limit = smaller_size(limit, limit_up_the_hierarchy(mounts, "", group, "memory.max"));
        else if (lists_memory(controllers))
            limit = smaller_size(limit,
                                 limit_up_the_hierarchy(mounts, "/memory", group, "memory.limit_in_bytes"));
    }
    (void)fclose(file);
    return limit;
}

static size_t resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : SIZE_MAX;
}

size_t rt_stack_allowance(size_t wanted) {
    static size_t cgroup_limit; /* read once, since the formatter asks for each of many files */
    if (!cgroup_limit) cgroup_limit = rt_cgroup_memory_limit("/proc/self/cgroup", "/sys/fs/cgroup");
    size_t limit =
        smaller_size(cgroup_limit, smaller_size(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)));
    return smaller_size(wanted, limit / 4 / LARGEST_PAGE_BYTES * LARGEST_PAGE_BYTES);
}

static struct {
    const RtStackJob *job;
    char *guard; /* the lowest bytes of the stack, which cannot be touched */
    struct sigaction replaced;
} stack_run;

/* Any other fault happens again on return, and then goes to the handler that this one replaced. */
static void on_fault(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    if ((uintptr_t)info->si_addr - (uintptr_t)stack_run.guard < GUARD_BYTES) stack_run.job->on_overflow();
    sigaction(signal_number, &stack_run.replaced, NULL);
    if (info->si_code <= 0) (void)raise(signal_number); /* it was sent, and would not come again */
}

static void *run_guarded(void *unused) {
    char signal_stack[SIGNAL_STACK_BYTES];
    stack_t previous;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &previous);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &stack_run.replaced);
    stack_run.job->work(stack_run.job->context);
    sigaction(SIGSEGV, &stack_run.replaced, NULL);
    sigaltstack(&previous, NULL);
    return unused;
}

static bool run_thread(size_t size) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack_run.guard + GUARD_BYTES, size - GUARD_BYTES);
    pthread_t thread = 0;
    bool started = mprotect(stack_run.guard, GUARD_BYTES, PROT_NONE) == 0 &&
                   pthread_create(&thread, &attributes, run_guarded, NULL) == 0;
    pthread_attr_destroy(&attributes);
    if (started) pthread_join(thread, NULL);
    return started;
}

/* A kernel that does not overcommit may refuse the whole allowance, and still grant a part. */
bool rt_run_on_stack(const RtStackJob *job) {
    stack_run.job = job;
    for (size_t size = rt_stack_allowance(job->wanted_bytes); size >= SMALLEST_STACK; size /= 2) {
        int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
        stack_run.guard = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
        if (stack_run.guard == MAP_FAILED) continue;
        bool ran = run_thread(size);
        munmap(stack_run.guard, size);
        return ran;
    }
    return false;
}
