/* Runs a native program on a large stack of its own, and turns a fault in that stack's guard into a message.
 */
#include "runtime/process.h"

#include "runtime/pages.h"
#include "runtime/panic.h"
#include "runtime/watch.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
    LARGEST_STACK = 1 << 30,
    SMALLEST_STACK = 1 << 20,
    GUARD_BYTES = 256 << 10,
    SIGNAL_STACK_BYTES = 64 << 10,
};

typedef struct {
    bool (*program)(void);
    int status;
} NativeRun;

static char *stack_guard;

/* Any other fault happens again on return, and then has its default effect. */
static void on_fault(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number;
    (void)context;
    if ((uintptr_t)info->si_addr - (uintptr_t)stack_guard < GUARD_BYTES) rt_out_of_stack();
}

static void *run_guarded(void *argument) {
    char signal_stack[SIGNAL_STACK_BYTES];
    stack_t previous;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &previous);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);

    NativeRun *run = argument;
    run->status = rt_conclude(run->program());
    rt_report_counters();
    sigaltstack(&previous, NULL);
    return NULL;
}

/* Under a cap on memory, most of it is left to the heap. */
static size_t map_stack(void) {
    struct rlimit cap;
    getrlimit(RLIMIT_AS, &cap);
    for (size_t size = LARGEST_STACK; size >= SMALLEST_STACK; size /= 2) {
        if (size > cap.rlim_cur / 4) continue;
        int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
        stack_guard = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
        if (stack_guard != MAP_FAILED && mprotect(stack_guard, GUARD_BYTES, PROT_NONE) == 0) return size;
    }
    rt_out_of_memory();
}

int rt_main(int argc, char *const *argv, bool (*program)(void)) {
    mallopt(M_ARENA_MAX, 1); /* the thread needs no heap of its own */
    /* malloc keeps what is freed, so that using it again takes no page faults. */
    mallopt(M_MMAP_THRESHOLD, RT_HUGE_PAGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, 4 * RT_HUGE_PAGE_BYTES);
    rt_start(argc - 1, argv + 1);

    size_t size = map_stack();
    NativeRun run = {.program = program};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack_guard + GUARD_BYTES, size - GUARD_BYTES);
    pthread_t thread = 0;
    if (pthread_create(&thread, &attributes, run_guarded, &run) != 0) rt_out_of_memory();
    pthread_attr_destroy(&attributes);
    pthread_join(thread, NULL);
    return run.status;
}
