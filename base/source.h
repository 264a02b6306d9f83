/* Source files, and places in them. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/arena.h"

#include <glib.h>

typedef struct {
    const char *path; /* as the user spelled it */
    const char *text; /* with a NUL after it */
    uint32_t length;
} Source;

typedef struct {
    const Source *source;
    uint32_t start, end;   /* byte offsets into the text */
    uint32_t line, column; /* of `start`, from 1; columns count characters */
} Span;

Source *source_from_text(Arena *arena, const char *path, const char *text, size_t length);
/* NULL, with the cause in `error`, unless the file is UTF-8 text of a size that we accept. */
Source *source_read(Arena *arena, const char *path, GError **error);

/* Appends the span's first line and, under it, marks below the span. */
void span_append_excerpt(GString *out, Span span);

#endif
