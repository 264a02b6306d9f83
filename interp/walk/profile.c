#include "interp/walk/profile.h"

#include "interp/report.h"
#include "interp/walk/costs.h"

#include <inttypes.h>

enum { LINES_SHOWN = 10 };

/* Gives the line with the most bytes of this kind, and the first on a tie; or NULL if none has any. */
static LineCost *dearest(LineCosts lines, CostKind kind) {
    LineCost *best = NULL;
    EACH (i, lines)
        if (lines.items[i].bytes[kind] > (best ? best->bytes[kind] : 0)) best = &lines.items[i];
    return best;
}

static void append_table(GString *out, const char *title, LineCosts lines, CostKind kind) {
    LineCost *line = dearest(lines, kind);
    g_string_append_printf(out, "%s:%s\n", title, line ? "" : " none");
    if (line) g_string_append_printf(out, "%14s %12s  %s\n", "bytes", "times", "line");
    for (int shown = 0; line && shown < LINES_SHOWN; shown++, line = dearest(lines, kind)) {
        g_autofree char *name = costs_name_line(line->site);
        g_string_append_printf(out, "%14" PRId64 " %12" PRId64 "  %s\n", line->bytes[kind], line->times[kind],
                               name);
        line->bytes[kind] = 0;
    }
}

void profile_report(void) {
    GString *out = g_string_new(NULL);
    LineCosts lines = costs_by_line();
    append_table(out, "allocations", lines, COST_ALLOCATED);
    append_table(out, "copies of shared values", lines, COST_COPIED);
    report_write(out);
}
