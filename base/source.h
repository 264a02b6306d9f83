/* Source files, and positions in them. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *path; /* as the user spelled it */
    const char *text; /* with a NUL after it */
    uint32_t length;
} Source;

typedef struct {
    const Source *source;
    uint32_t start, end;   /* byte offsets into the text */
    uint32_t line, column; /* of `start`, from 1; columns count characters. Line 0 is the file as a whole. */
} Span;

/* Copies the path and the text. */
Source *source_from_text(Arena *arena, const char *path, const char *text, size_t length);
/* NULL, with the cause in `error`, if the file cannot be read or is too large. The reader checks the
 * encoding. */
Source *source_read(Arena *arena, const char *path, GError **error);
/* The same for a file that is open; `path` only names it. */
Source *source_read_descriptor(Arena *arena, int descriptor, const char *path, GError **error);

/* All of the text after any byte-order mark. */
Span source_span(const Source *source);
/* The bytes from `start` to `end`, neither of which lies before `from`. It counts lines from `from`, so pass
 * a span that is near. */
Span span_within(Span from, uint32_t start, uint32_t end);
/* The empty spans just before and just after this one. */
Span span_start(Span span);
Span span_end(Span span);
char *span_text(Arena *arena, Span span);

/* Appends the span's first line and, under it, marks below the span. */
void span_append_excerpt(GString *out, Span span);
/* The same, with the marks in a terminal colour, given as its escape sequence. */
void span_append_coloured_excerpt(GString *out, Span span, const char *colour);
/* Appends text with U+FFFD for each control character or stray byte, which a terminal would obey. */
void append_printable(GString *out, const char *text, size_t length);

#endif
