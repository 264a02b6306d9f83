#include "differential/verdict.h"

#include "base/source.h"

#include <string.h>

enum { QUOTED_LINES = 60, QUOTED_LINE_BYTES = 400 };

#define VERDICT_NAME(id, text) text,
static const char *const kind_names[] = {VERDICT_KINDS(VERDICT_NAME)};
#undef VERDICT_NAME

const char *verdict_kind_name(VerdictKind kind) {
    return kind_names[kind];
}

Verdict *verdict_new(void) {
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->detail = g_string_new(NULL);
    return verdict;
}

void verdict_free(Verdict *verdict) {
    g_free(verdict->run);
    g_free(verdict->pass);
    g_free(verdict->summary);
    g_string_free(verdict->detail, TRUE);
    g_free(verdict);
}

static void append_formatted(GString *out, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    append_printable(out, text, strlen(text));
}

bool verdict_fail(Verdict *verdict, VerdictKind kind, const char *run, const char *format, ...) {
    GString *summary = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    append_formatted(summary, format, arguments);
    va_end(arguments);
    g_free(verdict->run);
    g_free(verdict->summary);
    verdict->kind = kind;
    verdict->run = g_strdup(run);
    verdict->summary = g_string_free(summary, FALSE);
    return false;
}

void verdict_note(Verdict *verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(verdict->detail, format, arguments);
    va_end(arguments);
    g_string_append_c(verdict->detail, '\n');
}

void verdict_quote(Verdict *verdict, GBytes *text) {
    gsize size = 0;
    const char *start = g_bytes_get_data(text, &size), *end = start + size, *line = end;
    for (int count = 0; count < QUOTED_LINES && line > start; count++) {
        const char *earlier = memrchr(start, '\n', (size_t)(line - 1 - start));
        line = earlier ? earlier + 1 : start;
    }
    if (line > start) verdict_note(verdict, "...");
    while (line < end) {
        const char *stop = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((stop ? stop : end) - line);
        append_printable(verdict->detail, line, MIN(length, (size_t)QUOTED_LINE_BYTES));
        g_string_append(verdict->detail, length > QUOTED_LINE_BYTES ? "...\n" : "\n");
        line = stop ? stop + 1 : end;
    }
}

json_t *verdict_to_json(const Verdict *verdict) {
    const Counts *counts = &verdict->counts;
    return json_pack("{sb ss ss? ss? ss? ss sI sI sI si sf}", "ok", verdict->kind == VERDICT_OK, "kind",
                     kind_names[verdict->kind], "run", verdict->run, "pass", verdict->pass, "summary",
                     verdict->summary, "detail", verdict->detail->str, "allocs", (json_int_t)counts->allocs,
                     "frees", (json_int_t)counts->frees, "live", (json_int_t)counts->live, "status",
                     verdict->status, "seconds", verdict->seconds);
}

static const char *text_of(json_t *json, const char *key) {
    return json_string_value(json_object_get(json, key));
}

static json_int_t integer_of(json_t *json, const char *key) {
    return json_integer_value(json_object_get(json, key));
}

Verdict *verdict_from_json(json_t *json) {
    Verdict *verdict = verdict_new();
    while (verdict->kind < VERDICT_KIND_COUNT &&
           g_strcmp0(text_of(json, "kind"), kind_names[verdict->kind]) != 0)
        verdict->kind++;
    if (verdict->kind == VERDICT_KIND_COUNT) {
        verdict_fail(verdict, VERDICT_HARNESS, NULL, "the process that ran the checks left no result");
        return verdict;
    }
    verdict->run = g_strdup(text_of(json, "run"));
    verdict->pass = g_strdup(text_of(json, "pass"));
    verdict->summary = g_strdup(text_of(json, "summary"));
    g_string_assign(verdict->detail, text_of(json, "detail"));
    verdict->counts = (Counts){.allocs = integer_of(json, "allocs"),
                               .frees = integer_of(json, "frees"),
                               .live = integer_of(json, "live")};
    verdict->status = (int)integer_of(json, "status");
    verdict->seconds = json_number_value(json_object_get(json, "seconds"));
    return verdict;
}
