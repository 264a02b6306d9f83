/* The counters, and the watched heap behind `--trace-rc`, `--profile` and the oracle's debug heap. */
#ifndef RUNTIME_WATCH_H
#define RUNTIME_WATCH_H

#include "runtime/options.h"

/* Each event is reported before it takes effect, except that a new object already has its header. */
typedef enum { RT_ALLOC, RT_FREE, RT_RETAIN, RT_RELEASE, RT_REUSE, RT_COPY, RT_EVENT_COUNT } RtEvent;

typedef struct {
    int64_t events[RT_EVENT_COUNT]; /* on objects that are not immortal */
    int64_t bytes, peak_bytes, peak_live;
    int64_t total_bytes; /* of every allocation, and what each growth added */
} RtCounters;

/* The count of an object that the debug heap has released. One that overflowed is INT32_MIN. */
enum { RT_RELEASED = -1 };

/* Stands right before each object of a watched heap, and moves with it when it grows. */
typedef struct {
    int64_t serial; /* from 1, in order of allocation */
    uint32_t allocated_at, released_at;
} RtTag;

/* Where a watched heap gets memory, tags included: malloc and free unless replaced. */
typedef struct {
    void *(*obtain)(size_t size);
    void (*discard)(void *memory, size_t size);
    void (*observe)(RtEvent event,
                    RtObject *object); /* may be NULL; sees static objects, which have no tag */
    /* May be NULL. Hears of the bytes that an object has gained, or if negative lost, from first to last. */
    void (*account)(RtObject *object, int64_t bytes);
    bool rare_events_only; /* observe and trace only copies, and what happens to a released object */
} RtWatcher;

extern RtCounters rt_counters;
extern RtWatcher rt_watcher;
/* The number of the site that is running. On a watched heap, the engine keeps it up to date. */
extern uint32_t rt_site;

void rt_watch(RtEvent event, RtObject *object);
void *rt_obtain_watched(size_t size);
void rt_discard_watched(void *object, size_t size);
const char *rt_type_name(const RtObject *object);
/* Ends the trace, and writes the counters' line if the options ask for it. */
void rt_report_counters(void);

RT_INLINE RtTag *rt_tag(void *object) {
    return (RtTag *)object - 1;
}

RT_INLINE int64_t rt_live(void) {
    return rt_counters.events[RT_ALLOC] - rt_counters.events[RT_FREE];
}

RT_INLINE void rt_note(RtEvent event, RtObject *object) {
    if (!RT_COUNTS) return;
    if (RT_UNLIKELY(RT_HEAP == RT_WATCHED) &&
        (!rt_watcher.rare_events_only || event == RT_COPY || object->count == RT_RELEASED))
        rt_watch(event, object);
    /* A second free must count, whatever the first has left in the header. */
    rt_counters.events[event] += event == RT_ALLOC || event == RT_FREE || object->count > RT_IMMORTAL;
    if (event == RT_ALLOC && RT_UNLIKELY(rt_live() > rt_counters.peak_live))
        rt_counters.peak_live = rt_live();
}

/* `bytes` is negative when the object shrinks or is freed. */
RT_INLINE void rt_note_growth(RtObject *object, int64_t bytes) {
    if (!RT_COUNTS) return;
    rt_counters.bytes += bytes;
    if (bytes > 0) rt_counters.total_bytes += bytes;
    if (bytes > 0 && RT_UNLIKELY(rt_counters.bytes > rt_counters.peak_bytes))
        rt_counters.peak_bytes = rt_counters.bytes;
    if (RT_UNLIKELY(RT_HEAP == RT_WATCHED) && rt_watcher.account) rt_watcher.account(object, bytes);
}

#endif
