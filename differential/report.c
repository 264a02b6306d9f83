#include "differential/report.h"

#include "base/diagnostics.h"
#include "base/json.h"
#include "driver/output.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool shows_progress(void) {
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static char *printable(const char *text) {
    GString *out = g_string_new(NULL);
    append_printable(out, text, strlen(text));
    return g_string_free(out, FALSE);
}

static void clear_progress(Report *report) {
    if (shows_progress()) fputs("\r\033[K", stderr);
    g_clear_pointer(&report->progress, g_free);
}

/* The terminal is told not to wrap, since only the last row of a wrapped line could be cleared again. */
static void show_progress(Report *report, const char *detail) {
    fflush(stdout);
    if (!shows_progress()) return;
    g_autofree char *line =
        g_strdup_printf("[%u/%u] %u failed%s", report->passed + report->failed + report->skipped,
                        report->total, report->failed, detail);
    if (g_strcmp0(line, report->progress) == 0) return;
    fprintf(stderr, "\033[?7l\r%s\033[K\033[?7h", line);
    g_free(report->progress);
    report->progress = g_steal_pointer(&line);
}

void report_step(Report *report, const char *path, const char *step) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *detail = g_strdup_printf("  %s: %s", name, step);
    g_autofree char *shown = printable(detail);
    show_progress(report, *step ? shown : "");
}

static void print_lines(const Report *report, const char *name, const Verdict *verdict) {
    bool ok = verdict->kind == VERDICT_OK;
    if (stream_wants_colour(stdout))
        printf("%s\033[0m %s", ok ? "\033[32mok  " : "\033[1;31mFAIL", name);
    else
        printf("%s %s", ok ? "ok  " : "FAIL", name);
    if (ok) {
        const Counts *counts = &verdict->counts;
        printf("  allocs=%" PRId64 " frees=%" PRId64 " live=%" PRId64 "%s\n", counts->allocs, counts->frees,
               counts->live, report->oracle_only ? "  (oracle only)" : "");
        return;
    }
    if (verdict->run) printf(": %s", verdict->run);
    printf(": %s\n", verdict->summary);
    g_auto(GStrv) lines = g_strsplit(verdict->detail->str, "\n", 0);
    for (char **line = lines; line[0] && line[1]; line++) printf("     %s\n", *line);
}

static void print_json(const Report *report, const char *path, const char *title, const Verdict *verdict) {
    json_t *object = json_pack("{so ss*}", "file", json_text(path), "test", title);
    json_object_update_new(object, verdict_to_json(verdict));
    if (report->oracle_only) json_object_set_new(object, "native", json_false());
    json_dumpf(object, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(object);
}

__attribute__((format(printf, 2, 3))) static void append_xml(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, text);
}

/* CI services show only one of the cases that have the same names. */
static char *distinct_name(Report *report, const char *file, const char *wanted) {
    char *name = g_strdup(wanted);
    for (unsigned number = 2; !g_hash_table_add(report->case_names, g_strconcat(file, "\n", name, NULL));
         number++) {
        g_free(name);
        name = g_strdup_printf("%s (%u)", wanted, number);
    }
    return name;
}

/* Some services read a failure's `message` and others its body, so the summary stands in both. */
static void add_case(Report *report, const char *file, const char *title, const Verdict *verdict) {
    g_autofree char *name = distinct_name(report, file, title);
    append_xml(report->cases, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\"", file, name,
               verdict->seconds);
    if (verdict->kind == VERDICT_OK) {
        append_xml(report->cases, "/>\n");
        return;
    }
    g_autofree char *summary =
        verdict->run ? g_strconcat(verdict->run, ": ", verdict->summary, NULL) : g_strdup(verdict->summary);
    append_xml(report->cases,
               ">\n      <failure type=\"%s\" message=\"%s\">%s\n%s</failure>\n    </testcase>\n",
               verdict_kind_name(verdict->kind), summary, summary, verdict->detail->str);
}

static bool write_junit(const Report *report, GError **error) {
    g_autofree char *name = g_strconcat(report->suite, report->oracle_only ? " --no-native" : "", NULL);
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_xml(xml, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"0\" time=\"%.3f\">\n",
               name, report->passed + report->failed, report->failed, report->seconds);
    g_string_append_printf(xml, "%s  </testsuite>\n</testsuites>\n", report->cases->str);
    /* These two are valid UTF-8, but XML has no way to write them. */
    g_string_replace(xml, "\uFFFE", "\uFFFD", 0);
    g_string_replace(xml, "\uFFFF", "\uFFFD", 0);
    return output_write_text(report->junit, xml->str, error);
}

void report_begin(Report *report) {
    report->cases = g_string_new(NULL);
    report->case_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    show_progress(report, "");
}

void report_add(Report *report, const char *path, const char *title, const Verdict *verdict) {
    g_autofree char *file = printable(path);
    g_autofree char *test = title ? printable(title) : NULL;
    g_autofree char *name = title ? g_strdup_printf("%s \"%s\"", file, test) : g_strdup(file);
    ++*(verdict->kind == VERDICT_OK ? &report->passed : &report->failed);
    report->seconds += verdict->seconds;
    add_case(report, file, title ? test : file, verdict);
    clear_progress(report);
    if (report->json)
        print_json(report, path, title, verdict);
    else
        print_lines(report, name, verdict);
    show_progress(report, "");
}

void report_skip(Report *report) {
    report->skipped++;
    show_progress(report, "");
}

bool report_end(Report *report, bool interrupted, GError **error) {
    unsigned ran = report->passed + report->failed;
    clear_progress(report);
    fprintf(stderr, "%s%u %s%s: %u ok, %u failed", interrupted ? "interrupted after " : "", ran, report->noun,
            ran == 1 ? "" : "s", report->passed, report->failed);
    if (report->skipped) fprintf(stderr, "; %u without `main` skipped", report->skipped);
    fputs(report->oracle_only ? "; in the oracle only, so native code was not checked\n" : "\n", stderr);
    bool written = interrupted || !report->junit || write_junit(report, error);
    g_string_free(report->cases, TRUE);
    g_hash_table_unref(report->case_names);
    return written;
}
