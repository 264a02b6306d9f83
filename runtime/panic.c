#include "runtime/panic.h"

#include "runtime/format.h"
#include "runtime/output.h"
#include "runtime/request.h"

#include <inttypes.h>
#include <unistd.h>

static struct {
    RtFault fault;
    uint32_t site;
    int64_t quoted[3];
    RtStr *message;
    int status;
    bool is_reported;
} pending;

void rt_raise(int64_t fault, uint32_t site, int64_t a, int64_t b, int64_t c) {
    pending.fault = (RtFault)fault;
    pending.site = site;
    pending.quoted[0] = a;
    pending.quoted[1] = b;
    pending.quoted[2] = c;
}

RtChecked rt_panic(RtStr *message) {
    pending.message = message;
    return (RtChecked){.fault = RT_MESSAGE};
}

RtChecked rt_exit(int64_t status) {
    pending.status = (int)(status & 0xff);
    return (RtChecked){.fault = RT_EXITING};
}

bool rt_is_exiting(void) {
    return pending.fault == RT_EXITING;
}

RtChecked rt_catch(void) {
    return rt_checked(0, rt_is_exiting(), RT_EXITING);
}

RtStr *rt_caught_message(void) {
    static const char *const fixed[RT_EXITING + 1] = {[RT_OVERFLOW] = "integer overflow",
                                                      [RT_DIVISION_BY_ZERO] = "division by zero",
                                                      [RT_BAD_SHIFT] = "shift out of range",
                                                      [RT_BAD_FLOAT] = "float out of range"};
    const int64_t *quoted = pending.quoted;
    RtStr *message = pending.message;
    pending.message = NULL;
    if (message) return message;
    if (pending.fault == RT_BAD_INDEX)
        return rt_str_printf("index %" PRId64 " out of range for length %" PRId64, quoted[0], quoted[1]);
    if (pending.fault == RT_BAD_SLICE)
        return rt_str_printf("slice %" PRId64 "..%" PRId64 " out of range for length %" PRId64, quoted[0],
                             quoted[1], quoted[2]);
    return rt_str_printf("%s", fixed[pending.fault] ? fixed[pending.fault] : "");
}

void rt_report_panic(void) {
    if (pending.is_reported) return;
    pending.is_reported = true;
    const RtSite *site = &rt_options.sites[pending.site];
    RtStr *message = rt_caught_message();
    rt_print(STDERR_FILENO, "panic: ");
    rt_write_err(message);
    rt_print(STDERR_FILENO, "\n  at %s:%u:%u\n", site->file, site->line, site->column);
    rt_release(&message->object);
}

int rt_conclude(bool unwound) {
    bool panicked = unwound && !rt_is_exiting();
    if (panicked) rt_report_panic();
    rt_report_requests();
    rt_flush();
    if (panicked) return RT_EXIT_PANIC;
    return unwound ? pending.status : 0;
}

void rt_end_unwound(void) {
    int status = rt_conclude(true);
    if (rt_options.stats_fd) rt_print((int)rt_options.stats_fd, "live=unknown\n");
    rt_flush();
    _exit(status);
}

void rt_raise_and_end(int64_t fault, uint32_t site, int64_t a, int64_t b, int64_t c) {
    rt_raise(fault, site, a, b, c);
    rt_end_unwound();
}

void rt_out_of_memory(void) {
    rt_abandon("error: out of memory\n", RT_EXIT_EXHAUSTED);
}

void rt_out_of_stack(void) {
    rt_abandon("error: out of stack: the recursion is too deep (stack overflow)\n", RT_EXIT_EXHAUSTED);
}
