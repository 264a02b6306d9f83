/* Collecting errors, and wording them for a terminal. */
#include "base/diagnostics.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *error_code_name(ErrorCode code) {
#define ERROR_CODE_NAME(id, text) text,
    static const char *const names[] = {ERROR_CODES(ERROR_CODE_NAME)};
#undef ERROR_CODE_NAME
    return names[code];
}

Diagnostics *diagnostics_new(Arena *arena) {
    Diagnostics *errors = NEW(arena, Diagnostics);
    errors->arena = errors->dropped.arena = arena;
    return errors;
}

bool diagnostics_listening(const Diagnostics *errors) {
    return !errors->muted && errors->list.count < LIMIT_ERRORS;
}

bool diagnostics_mute(Diagnostics *errors, bool mute) {
    bool was_muted = errors->muted;
    errors->muted |= mute;
    return was_muted;
}

static bool admit(Diagnostics *errors) {
    errors->truncated |= !errors->muted && !diagnostics_listening(errors);
    return diagnostics_listening(errors);
}

void diagnostics_add_all(Diagnostics *errors, const Diagnostics *more) {
    EACH (i, more->list)
        if (admit(errors)) PUSH(errors->arena, errors->list, more->list.items[i]);
    errors->truncated |= more->truncated;
}

void diagnostics_rewind(Diagnostics *errors, uint32_t count) {
    errors->list.count = count;
    errors->truncated &= count == LIMIT_ERRORS;
}

__attribute__((format(printf, 3, 0))) static Diagnostic *add(Diagnostics *errors, Diagnostic found,
                                                             const char *format, va_list arguments) {
    if (!admit(errors)) return &errors->dropped;
    found.message = arena_vprintf(errors->arena, format, arguments);
    Diagnostic *kept = arena_copy(errors->arena, &found, sizeof found);
    PUSH(errors->arena, errors->list, kept);
    return kept;
}

Diagnostic *diag_error(Diagnostics *errors, ErrorCode code, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *error =
        add(errors, (Diagnostic){errors->arena, code, span, .severity = DIAGNOSTIC_ERROR}, format, arguments);
    va_end(arguments);
    return error;
}

Diagnostic *diag_warning(Diagnostics *errors, ErrorCode code, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *warning = add(errors, (Diagnostic){errors->arena, code, span, .severity = DIAGNOSTIC_WARNING},
                              format, arguments);
    va_end(arguments);
    return warning;
}

const char *severity_name(Severity severity) {
    return severity == DIAGNOSTIC_WARNING ? "warning" : "error";
}

static bool is_kept(const Diagnostic *error) {
    return error->message != NULL;
}

void diag_help(Diagnostic *error, const char *format, ...) {
    if (!is_kept(error)) return;
    va_list arguments;
    va_start(arguments, format);
    error->help = arena_vprintf(error->arena, format, arguments);
    va_end(arguments);
}

void diag_note(Diagnostic *error, Span span, const char *format, ...) {
    if (!is_kept(error)) return;
    va_list arguments;
    va_start(arguments, format);
    Note note = {span, arena_vprintf(error->arena, format, arguments)};
    va_end(arguments);
    PUSH(error->arena, error->notes, note);
}

void diag_edit(Diagnostic *error, Span span, const char *text) {
    if (!is_kept(error)) return;
    PUSH(error->arena, error->edits, ((Edit){span, arena_string(error->arena, text, strlen(text))}));
}

void diag_wrap(Diagnostic *error, Span span, const char *before, const char *after) {
    if (!is_kept(error)) return;
    diag_edit(error, span_start(span), before);
    diag_edit(error, span_end(span), after);
}

static int64_t count_semicolons(const char *text, size_t length) {
    int64_t count = 0;
    for (size_t i = 0; i < length; i++) count += text[i] == ';';
    return count;
}

