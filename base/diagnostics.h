/* Errors and warnings about a user's program, held as data and worded for a terminal by one module.
 *
 *     Diagnostic *error = diag_error(errors, ERROR_UNKNOWN_NAME, span, "unknown name `%s`", name);
 *     diag_help(error, "did you mean `%s`?", nearest);
 *     diag_edit(error, span, nearest);
 */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/error_codes.h"
#include "base/source.h"

#include <stdio.h>

/* Replaces the span, which may be empty, with the text. */
typedef struct {
    Span span;
    const char *text;
} Edit;

typedef struct {
    Span span;
    const char *message;
} Note;

typedef enum { DIAGNOSTIC_ERROR, DIAGNOSTIC_WARNING } Severity;

typedef struct {
    Arena *arena;
    ErrorCode code;
    Span span;
    const char *message;
    const char *help; /* or NULL */
    VEC(Note) notes;  /* other positions that explain it */
    VEC(Edit) edits;  /* together, one suggested fix; in source order */
    Severity severity;
    bool is_certain; /* the edits are no guess, so `ail check --fix` applies them */
} Diagnostic;

typedef struct {
    Arena *arena;
    VEC(Diagnostic *) list;
    bool truncated;     /* more were found than LIMIT_ERRORS */
    bool muted;         /* set while working on text whose errors would only follow from an earlier one */
    Diagnostic dropped; /* stands in for each error that is not kept */
} Diagnostics;

Diagnostics *diagnostics_new(Arena *arena);
/* Whether a new error would be kept. Ask before working out a costly hint. */
bool diagnostics_listening(const Diagnostics *errors);
/* Mutes the errors if `mute` is true. Returns the earlier setting, which the caller puts back. */
bool diagnostics_mute(Diagnostics *errors, bool mute);
/* Adds errors that were collected apart, in the same arena. */
void diagnostics_add_all(Diagnostics *errors, const Diagnostics *more);
/* Drops all but the first `count` errors. */
void diagnostics_rewind(Diagnostics *errors, uint32_t count);

/* Never returns NULL, even for an error that is not kept. */
__attribute__((format(printf, 4, 5))) Diagnostic *diag_error(Diagnostics *errors, ErrorCode code, Span span,
                                                             const char *format, ...);
__attribute__((format(printf, 4, 5))) Diagnostic *diag_warning(Diagnostics *errors, ErrorCode code, Span span,
                                                               const char *format, ...);
__attribute__((format(printf, 2, 3))) void diag_help(Diagnostic *error, const char *format, ...);
__attribute__((format(printf, 3, 4))) void diag_note(Diagnostic *error, Span span, const char *format, ...);
void diag_edit(Diagnostic *error, Span span, const char *text);
/* Suggests putting `before` and `after` around the span. */
void diag_wrap(Diagnostic *error, Span span, const char *before, const char *after);
/* Declares the edits given so far certain, unless they would remove a comment. */
void diag_certain(Diagnostic *error);
/* "error" or "warning". */
const char *severity_name(Severity severity);

/* Reads a file; on failure, reports it and returns NULL. */
Source *source_load(Arena *arena, const char *path, Diagnostics *errors);

/* Orders the list by file and position. */
void diagnostics_sort(Diagnostics *errors);
void diagnostics_append(GString *out, const Diagnostics *errors, bool colour);
/* Uses colour on a terminal, unless NO_COLOR is set. */
void diagnostics_print(FILE *stream, const Diagnostics *errors);
bool stream_wants_colour(FILE *stream);

#endif
