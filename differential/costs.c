#include "differential/costs.h"

#include "runtime/panic.h"

#include <inttypes.h>
#include <string.h>

enum { TIMES_ALLOWED = 2, BYTES_ALLOWED = 1 << 20 };

static int64_t allowance(int64_t unoptimised) {
    return TIMES_ALLOWED * unoptimised + BYTES_ALLOWED;
}

static bool is_optimised(const Run *run) {
    return run->plan.level > LEVEL_O0;
}

/* A recursion that `cons` has made a loop builds objects where -O0 has stack frames, which no counter
 * includes. Only a panic that ends the program halfway can show that. */
static bool sets_a_budget(const Run *reference) {
    return !is_optimised(reference) && reference->reported && reference->child.result.code != RT_EXIT_PANIC;
}

void costs_set_budget(const Trial *trial, Run *run) {
    const Run *reference = trial_find(trial, (RunPlan){ENGINE_ORACLE, LEVEL_O0, RUN_TO_CHECK});
    if (!reference || !sets_a_budget(reference) || !is_optimised(run)) return;
    run->progress->monitor.most_peak_bytes = allowance(reference->counts.peak_bytes);
    run->progress->monitor.most_total_bytes = allowance(reference->counts.total_bytes);
}

static bool peak_is_over(const Run *reference, const Run *run) {
    return run->counts.peak_bytes > allowance(reference->counts.peak_bytes);
}

bool costs_are_kept(const Run *reference, const Run *run) {
    return !sets_a_budget(reference) || !is_optimised(run) ||
           (!peak_is_over(reference, run) &&
            run->counts.total_bytes <= allowance(reference->counts.total_bytes));
}

static void note_bytes(Verdict *verdict, const Run *run) {
    verdict_note(verdict, "%s: peak_bytes=%" PRId64 " total_bytes=%" PRId64 "%s", run->name,
                 run->counts.peak_bytes, run->counts.total_bytes,
                 run->counts.live ? ", where it was stopped" : "");
}

bool costs_fail(Trial *trial, const Run *reference, const Run *run, Verdict *verdict) {
    note_bytes(verdict, reference);
    note_bytes(verdict, run);
    const char *name = run_name(trial->arena, (RunPlan){.engine = ENGINE_ORACLE, .level = run->plan.level});
    return verdict_fail(verdict, VERDICT_COST, name,
                        "the optimiser costs memory: %s is over twice that of %s, plus 1 MiB",
                        peak_is_over(reference, run) ? "peak_bytes" : "total_bytes", reference->name);
}

/* A table from the name of each line to its bytes, in the form that InterpOptions gives for `costs_fd`. */
static GHashTable *read_lines(Arena *arena, const Run *run, bool at_peak) {
    GHashTable *lines = arena_table(arena, g_str_hash, g_str_equal);
    gsize size = 0;
    const char *bytes = g_bytes_get_data(run->output[STREAM_TRACE], &size);
    char *rest = arena_string(arena, bytes, size);
    for (char *line; (line = strsep(&rest, "\n")) && rest;) {
        int64_t peak = g_ascii_strtoll(line, &line, 10), total = g_ascii_strtoll(line, &line, 10);
        g_hash_table_insert(lines, g_strchug(line), GSIZE_TO_POINTER(at_peak ? peak : total));
    }
    return lines;
}

static void note_dearest_line(Trial *trial, const Run *reference, const Run *run, Verdict *verdict) {
    bool at_peak = peak_is_over(reference, run);
    const Run *unoptimised = trial_await(trial, (RunPlan){ENGINE_ORACLE, LEVEL_O0, RUN_TO_LIST_COSTS});
    GHashTable *before = read_lines(trial->arena, unoptimised, at_peak);
    GHashTableIter each;
    g_hash_table_iter_init(&each, read_lines(trial->arena, run, at_peak));
    const char *dearest = NULL;
    int64_t most = 0;
    for (void *line, *bytes; g_hash_table_iter_next(&each, &line, &bytes);) {
        int64_t excess =
            (int64_t)GPOINTER_TO_SIZE(bytes) - (int64_t)GPOINTER_TO_SIZE(g_hash_table_lookup(before, line));
        if (excess <= most) continue;
        most = excess;
        dearest = line;
    }
    if (dearest)
        verdict_note(verdict, "most of the excess %s at %s",
                     at_peak ? "that is kept alive was allocated" : "is allocated", dearest);
}

/* A later pass may undo what an earlier one cost. So this looks for a pass that takes the program from within
 * the budget to over it, and not for the first that is over. */
void costs_diagnose(Trial *trial, const Run *reference, Verdict *verdict) {
    uint32_t within = LEVEL_O0, over = LEVEL_O0 + 1;
    while (level_last_pass(over + 1)) over++;
    while (over - within > 1) {
        uint32_t middle = within + (over - within) / 2;
        const Run *run = trial_await(trial, (RunPlan){ENGINE_ORACLE, middle, RUN_TO_LIST_COSTS});
        *(costs_are_kept(reference, run) ? &within : &over) = middle;
    }
    verdict->pass = g_strdup(level_last_pass(over));
    verdict_note(verdict, "the pass that takes the program over the limit is `%s`", verdict->pass);
    note_dearest_line(trial, reference, trial_await(trial, (RunPlan){ENGINE_ORACLE, over, RUN_TO_LIST_COSTS}),
                      verdict);
}
