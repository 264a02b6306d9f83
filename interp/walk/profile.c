#include "interp/walk/profile.h"

#include "base/source.h"
#include "interp/report.h"
#include "runtime/object.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_SHOWN = 10 };

typedef struct {
    const MirSite *site;
    int64_t times, bytes;
} Cost;

/* The runtime's callbacks take no context. */
static struct {
    RtWatcher inner;
    size_t last_size;           /* a new collection cannot tell its own size yet */
    Cost *allocations, *copies; /* by site */
} profile;

static void *obtain(size_t size) {
    profile.last_size = size - sizeof(RtTag);
    return profile.inner.obtain(size);
}

static void charge(Cost *cost, size_t bytes) {
    cost->times++;
    cost->bytes += (int64_t)bytes;
}

static void observe(RtEvent event, RtObject *object) {
    if (profile.inner.observe) profile.inner.observe(event, object);
    if (event == RT_ALLOC) charge(&profile.allocations[rt_site], profile.last_size);
    if (event == RT_COPY && object->count > RT_IMMORTAL) charge(&profile.copies[rt_site], rt_size_of(object));
}

static Cost *costs_new(const Image *image) {
    Cost *costs = NEW_ARRAY(image->arena, Cost, image->program->sites.count);
    EACH (i, image->program->sites) costs[i].site = image->program->sites.items[i];
    return costs;
}

void profile_start(const Image *image) {
    profile.inner = rt_watcher;
    profile.allocations = costs_new(image);
    profile.copies = costs_new(image);
    rt_watcher.obtain = obtain;
    rt_watcher.observe = observe;
    rt_watcher.released_only = false;
}

static int by_line(const void *a, const void *b) {
    RtSite left = ((const Cost *)a)->site->position;
    RtSite right = ((const Cost *)b)->site->position;
    int order = strcmp(left.file, right.file);
    return order ? order : (left.line > right.line) - (left.line < right.line);
}

static int most_bytes_first(const void *a, const void *b) {
    int64_t more = ((const Cost *)b)->bytes - ((const Cost *)a)->bytes;
    return more ? (more > 0) - (more < 0) : by_line(a, b);
}

/* Leaves one entry for each line that costs anything, and gives their number. */
static size_t merge_lines(Cost *costs, size_t count) {
    qsort(costs, count, sizeof(Cost), by_line);
    size_t lines = 0;
    for (size_t i = 0; i < count; i++) {
        if (costs[i].times == 0) continue;
        if (lines == 0 || by_line(&costs[lines - 1], &costs[i]) != 0) {
            costs[lines++] = costs[i];
            continue;
        }
        costs[lines - 1].times += costs[i].times;
        costs[lines - 1].bytes += costs[i].bytes;
    }
    return lines;
}

static void append_table(GString *out, const char *title, Cost *costs, size_t count) {
    size_t lines = merge_lines(costs, count);
    qsort(costs, lines, sizeof(Cost), most_bytes_first);
    g_string_append_printf(out, "%s:%s\n", title, lines ? "" : " none");
    if (lines) g_string_append_printf(out, "%14s %12s  %s\n", "bytes", "times", "line");
    for (size_t i = 0; i < lines && i < LINES_SHOWN; i++) {
        const MirSite *site = costs[i].site;
        g_autofree char *line =
            g_strdup_printf("%s:%u in %s", site->position.file, site->position.line, site->function);
        g_string_append_printf(out, "%14" PRId64 " %12" PRId64 "  ", costs[i].bytes, costs[i].times);
        append_printable(out, line, strlen(line));
        g_string_append_c(out, '\n');
    }
}

void profile_report(const Image *image) {
    GString *out = g_string_new(NULL);
    append_table(out, "allocations", profile.allocations, image->program->sites.count);
    append_table(out, "copies of shared values", profile.copies, image->program->sites.count);
    report_write(out);
}
