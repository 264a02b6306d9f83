#include "runtime/calls.h"

#include "runtime/output.h"
#include "runtime/panic.h"

#include <signal.h>
#include <unistd.h>

const RtCall *rt_innermost_call;

static size_t chain_length(const RtCall *call) {
    size_t length = 0;
    for (; call; call = call->outer)
        for (const RtCallSite *site = call->site; site; site = site->inlined_at) length++;
    return length;
}

static void print_chain(const RtCall *call) {
    size_t length = chain_length(call), passed = 0;
    if (length > 0) rt_print(STDERR_FILENO, RT_CHAIN_HEADING);
    for (; call; call = call->outer) {
        for (const RtCallSite *site = call->site; site; site = site->inlined_at, passed++) {
            if (passed < RT_CHAIN_INNER || length - passed <= RT_CHAIN_OUTER)
                rt_print(STDERR_FILENO, "  in %s\n", site->description);
            else if (passed == RT_CHAIN_INNER)
                rt_print(STDERR_FILENO, "  ... %zu more\n", length - RT_CHAIN_INNER - RT_CHAIN_OUTER);
        }
    }
}

/* Ignoring the signal would not do: the kernel ends a program that ignores or blocks a breakpoint. */
static void pass_breakpoint(int signal_number) {
    (void)signal_number;
}

bool rt_report_if_uncaught(const RtCallSite *site) {
    if (rt_is_exiting()) return false;
    for (const RtCall *call = rt_innermost_call; call; call = call->outer)
        if (call->is_in_catch) return false;
    rt_report_panic();
    print_chain(&(RtCall){rt_innermost_call, .site = site});
    rt_flush();
    (void)signal(SIGTRAP, pass_breakpoint);
    sigset_t breakpoints;
    sigemptyset(&breakpoints);
    sigaddset(&breakpoints, SIGTRAP);
    pthread_sigmask(SIG_UNBLOCK, &breakpoints, NULL);
    return true;
}

void rt_leave_breakpoint(void) {
    (void)signal(SIGTRAP, SIG_DFL);
}
