/* Reads values and positions.
 *
 *     VALUE = %variable | $static | Int | Float | TEXT | Layout | (null TYPE) | (float-bits Int)
 *     TEXT  = Str | (bytes Int*)
 *     SITE  = @LINE:COLUMN | @ORIGIN/LINE:COLUMN | @-
 */
#include "mir/text/reader.h"

#include <string.h>

static const char *read_bytes(MirReader *reader, const Sexp *list) {
    char *bytes = arena_alloc(reader->program->arena, list->count);
    for (uint32_t i = 1; i < list->count; i++) {
        const Sexp *byte = &list->items[i];
        if (byte->kind != SEXP_INT || byte->integer < 0 || byte->integer > UINT8_MAX) {
            read_fail(reader, byte, "expected a byte, from 0 to 255");
            return NULL;
        }
        bytes[i - 1] = (char)byte->integer;
    }
    return bytes;
}

const char *take_text(MirReader *reader, Unread *items, size_t *length) {
    const Sexp *text = peek_item(items);
    if (text && sexp_has_head(text, "bytes")) {
        items->next++;
        *length = text->count - 1;
        return read_bytes(reader, text);
    }
    text = take_kind(reader, items, SEXP_STR, "text in quotes");
    if (!text) return NULL;
    *length = text->count;
    return arena_string(reader->program->arena, text->text, text->count);
}

/* A layout's name stands for its immediate, its closure without captures, or its empty collection. */
static MirValue *read_bare_layout(MirReader *reader, const Sexp *name) {
    MirLayout *layout = scope_find(reader, &reader->layouts, name);
    if (!layout) return NULL;
    if (layout->id <= 0) return mir_word(reader->program, layout->type, layout->id);
    MirValue *object = g_hash_table_lookup(reader->bare_objects, layout);
    if (object) return object;
    object = mir_object(reader->program, layout, NO_VALUES);
    g_hash_table_insert(reader->bare_objects, layout, object);
    note_written(reader, object, name);
    return object;
}

static MirValue *read_compound(MirReader *reader, const Sexp *form) {
    Unread items = {form, 1};
    if (sexp_has_head(form, "null")) {
        MirType *type = take_reference(reader, &items, &reader->types);
        return type && take_end(reader, &items) ? mir_word(reader->program, type, 0) : NULL;
    }
    if (sexp_has_head(form, "float-bits")) {
        const Sexp *bits = take_kind(reader, &items, SEXP_INT, "a number");
        if (!bits || !take_end(reader, &items)) return NULL;
        return mir_word(reader->program, reader->program->float_type, bits->integer);
    }
    read_fail(reader, form, "expected a value");
    return NULL;
}

MirValue *take_value(MirReader *reader, Unread *items) {
    const Sexp *form = peek_item(items);
    if (form && (form->kind == SEXP_STR || sexp_has_head(form, "bytes"))) {
        size_t length = 0;
        const char *bytes = take_text(reader, items, &length);
        return bytes ? mir_text(reader->program, bytes, length) : NULL;
    }
    form = take_item(reader, items, "a value");
    if (!form) return NULL;
    if (form->kind == SEXP_INT || form->kind == SEXP_CHAR) return mir_int(reader->program, form->integer);
    if (form->kind == SEXP_FLOAT) return mir_float(reader->program, form->real);
    if (starts_with(form, '%')) return scope_find(reader, &reader->variables, form);
    if (starts_with(form, '$')) return scope_find(reader, &reader->statics, form);
    return form->kind == SEXP_NAME ? read_bare_layout(reader, form) : read_compound(reader, form);
}

/* Takes digits and the character that must follow them. */
static bool take_number(const char **text, char after, uint32_t *number) {
    if (!g_ascii_isdigit(**text)) return false;
    char *end = NULL;
    uint64_t wide = g_ascii_strtoull(*text, &end, 10);
    if (wide > UINT32_MAX || *end != after) return false;
    *number = (uint32_t)wide;
    *text = end + 1;
    return true;
}

/* Each origin has its own copy of its function's name, so that address tells origins apart. */
static const MirSite *site_like(MirReader *reader, const MirSite *origin, uint32_t line, uint32_t column) {
    char key[64];
    g_snprintf(key, sizeof key, "%p %u %u", (const void *)origin->function, line, column);
    const MirSite *site = g_hash_table_lookup(reader->sites, key);
    if (site) return site;
    site = mir_site_new(reader->program, (RtSite){origin->position.file, line, column}, origin->function,
                        origin->inlined_at);
    g_hash_table_insert(reader->sites, arena_string(reader->arena, key, strlen(key)), (void *)site);
    return site;
}

bool take_site(MirReader *reader, Unread *items, const MirSite *context, const MirSite **site) {
    const Sexp *word = peek_item(items);
    if (!starts_with(word, '@')) return true;
    *site = NULL;
    if (take_word(items, "@-")) return true;
    items->next++;

    const char *text = word->text + 1;
    uint32_t origin = 0, line = 0, column = 0;
    if (take_number(&text, '/', &origin)) {
        if (origin < 1 || origin > reader->origins.count)
            return read_fail(reader, word, "origin %u has not been declared", origin);
        context = reader->origins.items[origin - 1];
    }
    if (!take_number(&text, ':', &line) || !take_number(&text, '\0', &column))
        return read_fail(reader, word, "a position is `@LINE:COLUMN`, `@ORIGIN/LINE:COLUMN` or `@-`");
    if (!context)
        return read_fail(reader, word, "this position needs an origin, as in `@1/%u:%u`", line, column);
    *site = site_like(reader, context, line, column);
    return true;
}

const MirSite *site_in_text(MirReader *reader, const Sexp *form, const char *function) {
    RtSite position = {form->span.source->path, form->span.line, form->span.column};
    return mir_site_new(reader->program, position, function, NULL);
}
