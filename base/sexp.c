/* The reader: checks a text's encoding, and builds lists from the scanner's tokens. */
#include "base/sexp.h"

#include "base/limits.h"
#include "base/scanner.h"

#include <string.h>

typedef struct {
    Scanner scanner;
    SexpFile *file;
    GArray *pending; /* each open list, followed by its items so far */
    GArray *open;    /* the open lists, as indexes into `pending` */
    uint32_t forms;
    const ParenPatches *patches;
    uint32_t next_patch;
    uint32_t earlier_errors;
} Reader;

static void move_items(Reader *reader, Sexp *list, uint32_t first) {
    list->kind = SEXP_LIST;
    list->count = reader->pending->len - first;
    list->items = arena_copy(reader->scanner.arena, &g_array_index(reader->pending, Sexp, first),
                             list->count * sizeof(Sexp));
    g_array_set_size(reader->pending, first);
}

static uint32_t innermost_list(const Reader *reader) {
    return g_array_index(reader->open, uint32_t, reader->open->len - 1);
}

static void close_list(Reader *reader, uint32_t end) {
    uint32_t index = innermost_list(reader);
    Sexp *list = &g_array_index(reader->pending, Sexp, index);
    list->span.end = end;
    move_items(reader, list, index + 1);
    g_array_set_size(reader->open, reader->open->len - 1);
}

/* Returns the error to report, after dropping those that may follow from it. */
static Diagnostics *abandon(Reader *reader) {
    reader->file->abandoned = true;
    diagnostics_rewind(reader->scanner.errors, reader->earlier_errors);
    return reader->scanner.errors;
}

static void count_form(Reader *reader, Span span) {
    if (++reader->forms <= LIMIT_FORMS) return;
    diag_help(diag_error(abandon(reader), ERROR_LIMIT, span,
                         "the file has more atoms, lists and comments than the limit of %d", LIMIT_FORMS),
              "split it into modules");
}

static void add_form(Reader *reader, const Sexp *form, bool opens) {
    if (opens) g_array_append_val(reader->open, reader->pending->len);
    g_array_append_vals(reader->pending, form, 1);
    if (reader->open->len > LIMIT_NESTING)
        diag_error(abandon(reader), ERROR_LIMIT, form->span, "nesting is deeper than the limit of %d levels",
                   LIMIT_NESTING);
}

/* Applies the patches up to this token. Returns whether it is to be skipped. */
static bool apply_patches(Reader *reader, const Sexp *token) {
    while (reader->patches && reader->next_patch < reader->patches->count) {
        ParenPatch patch = reader->patches->items[reader->next_patch];
        if (patch.offset > token->span.start) break;
        reader->next_patch++;
        if (!patch.insert) return true;
        if (reader->open->len > 0) close_list(reader, patch.offset);
    }
    return false;
}

static void read_close(Reader *reader, Span span) {
    if (reader->open->len > 0) {
        close_list(reader, span.end);
        return;
    }
    reader->file->unbalanced = true;
    diag_edit(diag_error(reader->scanner.errors, ERROR_EXTRA_PAREN, span, "extra `)`: it closes nothing"),
              span, "");
}

static void read_end(Reader *reader) {
    if (reader->open->len == 0) return;
    reader->file->unbalanced = true;
    Span open = g_array_index(reader->pending, Sexp, innermost_list(reader)).span;
    diag_error(reader->scanner.errors, ERROR_MISSING_PAREN, open, "missing `)`: this `(` is never closed");
    while (reader->open->len > 0) close_list(reader, reader->scanner.end);
}

static void read_tokens(Reader *reader) {
    while (!reader->file->abandoned) {
        Sexp token;
        TokenKind kind = scanner_next(&reader->scanner, &token);
        if (apply_patches(reader, &token)) continue;
        bool ends_list = kind == TOKEN_CLOSE && reader->open->len > 0;
        if (kind != TOKEN_END && !ends_list) count_form(reader, token.span);
        if (reader->file->abandoned) return;
        switch (kind) {
        case TOKEN_OPEN:
        case TOKEN_ATOM: add_form(reader, &token, kind == TOKEN_OPEN); break;
        case TOKEN_CLOSE: read_close(reader, token.span); break;
        case TOKEN_COMMENT: PUSH(reader->scanner.arena, reader->file->comments, token.span); break;
        case TOKEN_ENDLESS_STR:
            diag_help(
                diag_error(abandon(reader), ERROR_BAD_LITERAL, token.span, "this Str has no closing quote"),
                "end it with `\"`, and write a quote inside it as `\\\"`");
            break;
        case TOKEN_END: read_end(reader); return;
        }
    }
}

