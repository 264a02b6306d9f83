/* Reading source files, and showing positions in them. */
#include "base/source.h"

#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* How many characters of a long line an excerpt shows before the span, and from its start on. */
enum { SHOWN_BEFORE = 100, SHOWN_AFTER = 120, READ_SIZE = 64 << 10 };

Source *source_from_text(Arena *arena, const char *path, const char *text, size_t length) {
    Source *source = NEW(arena, Source);
    length = MIN(length, (size_t)LIMIT_SOURCE_BYTES + 1); /* enough for the reader to refuse it */
    *source = (Source){arena_string(arena, path, strlen(path)), arena_string(arena, text, length), length};
    return source;
}

static Source *fail_to_read(int cause, GError **error) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "cannot read the file: %s",
                cause == EISDIR ? "it is a folder (a directory)" : strerror(cause));
    return NULL;
}

/* Unlike g_file_get_contents, this stops at the limit, even on an endless device. */
Source *source_read_descriptor(Arena *arena, int descriptor, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    char buffer[READ_SIZE];
    ssize_t count = 0;
    while (text->len <= LIMIT_SOURCE_BYTES && (count = read(descriptor, buffer, sizeof buffer)) > 0)
        g_string_append_len(text, buffer, count);
    if (count < 0) return fail_to_read(errno, error);
    if (text->len <= LIMIT_SOURCE_BYTES) return source_from_text(arena, path, text->str, text->len);
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "the file is larger than the limit of %d MiB",
                LIMIT_SOURCE_BYTES >> 20);
    return NULL;
}

Source *source_read(Arena *arena, const char *path, GError **error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail_to_read(errno, error);
    Source *source = source_read_descriptor(arena, descriptor, path, error);
    close(descriptor);
    return source;
}

static bool starts_character(char byte) {
    return (byte & 0xC0) != 0x80;
}

Span source_span(const Source *source) {
    static const char mark[] = "\xEF\xBB\xBF";
    uint32_t start = strncmp(source->text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    return (Span){source, start, source->length, 1, 1};
}

Span span_within(Span from, uint32_t start, uint32_t end) {
    Span span = {from.source, start, end, from.line, from.column};
    for (uint32_t at = from.start; at < start; at++) {
        char byte = from.source->text[at];
        span.line += byte == '\n';
        span.column = byte == '\n' ? 1 : span.column + starts_character(byte);
    }
    return span;
}

Span span_start(Span span) {
    return span_within(span, span.start, span.start);
}

char *span_text(Arena *arena, Span span) {
    return arena_string(arena, span.source->text + span.start, span.end - span.start);
}

Span span_end(Span span) {
    return span_within(span, span.end, span.end);
}

/* Appends one character, and returns its length in the text. */
static size_t append_printable_character(GString *out, const char *text, size_t length) {
    gunichar character = g_utf8_get_char_validated(text, (gssize)length);
    bool valid = g_unichar_validate(character);
    bool safe = valid && (character == '\t' || !g_unichar_iscntrl(character));
    g_string_append_unichar(out, safe ? character : 0xFFFD);
    return valid ? (size_t)g_unichar_to_utf8(character, NULL) : 1;
}

void append_printable(GString *out, const char *text, size_t length) {
    for (size_t at = 0; at < length;) at += append_printable_character(out, text + at, length - at);
}

/* Appends `fill` once for each terminal cell that the printable text takes. */
static void append_cells(GString *out, const char *text, const char *end, char fill) {
    for (; text < end; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_iszerowidth(character)) continue;
        g_string_append_c(out, character == '\t' && fill == ' ' ? '\t' : fill);
        if (g_unichar_iswide(character)) g_string_append_c(out, fill);
    }
}

static bool ends_line(const Source *source, uint32_t at) {
    const char *text = source->text + at;
    return at >= source->length || text[0] == '\n' || (text[0] == '\r' && text[1] == '\n');
}

/* The part of the span's first line that is shown, and where the span lies in it. */
typedef struct {
    GString *text;
    size_t start, end;
} Excerpt;

static Excerpt cut_excerpt(Span span) {
    const char *text = span.source->text;
    uint32_t first = source_span(span.source).start, from = span.start, to = span.start;
    for (int shown = 0; from > first && text[from - 1] != '\n' && shown < SHOWN_BEFORE;)
        shown += starts_character(text[--from]);
    for (int shown = 0; !ends_line(span.source, to); to++)
        if (starts_character(text[to]) && ++shown > SHOWN_AFTER) break;
    uint32_t marked = MIN(span.end, to);

    Excerpt excerpt = {.text = g_string_new(from > first && text[from - 1] != '\n' ? "..." : "")};
    append_printable(excerpt.text, text + from, span.start - from);
    excerpt.start = excerpt.text->len;
    append_printable(excerpt.text, text + span.start, marked - span.start);
    excerpt.end = excerpt.text->len;
    append_printable(excerpt.text, text + marked, to - marked);
    if (!ends_line(span.source, to)) g_string_append(excerpt.text, "...");
    return excerpt;
}

void span_append_coloured_excerpt(GString *out, Span span, const char *colour) {
    if (!span.source || span.line == 0) return;
    Excerpt excerpt = cut_excerpt(span);
    const char *line = excerpt.text->str;
    size_t before = out->len;
    g_string_append_printf(out, "%5u", span.line);
    int gutter = (int)(out->len - before);
    g_string_append_printf(out, " | %s\n%*s | ", line, gutter, "");
    append_cells(out, line, line + excerpt.start, ' ');
    g_string_append(out, colour);
    size_t unmarked = out->len;
    append_cells(out, line + excerpt.start, line + excerpt.end, '^');
    if (out->len == unmarked) g_string_append_c(out, '^');
    g_string_append(out, *colour ? "\033[0m\n" : "\n");
    g_string_free(excerpt.text, TRUE);
}

void span_append_excerpt(GString *out, Span span) {
    span_append_coloured_excerpt(out, span, "");
}
