#include "differential/compare.h"

#include "differential/judge.h"

#include <string.h>

/* How much of a long line is shown before the first byte that differs, and from there on. */
enum { SHOWN_BEFORE = 100, SHOWN_AFTER = 100 };

typedef struct {
    const char *name;
    const char *bytes;
    size_t length;
} Text;

typedef struct {
    size_t offset, line_start, line; /* lines count from 1 */
} Parting;

static Text text_of(const char *name, GBytes *bytes) {
    const char *data = g_bytes_get_data(bytes, NULL);
    return (Text){name, data ? data : "", g_bytes_get_size(bytes)};
}

static Parting find_parting(Text a, Text b) {
    Parting at = {.line = 1};
    for (; at.offset < MIN(a.length, b.length) && a.bytes[at.offset] == b.bytes[at.offset]; at.offset++) {
        if (a.bytes[at.offset] != '\n') continue;
        at.line++;
        at.line_start = at.offset + 1;
    }
    return at;
}

void append_escaped(GString *out, const char *at, const char *end) {
    while (at < end) {
        gunichar character = g_utf8_get_char_validated(at, end - at);
        if (g_unichar_validate(character) && g_unichar_isprint(character)) {
            g_string_append_unichar(out, character);
            at = g_utf8_next_char(at);
        } else {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*at++);
        }
    }
}

static void note_line(Verdict *verdict, Text text, Parting at, int name_width) {
    size_t from = at.offset - MIN(at.offset - at.line_start, (size_t)SHOWN_BEFORE), to = at.offset;
    while (to < text.length && to < at.offset + SHOWN_AFTER && text.bytes[to] != '\n') to++;
    g_autoptr(GString) line = g_string_new(from > at.line_start ? "..." : "");
    append_escaped(line, text.bytes + from, text.bytes + to);
    if (to == text.length)
        g_string_append(line, from == to ? "(ends before this line)" : "(ends without a newline)");
    else if (text.bytes[to] != '\n')
        g_string_append(line, "...");
    verdict_note(verdict, "%-*s | %s", name_width, text.name, line->str);
}

static void note_lines(Verdict *verdict, Text expected, Text actual, Parting at) {
    int name_width = (int)MAX(strlen(expected.name), strlen(actual.name));
    note_line(verdict, expected, at, name_width);
    note_line(verdict, actual, at, name_width);
}

static bool is_equal(Text a, Text b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static bool compare_texts(VerdictKind kind, const char *what, Text expected, Text actual, Verdict *verdict) {
    if (is_equal(expected, actual)) return true;
    Parting at = find_parting(expected, actual);
    note_lines(verdict, expected, actual, at);
    return verdict_fail(verdict, kind, actual.name, "%s differs from %s at line %zu", what, expected.name,
                        at.line);
}

static Text output_of(const Run *run, Stream stream) {
    return text_of(run->name, run->output[stream]);
}

bool compare_with_expected_stdout(GBytes *expected, const Run *run, Verdict *verdict) {
    return compare_texts(VERDICT_EXPECTED, "stdout", text_of("expected", expected),
                         output_of(run, STREAM_OUT), verdict);
}

bool compare_written(const char *what, const Run *expected, GBytes *wanted, const Run *run, GBytes *written,
                     Verdict *verdict) {
    return compare_texts(VERDICT_FILES, what, text_of(expected->name, wanted), text_of(run->name, written),
                         verdict);
}

static bool compare_stream(VerdictKind kind, Stream stream, const Run *expected, const Run *run,
                           Verdict *verdict) {
    return compare_texts(kind, stream_names[stream], output_of(expected, stream), output_of(run, stream),
                         verdict);
}

static bool compare_status(const Run *expected, const Run *run, Verdict *verdict) {
    return expected->child.result.code == run->child.result.code ||
           verdict_fail(verdict, VERDICT_STATUS, run->name, "the exit status is %d, but %d in %s",
                        run->child.result.code, expected->child.result.code, expected->name);
}

bool compare_behaviour(const Run *expected, const Run *run, Verdict *verdict) {
    return compare_stream(VERDICT_STDOUT, STREAM_OUT, expected, run, verdict) &&
           compare_stream(VERDICT_STDERR, STREAM_ERR, expected, run, verdict) &&
           compare_status(expected, run, verdict);
}

bool compare_counts(const Run *expected, const Run *run, Verdict *verdict) {
    Counts a = expected->counts, b = run->counts;
    if (a.allocs == b.allocs && a.frees == b.frees && a.live == b.live) return true;
    note_counts(verdict, expected);
    note_counts(verdict, run);
    return verdict_fail(verdict, VERDICT_COUNTS, run->name, "the counts differ from %s", expected->name);
}

/* Whether a limit, and not the program, ended the trace at this place. */
static bool is_cut_short(const Run *run, Parting at) {
    return run->child.result.end != CHILD_EXITED && run->child.result.end != CHILD_SIGNALLED &&
           at.offset == g_bytes_get_size(run->output[STREAM_TRACE]);
}

void compare_traces(const Run *expected, const Run *run, Verdict *verdict) {
    Text wanted = output_of(expected, STREAM_TRACE), actual = output_of(run, STREAM_TRACE);
    Parting at = find_parting(wanted, actual);
    if (is_cut_short(expected, at) || is_cut_short(run, at)) {
        verdict_note(verdict, "the first %zu RC events agree; a limit cut the traces short there",
                     at.line - 1);
    } else if (is_equal(wanted, actual)) {
        verdict_note(verdict, "all %zu RC events agree when they are traced", at.line - 1);
    } else {
        verdict_note(verdict, "the engines first part at RC event %zu:", at.line);
        note_lines(verdict, wanted, actual, at);
    }
}