SexpFile *sexp_read_span(Arena *arena, Span span, const ParenPatches *patches, Diagnostics *errors) {
    enum { USUAL_DEPTH = 64 };
    g_autoptr(GArray) pending = g_array_sized_new(FALSE, FALSE, sizeof(Sexp), USUAL_DEPTH);
    g_autoptr(GArray) open = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), USUAL_DEPTH);
    Reader reader = {.scanner = scanner_new(arena, span, errors),
                     .file = NEW(arena, SexpFile),
                     .pending = pending,
                     .open = open,
                     .patches = patches,
                     .earlier_errors = errors->list.count};
    reader.file->top.span = span;
    read_tokens(&reader);
    if (!reader.file->abandoned) move_items(&reader, &reader.file->top, 0);
    return reader.file;
}

static bool looks_like_utf16(const Source *source) {
    const char *text = source->text;
    if (g_str_has_prefix(text, "\xFF\xFE") || g_str_has_prefix(text, "\xFE\xFF")) return true;
    if (source->length < 4) return false;
    int letter = text[0] ? 0 : 1;
    return g_ascii_isprint(text[letter]) && text[letter + 2] && !text[1 - letter] && !text[3 - letter];
}

static bool check_text(Span whole, Diagnostics *errors) {
    const Source *source = whole.source;
    Span start = span_start(whole);
    if (source->length > LIMIT_SOURCE_BYTES) {
        diag_error(errors, ERROR_LIMIT, start, "the text is larger than the limit of %d MiB",
                   LIMIT_SOURCE_BYTES >> 20);
        return false;
    }
    const char *bad;
    if (g_utf8_validate_len(source->text, source->length, &bad)) return true;
    Span position = span_within(whole, bad - source->text, bad - source->text + 1);
    if (looks_like_utf16(source))
        diag_help(diag_error(errors, ERROR_ENCODING, start, "the file is UTF-16, not UTF-8"),
                  "save it as UTF-8, or convert it with `iconv -f UTF-16 -t UTF-8`");
    else if (memchr(source->text, '\0', source->length))
        diag_error(errors, ERROR_ENCODING, position,
                   "the file is binary, not UTF-8 text: it holds a NUL byte");
    else
        diag_help(diag_error(errors, ERROR_ENCODING, position, "byte 0x%02X is not valid UTF-8",
                             (unsigned char)*bad),
                  "the file is binary or in another encoding; save it as UTF-8");
    return false;
}

SexpFile *sexp_read(Arena *arena, const Source *source, Diagnostics *errors) {
    Span whole = source_span(source);
    if (check_text(whole, errors)) return sexp_read_span(arena, whole, NULL, errors);
    SexpFile *file = NEW(arena, SexpFile);
    *file = (SexpFile){.top.span = whole, .abandoned = true};
    return file;
}

bool sexp_is_name(const Sexp *sexp, const char *name) {
    return sexp->kind == SEXP_NAME && strcmp(sexp->text, name) == 0;
}

const char *sexp_head(const Sexp *sexp) {
    return sexp->kind == SEXP_LIST && sexp->count > 0 && sexp->items[0].kind == SEXP_NAME
               ? sexp->items[0].text
               : NULL;
}

/* The last item that starts before the offset, or NULL. */
static const Sexp *item_before(const Sexp *list, uint32_t offset) {
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &list->items[low - 1] : NULL;
}

const Sexp *sexp_list_around(const Sexp *top, uint32_t offset) {
    for (;;) {
        const Sexp *item = item_before(top, offset);
        if (!item || item->kind != SEXP_LIST || item->span.end <= offset) return top;
        top = item;
    }
}

bool sexp_has_head(const Sexp *sexp, const char *head) {
    return sexp->kind == SEXP_LIST && sexp->count > 0 && sexp_is_name(&sexp->items[0], head);
}
