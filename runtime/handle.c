#include "runtime/handle.h"

#include "runtime/foreign.h"
#include "runtime/in_c.h"
#include "runtime/resource.h"

#include <signal.h>
#include <stdlib.h>

static RtHandle *newest_handle;

/* Only the run that really made the pointer frees it. */
static void free_pointer(RtHandle *handle) {
    void *pointer = (void *)handle->pointer;
    handle->pointer = 0;
    if (!pointer || rt_is_replaying()) return;
    if (rt_options.recording_fd) rt_enter_c_quietly((RtBytes){handle->symbol->bytes, handle->symbol->length});
    handle->free(pointer);
    if (rt_options.recording_fd) rt_leave_c_quietly();
}

static void release_handle(int64_t word) {
    RtHandle *handle = (RtHandle *)word;
    if (handle->pointer) rt_foreign_begin();
    free_pointer(handle);
    if (handle->older) handle->older->newer = handle->newer;
    *(handle->newer ? &handle->newer->older : &newest_handle) = handle->older;
    free(handle);
}

/* For an end that does not unwind. A handle keeps only older ones alive, so the newest goes first. */
static void free_all_pointers(void) {
    for (RtHandle *handle = newest_handle; handle; handle = handle->older) free_pointer(handle);
}

static void do_nothing(int signal_number) {
    (void)signal_number;
}

/* SIGPIPE would end the process at once. Caught, it makes the write fail, and the runtime then ends it. A
 * signal that is ignored instead would stay so in the programs that this one starts. */
static void prepare_for_failed_output(void) {
    rt_before_failed_end = free_all_pointers;
    struct sigaction present;
    sigaction(SIGPIPE, NULL, &present);
    if (present.sa_handler == SIG_DFL)
        sigaction(SIGPIPE, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART}, NULL);
}

RtResource *rt_handle_new(int64_t pointer, int64_t function, const RtStr *symbol) {
    if (!rt_before_failed_end) prepare_for_failed_output();
    RtHandle *handle = rt_reallocate(NULL, sizeof *handle);
    *handle = (RtHandle){pointer, (void (*)(void *))function, symbol, .older = newest_handle};
    if (newest_handle) newest_handle->newer = handle;
    newest_handle = handle;
    return rt_resource_new((intptr_t)handle, release_handle, NULL);
}

/* A closed handle passes on what it kept, so a pointer that is replaced again and again builds no chain. */
void rt_handle_keep(RtResource *handle, RtObject *kept) {
    if (kept->layout == RT_RESOURCE && !rt_handle_pointer((RtResource *)kept))
        kept = ((RtResource *)kept)->held;
    rt_retain(kept);
    handle->held = kept;
}
