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

static void clear_progress(void) {
    if (shows_progress()) fputs("\r\033[K", stderr);
}

static void show_progress(const Report *report) {
    fflush(stdout);
    if (!shows_progress()) return;
    fprintf(stderr, "\r[%u/%u] %u failed\033[K", report->passed + report->failed + report->skipped,
            report->total, report->failed);
}

static char *printable(const char *text) {
    GString *out = g_string_new(NULL);
    append_printable(out, text, strlen(text));
    return g_string_free(out, FALSE);
}

static void print_lines(const char *name, const Verdict *verdict) {
    bool ok = verdict->kind == VERDICT_OK;
    if (stream_wants_colour(stdout))
        printf("%s\033[0m %s", ok ? "\033[32mok  " : "\033[1;31mFAIL", name);
    else
        printf("%s %s", ok ? "ok  " : "FAIL", name);
    if (ok) {
        const Counts *counts = &verdict->counts;
        printf("  allocs=%" PRId64 " frees=%" PRId64 " live=%" PRId64 "\n", counts->allocs, counts->frees,
               counts->live);
        return;
    }
    if (verdict->run) printf(": %s", verdict->run);
    printf(": %s\n", verdict->summary);
    g_auto(GStrv) lines = g_strsplit(verdict->detail->str, "\n", 0);
    for (char **line = lines; line[0] && line[1]; line++) printf("     %s\n", *line);
}

static void print_json(const char *path, const char *title, const Verdict *verdict) {
    json_t *object = json_pack("{so ss*}", "file", json_text(path), "test", title);
    json_object_update_new(object, verdict_to_json(verdict));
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

static void add_case(Report *report, const char *file, const char *name, const Verdict *verdict) {
    append_xml(report->cases, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\"", file, name,
               verdict->seconds);
    if (verdict->kind == VERDICT_OK)
        append_xml(report->cases, "/>\n");
    else
        append_xml(report->cases,
                   ">\n      <failure type=\"%s\" message=\"%s%s%s\">%s</failure>\n    </testcase>\n",
                   verdict_kind_name(verdict->kind), verdict->run ? verdict->run : "",
                   verdict->run ? ": " : "", verdict->summary, verdict->detail->str);
}

static bool write_junit(const Report *report, GError **error) {
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    append_xml(xml, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"0\" time=\"%.3f\">\n",
               report->suite, report->passed + report->failed, report->failed, report->seconds);
    g_string_append_printf(xml, "%s  </testsuite>\n</testsuites>\n", report->cases->str);
    /* These two are valid UTF-8, but XML has no way to write them. */
    g_string_replace(xml, "\uFFFE", "\uFFFD", 0);
    g_string_replace(xml, "\uFFFF", "\uFFFD", 0);
    return output_write_text(report->junit, xml->str, error);
}

void report_begin(Report *report) {
    report->cases = g_string_new(NULL);
    show_progress(report);
}

void report_add(Report *report, const char *path, const char *title, const Verdict *verdict) {
    g_autofree char *file = printable(path);
    g_autofree char *test = title ? printable(title) : NULL;
    g_autofree char *name = title ? g_strdup_printf("%s \"%s\"", file, test) : g_strdup(file);
    ++*(verdict->kind == VERDICT_OK ? &report->passed : &report->failed);
    report->seconds += verdict->seconds;
    add_case(report, file, title ? test : file, verdict);
    clear_progress();
    if (report->json)
        print_json(path, title, verdict);
    else
        print_lines(name, verdict);
    show_progress(report);
}

void report_skip(Report *report) {
    report->skipped++;
    show_progress(report);
}

bool report_end(Report *report, bool interrupted, GError **error) {
    unsigned ran = report->passed + report->failed;
    clear_progress();
    fprintf(stderr, "%s%u %s%s: %u ok, %u failed", interrupted ? "interrupted after " : "", ran, report->noun,
            ran == 1 ? "" : "s", report->passed, report->failed);
    if (report->skipped) fprintf(stderr, "; %u without `main` skipped", report->skipped);
    fputc('\n', stderr);
    bool written = interrupted || !report->junit || write_junit(report, error);
    g_string_free(report->cases, TRUE);
    return written;
}
