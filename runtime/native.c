/* The start and the end of a native program. */
#include "runtime/process.h"

#include "runtime/frame.h"
#include "runtime/output.h"
#include "runtime/pages.h"
#include "runtime/stack.h"

#include <inttypes.h>
#include <malloc.h>
#include <sys/platform/x86.h>

enum { NATIVE_STACK_BYTES = 1 << 30 };

RtFrames rt_frames;
bool rt_found_avx2;

typedef struct {
    bool (*run_main)(void);
    bool (*finish)(void);
    int status;
} NativeRun;

/* A release build leaves its consts to the system, unless it is to report what is still in use. */
static void run_native(void *context) {
    NativeRun *run = context;
    bool is_release = RT_HEAP == RT_POOLED && !RT_COUNTS;
    bool unwound = run->run_main();
    if (!is_release || rt_options.stats_fd) run->finish();
    run->status = rt_conclude(unwound);
    if (!is_release)
        rt_report_counters();
    else if (rt_options.stats_fd)
        rt_print((int)rt_options.stats_fd, "live=%" PRId64 "\n", rt_blocks_in_use());
    rt_flush();
}

int rt_main(int argc, char *const *argv, bool (*run_main)(void), bool (*finish)(void)) {
    mallopt(M_ARENA_MAX, 1); /* the thread needs no heap of its own */
    /* malloc keeps what is freed, so that using it again takes no page faults. */
    mallopt(M_MMAP_THRESHOLD, RT_HUGE_PAGE_BYTES);
    mallopt(M_TRIM_THRESHOLD, 4 * RT_HUGE_PAGE_BYTES);
    rt_found_avx2 = CPU_FEATURE_ACTIVE(AVX2);
    rt_start(argc - 1, argv + 1);

    rt_frames.bytes_left = (int64_t)rt_stack_allowance(NATIVE_STACK_BYTES);
    NativeRun run = {.run_main = run_main, .finish = finish};
    if (!rt_run_on_stack(&(RtStackJob){run_native, &run, NATIVE_STACK_BYTES, rt_out_of_stack}))
        rt_out_of_memory();
    return run.status;
}