/* Every comment starts with a `;`. Edits that only move text put back as many as they take. */
void diag_certain(Diagnostic *error) {
    int64_t lost = 0;
    EACH (i, error->edits) {
        const Edit *edit = &error->edits.items[i];
        lost +=
            count_semicolons(edit->span.source->text + edit->span.start, edit->span.end - edit->span.start) -
            count_semicolons(edit->text, strlen(edit->text));
    }
    error->is_certain = error->edits.count > 0 && lost <= 0;
}

Source *source_load(Arena *arena, const char *path, Diagnostics *errors) {
    g_autoptr(GError) cause = NULL;
    Source *source = source_read(arena, path, &cause);
    if (!source) {
        Span file = {.source = source_from_text(errors->arena, path, "", 0)};
        diag_error(errors, ERROR_UNREADABLE_FILE, file, "%s", cause->message);
    }
    return source;
}

static int compare_places(const void *left, const void *right, G_GNUC_UNUSED void *context) {
    Span a = (*(Diagnostic *const *)left)->span, b = (*(Diagnostic *const *)right)->span;
    if (a.source != b.source) return strcmp(a.source->path, b.source->path);
    return (a.start > b.start) - (a.start < b.start);
}

void diagnostics_sort(Diagnostics *errors) {
    g_qsort_with_data((void *)errors->list.items, (int)errors->list.count, sizeof(Diagnostic *),
                      compare_places, NULL);
}

typedef struct {
    const char *error, *warning, *note, *help, *bold, *reset;
} Palette;

static void append_text(GString *out, const char *text) {
    append_printable(out, text, strlen(text));
}

static void append_place(GString *out, Span span) {
    append_text(out, span.source->path);
    if (span.line) g_string_append_printf(out, ":%u:%u", span.line, span.column);
}

static void append_diagnostic(GString *out, const Diagnostic *error, const Palette *palette) {
    const char *colour = error->severity == DIAGNOSTIC_WARNING ? palette->warning : palette->error;
    g_string_append(out, palette->bold);
    append_place(out, error->span);
    g_string_append_printf(out, ": %s%s:%s %s", colour, severity_name(error->severity), palette->reset,
                           palette->bold);
    append_text(out, error->message);
    g_string_append_printf(out, "%s\n", palette->reset);
    span_append_coloured_excerpt(out, error->span, colour);
    EACH (i, error->notes) {
        const Note *note = &error->notes.items[i];
        append_place(out, note->span);
        g_string_append_printf(out, ": %snote:%s ", palette->note, palette->reset);
        append_text(out, note->message);
        g_string_append_c(out, '\n');
        span_append_coloured_excerpt(out, note->span, palette->note);
    }
    if (!error->help) return;
    g_string_append_printf(out, "%shelp:%s ", palette->help, palette->reset);
    append_text(out, error->help);
    g_string_append_c(out, '\n');
}

void diagnostics_append(GString *out, const Diagnostics *errors, bool colour) {
    static const Palette plain = {"", "", "", "", "", ""};
    static const Palette coloured = {"\033[1;31m", "\033[1;33m", "\033[1;36m",
                                     "\033[1;32m", "\033[1m",    "\033[0m"};
    EACH (i, errors->list) {
        if (i > 0) g_string_append_c(out, '\n');
        append_diagnostic(out, errors->list.items[i], colour ? &coloured : &plain);
    }
    if (errors->truncated && errors->list.count > 0)
        g_string_append_printf(out, "\nonly the first %d %ss are shown\n", LIMIT_ERRORS,
                               severity_name(errors->list.items[0]->severity));
}

bool stream_wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    int fd = stream == stdout ? STDOUT_FILENO : fileno(stream); /* the stdout of `ail` is a custom stream */
    return isatty(fd) && !(refusal && *refusal) && g_strcmp0(getenv("TERM"), "dumb") != 0;
}

void diagnostics_print(FILE *stream, const Diagnostics *errors) {
    g_autoptr(GString) text = g_string_new(NULL);
    diagnostics_append(text, errors, stream_wants_colour(stream));
    (void)fputs(text->str, stream);
}
