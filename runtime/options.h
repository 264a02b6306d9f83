/* What an engine tells the runtime about the program that it runs.
 *
 * The oracle defines `rt_options` and fills it in. The back end defines it as a constant, so that the tests
 * of it in the inlined fast paths fold away. Every member is one word wide, for the back end's sake.
 */
#ifndef RUNTIME_OPTIONS_H
#define RUNTIME_OPTIONS_H

#include "runtime/layout.h"

typedef enum {
    RT_POOLED,  /* small objects come from size-class free lists */
    RT_MALLOC,  /* each object is one malloc, which Valgrind and sanitizers can see */
    RT_WATCHED, /* each object carries a tag and reports its events; needs `counts` */
} RtHeap;

typedef struct {
    const RtLayout *layouts; /* by layout id, from RT_FIRST_LAYOUT */
    const RtSite *sites;     /* by site number; number 0 is no site at all */
    int64_t heap;            /* an RtHeap */
    int64_t counts;          /* whether to keep `rt_counters` */
    int64_t stats_fd;     /* where the counters go at the end, or a release build's `live=N`; 0 for nowhere */
    int64_t trace_fd;     /* where a watched heap logs its events; 0 for nowhere */
    int64_t trace_object; /* the serial number of the one object to log; 0 for all */
    /* The harness's, or 0. See recording.c and file_system.h. */
    int64_t recording_fd, refusal_fd, overlay_fd;
} RtOptions;

extern RtOptions rt_options;

#ifdef RT_RELEASE_BUILD
#define RT_HEAP RT_POOLED
#define RT_COUNTS false
#elif defined(RT_COUNTED_HEAP)
#define RT_HEAP ((int64_t)RT_COUNTED_HEAP)
#define RT_COUNTS true
#else
#define RT_HEAP rt_options.heap
#define RT_COUNTS rt_options.counts
#endif

/* A fast path. inline.c gives each one external definition, and is the bitcode that native code inlines. */
#ifndef RT_INLINE
#define RT_INLINE inline __attribute__((always_inline))
#endif

#define RT_ALLOCATES __attribute__((returns_nonnull))
/* A rare call, which should cost the code around it no registers. */
#define RT_SLOW_PATH __attribute__((preserve_most))
#define RT_READS_ONLY __attribute__((pure))

/* These must stand in the condition of the branch. In a function that returns the condition, they are lost.
 */
#define RT_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RT_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#endif
