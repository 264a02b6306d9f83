#include "runtime/watch.h"

#include "runtime/heap.h"
#include "runtime/output.h"

#include <inttypes.h>
#include <stdlib.h>

static void discard_with_free(void *memory, size_t size) {
    (void)size;
    free(memory);
}

RtCounters rt_counters;
RtWatcher rt_watcher = {.obtain = malloc, .discard = discard_with_free};
uint32_t rt_site;

void *rt_obtain_watched(size_t size) {
    RtTag *tag = rt_watcher.obtain(sizeof(RtTag) + size);
    if (!tag) rt_out_of_memory();
    *tag = (RtTag){.serial = rt_counters.events[RT_ALLOC] + 1, .allocated_at = rt_site};
    return tag + 1;
}

void rt_discard_watched(void *object, size_t size) {
    rt_tag(object)->released_at = rt_site;
    rt_watcher.discard(rt_tag(object), sizeof(RtTag) + size);
}

const char *rt_type_name(const RtObject *object) {
    if (object->layout == RT_RESOURCE) return "resource";
    return object->layout < RT_RESOURCE ? "Str" : rt_layout(object)->name;
}

static void trace(RtEvent event, RtObject *object) {
    static const struct {
        const char *name;
        int change;
    } events[] = {[RT_ALLOC] = {"alloc", 0},      [RT_FREE] = {"free", 0},   [RT_RETAIN] = {"retain", 1},
                  [RT_RELEASE] = {"release", -1}, [RT_REUSE] = {"reuse", 0}, [RT_COPY] = {"copy", 0}};
    int64_t serial = rt_tag(object)->serial;
    if (rt_options.trace_object && rt_options.trace_object != serial) return;
    int64_t count = event == RT_FREE ? 0 : (int64_t)object->count + events[event].change;
    const RtSite *site = &rt_options.sites[rt_site];
    rt_print((int)rt_options.trace_fd, "%s #%" PRId64 " %s count=%" PRId64 " at %s:%u:%u\n",
             events[event].name, serial, rt_type_name(object), count, site->file, site->line, site->column);
}

void rt_watch(RtEvent event, RtObject *object) {
    if (rt_watcher.observe) rt_watcher.observe(event, object);
    if (rt_options.trace_fd && object->count > RT_IMMORTAL) trace(event, object);
}

void rt_report_counters(void) {
    const int64_t *events = rt_counters.events;
    if (rt_options.stats_fd)
        rt_print((int)rt_options.stats_fd,
                 "allocs=%" PRId64 " frees=%" PRId64 " live=%" PRId64 " peak_live=%" PRId64
                 " peak_bytes=%" PRId64 " retains=%" PRId64 " releases=%" PRId64 " reuses=%" PRId64
                 " copies=%" PRId64 " total_bytes=%" PRId64 "\n",
                 events[RT_ALLOC], events[RT_FREE], rt_live(), rt_counters.peak_live, rt_counters.peak_bytes,
                 events[RT_RETAIN], events[RT_RELEASE], events[RT_REUSE], events[RT_COPY],
                 rt_counters.total_bytes);
    rt_flush();
}
