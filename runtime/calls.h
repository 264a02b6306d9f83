/* The calls that are under way in a build with debug information, which keeps them in a list on its stack.
 * A panic thus knows at once whether anything will catch it, while its stack is still there to be shown. */
#ifndef RUNTIME_CALLS_H
#define RUNTIME_CALLS_H

#include "runtime/options.h"

/* A long chain is shown as this many of its innermost and of its outermost calls. */
enum { RT_CHAIN_INNER = 12, RT_CHAIN_OUTER = 4 };
#define RT_CHAIN_HEADING "call chain, innermost first:\n"

typedef struct RtCallSite {
    const char *description; /* FUNCTION at FILE:LINE:COL */
    const struct RtCallSite *inlined_at;
} RtCallSite;

typedef struct RtCall {
    const struct RtCall *outer;
    const RtCallSite *site; /* may be NULL */
    int64_t is_in_catch;
} RtCall;

extern const RtCall *rt_innermost_call;

/* Comes after rt_raise. If the panic will end the program, reports it with its chain and gives true. The code
 * then runs a breakpoint instruction, which is harmless without a debugger until rt_leave_breakpoint. */
__attribute__((cold)) bool rt_report_if_uncaught(const RtCallSite *site);
__attribute__((cold)) void rt_leave_breakpoint(void);

RT_INLINE void rt_enter_call(RtCall *call, const RtCallSite *site, int64_t is_in_catch) {
    *call = (RtCall){rt_innermost_call, site, is_in_catch};
    rt_innermost_call = call;
}

RT_INLINE void rt_leave_call(const RtCall *call) {
    rt_innermost_call = call->outer;
}

#endif
