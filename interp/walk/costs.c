#include "interp/walk/costs.h"

#include "base/source.h"
#include "runtime/object.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The live bytes of all sites are recorded each time that the peak has grown by this fraction. */
enum { PEAK_STEP = 16 };

/* The runtime's callbacks take no context. */
static struct {
    const Image *image;
    const InterpOptions *options;
    void (*observe)(RtEvent event, RtObject *object); /* the debug heap's */
    LineCost *sites;
    int64_t *live_bytes; /* by site */
    int64_t recorded_peak;
    const LineCost *most_copying;
} costs;

char *costs_name_line(const MirSite *site) {
    g_autofree char *line =
        g_strdup_printf("%s:%u in %s", site->position.file, site->position.line, site->function);
    GString *name = g_string_new(NULL);
    append_printable(name, line, strlen(line));
    return g_string_free(name, FALSE);
}

static void publish_if_most_copying(const LineCost *cost, InterpMonitor *monitor) {
    if (cost->bytes[COST_COPIED] < monitor->copied_bytes) return;
    monitor->copied_bytes = cost->bytes[COST_COPIED];
    monitor->copies = cost->times[COST_COPIED];
    if (cost == costs.most_copying) return;
    costs.most_copying = cost;
    g_autofree char *name = costs_name_line(cost->site);
    g_strlcpy(monitor->copying_line, name, sizeof monitor->copying_line);
}

static void observe(RtEvent event, RtObject *object) {
    costs.observe(event, object);
    LineCost *cost = &costs.sites[rt_site];
    if (event == RT_ALLOC) cost->times[COST_ALLOCATED]++;
    if (event != RT_COPY || object->count <= RT_IMMORTAL) return;
    cost->times[COST_COPIED]++;
    cost->bytes[COST_COPIED] += (int64_t)rt_size_of(object);
    if (costs.options->monitor) publish_if_most_copying(cost, costs.options->monitor);
}

static void record_peak(void) {
    costs.recorded_peak = rt_counters.bytes;
    EACH (i, costs.image->program->sites) costs.sites[i].bytes[COST_AT_PEAK] = costs.live_bytes[i];
}

static bool is_over_budget(const InterpMonitor *monitor) {
    return rt_counters.peak_bytes > monitor->most_peak_bytes ||
           rt_counters.total_bytes > monitor->most_total_bytes;
}

static void account(RtObject *object, int64_t bytes) {
    costs.live_bytes[rt_tag(object)->allocated_at] += bytes;
    if (bytes <= 0) return;
    costs.sites[rt_site].bytes[COST_ALLOCATED] += bytes;
    if (rt_counters.bytes > costs.recorded_peak + costs.recorded_peak / PEAK_STEP) record_peak();
    if (!costs.options->monitor || !is_over_budget(costs.options->monitor)) return;
    costs_write();
    rt_report_counters();
    _exit(RT_EXIT_EXHAUSTED);
}

void costs_start(const Image *image, const InterpOptions *options) {
    const MirProgram *program = image->program;
    costs.image = image;
    costs.options = options;
    costs.sites = NEW_ARRAY(image->arena, LineCost, program->sites.count);
    EACH (i, program->sites) costs.sites[i].site = program->sites.items[i];
    costs.live_bytes = NEW_ARRAY(image->arena, int64_t, program->sites.count);

    costs.observe = rt_watcher.observe;
    rt_watcher.observe = observe;
    if (options->profile) rt_watcher.rare_events_only = false;
    if (options->profile || options->costs_fd) rt_watcher.account = account;
}

static int by_line(const void *a, const void *b) {
    RtSite left = ((const LineCost *)a)->site->position;
    RtSite right = ((const LineCost *)b)->site->position;
    int order = strcmp(left.file, right.file);
    return order ? order : (left.line > right.line) - (left.line < right.line);
}

LineCosts costs_by_line(void) {
    Arena *arena = costs.image->arena;
    uint32_t count = costs.image->program->sites.count;
    LineCost *sites = arena_copy(arena, costs.sites, count * sizeof(LineCost));
    qsort(sites, count, sizeof(LineCost), by_line);
    LineCosts lines = {0};
    for (const LineCost *site = sites; site < sites + count; site++) {
        if (site->bytes[COST_ALLOCATED] == 0) continue;
        if (lines.count == 0 || by_line(&lines.items[lines.count - 1], site) != 0)
            PUSH(arena, lines, (LineCost){.site = site->site});
        for (int kind = 0; kind < COST_KIND_COUNT; kind++) {
            lines.items[lines.count - 1].times[kind] += site->times[kind];
            lines.items[lines.count - 1].bytes[kind] += site->bytes[kind];
        }
    }
    return lines;
}

void costs_write(void) {
    if (!costs.options->costs_fd) return;
    LineCosts lines = costs_by_line();
    EACH (i, lines) {
        const LineCost *line = &lines.items[i];
        g_autofree char *name = costs_name_line(line->site);
        dprintf(costs.options->costs_fd, "%" PRId64 " %" PRId64 " %s\n", line->bytes[COST_AT_PEAK],
                line->bytes[COST_ALLOCATED], name);
    }
}
