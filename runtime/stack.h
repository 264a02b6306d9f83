/* Large stacks, for native programs, the interpreter and the compiler. Needs nothing else of the runtime. */
#ifndef RUNTIME_STACK_H
#define RUNTIME_STACK_H

#include <stdbool.h>
#include <stddef.h>

/* The bytes that a stack may take: `wanted`, but at most a quarter of the tightest limit on this process's
 * memory, which leaves the rest to the heap. The limits are RLIMIT_AS, RLIMIT_DATA and those of its cgroups.
 */
size_t rt_stack_allowance(size_t wanted);

/* The least memory limit, under cgroup v1 or v2, of a process's groups and their ancestors, or SIZE_MAX.
 * `membership` is a file like /proc/self/cgroup, and `mounts` a folder like /sys/fs/cgroup. */
size_t rt_cgroup_memory_limit(const char *membership, const char *mounts);

typedef struct {
    void (*work)(void *context);
    void *context;
    size_t wanted_bytes;
    void (*on_overflow)(void); /* runs in a signal handler, and ends the process */
} RtStackJob;

/* Runs the job on a thread with a stack of its allowance, and waits for it. Only one job runs at a time.
 * Gives false if there is no memory for the stack. */
bool rt_run_on_stack(const RtStackJob *job);

#endif
