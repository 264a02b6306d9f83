#include "differential/requests.h"

#include "differential/compare.h"
#include "runtime/request.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_BYTES = 60 };

static const struct {
    const char *name, *shown;
    RtReach reach;
} kinds[] = {
#define REQUEST(id, name, reach, shown) [RT_REQUEST_##id] = {name, shown, RT_REACH_##reach},
#include "runtime/requests.def"
#undef REQUEST
};

static RtBytes bytes_of(GBytes *bytes) {
    return (RtBytes){g_bytes_get_data(bytes, NULL), (int64_t)g_bytes_get_size(bytes)};
}

static bool find_record(GBytes *recording, int64_t number, RtRecorded *found) {
    RtBytes rest = bytes_of(recording);
    *found = (RtRecorded){0};
    while (rt_next_record(&rest, found))
        if (number-- == 0) return true;
    return false;
}

static void append_quoted(GString *out, RtBytes text) {
    g_string_append(out, " \"");
    append_escaped(out, text.bytes, text.bytes + MIN(text.length, SHOWN_BYTES));
    g_string_append(out, text.length > SHOWN_BYTES ? "\"..." : "\"");
}

static char *describe(const RtRecorded *record) {
    const RtRequest *request = &record->request;
    GString *out = g_string_new(kinds[request->kind].name);
    const char *shown = kinds[request->kind].shown;
    if (strchr(shown, 's')) append_quoted(out, request->subject);
    if (strchr(shown, 'c')) append_quoted(out, request->content);
    if (strchr(shown, 'n')) g_string_append_printf(out, " %" PRId64, request->number);
    g_string_append_printf(out, " at %.*s:%u:%u", (int)record->file.length, record->file.bytes,
                           record->header->line, record->header->column);
    return g_string_free(out, FALSE);
}

static char *name_of(const RtRequest *request) {
    if (request->kind != RT_REQUEST_FOREIGN) return g_strdup(kinds[request->kind].name);
    GString *out = g_string_new("the foreign call `");
    append_escaped(out, request->subject.bytes, request->subject.bytes + request->subject.length);
    return g_string_free(g_string_append_c(out, '`'), FALSE);
}

bool was_refused(const Run *run) {
    return g_bytes_get_size(run->output[STREAM_REFUSAL]) > 0;
}

/* `record` is NULL if the run asked nothing more. */
static void note_request(Verdict *verdict, const Run *run, const RtRecorded *record, int name_width) {
    g_autofree char *text = record ? describe(record) : NULL;
    verdict_note(verdict, "%-*s | %s", name_width, run->name, record ? text : "(ends before this request)");
}

static bool changes_files(const RtRecorded *record) {
    return record && kinds[record->request.kind].reach == RT_REACH_CHANGES;
}

static GBytes *view_of(RtBytes text) {
    return g_bytes_new_static(text.bytes, (gsize)text.length);
}

static bool write_one_file(const RtRequest *a, const RtRequest *b) {
    return a->kind == b->kind && (a->kind == RT_REQUEST_WRITE_FILE || a->kind == RT_REQUEST_WRITE) &&
           a->descriptor == b->descriptor && a->subject.length == b->subject.length &&
           memcmp(a->subject.bytes, b->subject.bytes, (size_t)a->subject.length) == 0;
}

static bool fail_at(const Run *recorder, const RtRecorded *recorded, const Run *run, const RtRecorded *asked,
                    Verdict *verdict) {
    int name_width = (int)MAX(strlen(recorder->name), strlen(run->name));
    note_request(verdict, recorder, recorded, name_width);
    note_request(verdict, run, asked, name_width);
    if (recorded && asked && write_one_file(&recorded->request, &asked->request)) {
        g_autoptr(GBytes) wanted = view_of(recorded->request.content);
        g_autoptr(GBytes) written = view_of(asked->request.content);
        RtBytes path = asked->request.subject;
        g_autofree char *what = g_strdup_printf("what is written to %.*s", (int)path.length, path.bytes);
        return compare_written(what, recorder, wanted, run, written, verdict);
    }
    return verdict_fail(verdict,
                        changes_files(recorded) || changes_files(asked) ? VERDICT_FILES : VERDICT_REQUESTS,
                        run->name, "request %" PRId64 " to the system differs from that of %s",
                        run->requests + 1, recorder->name);
}

bool compare_requests(const Run *recorder, const Run *run, Verdict *verdict) {
    RtRecorded asked, recorded;
    bool has_asked = find_record(run->output[STREAM_REFUSAL], 0, &asked);
    if (has_asked && run == recorder) {
        g_autofree char *request = describe(&asked);
        verdict_note(verdict, "%s", request);
        g_autofree char *name = name_of(&asked.request);
        return verdict_fail(
            verdict, VERDICT_EXTERNAL, NULL,
            "%s has effects that cannot be contained; --allow-external lets them happen, once", name);
    }
    if (!has_asked && (!run->reported || run->requests == recorder->requests)) return true;
    bool has_recorded = find_record(recorder->recording, run->requests, &recorded);
    if (!has_asked && !has_recorded) return true;
    return fail_at(recorder, has_recorded ? &recorded : NULL, run, has_asked ? &asked : NULL, verdict);
}

bool each_written_file(const Run *recorder, bool (*visit)(const char *path, GBytes *content, void *context),
                       void *context) {
    RtBytes rest = bytes_of(recorder->recording);
    for (RtRecorded record = {0}; rt_next_record(&rest, &record);) {
        const RtRequest *request = &record.request;
        if (request->kind != RT_REQUEST_WRITE_FILE || record.header->error || record.header->numbers[0])
            continue;
        g_autofree char *written = g_strndup(request->subject.bytes, (gsize)request->subject.length);
        g_autofree char *path = g_canonicalize_filename(written, NULL);
        g_autoptr(GBytes) content = view_of(request->content);
        if (!visit(path, content, context)) return false;
    }
    return true;
}
