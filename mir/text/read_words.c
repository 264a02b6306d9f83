/* The reader's small steps: names in scopes, and taking the items of a list one by one. */
#include "base/spelling.h"
#include "mir/text/reader.h"

#include <string.h>

bool read_fail(MirReader *reader, const Sexp *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diag_error(reader->errors, ERROR_BAD_MIR, at->span, "%s",
               arena_vprintf(reader->arena, format, arguments));
    va_end(arguments);
    return false;
}

MirWritten *note_written(MirReader *reader, const void *part, const Sexp *form) {
    MirWritten *written = NEW(reader->program->arena, MirWritten);
    written->span = form->span;
    g_hash_table_insert(reader->program->written, (void *)part, written);
    return written;
}

Scope scope_new(MirReader *reader, const char *noun) {
    return (Scope){noun, arena_table(reader->arena, g_str_hash, g_str_equal)};
}

bool scope_define(MirReader *reader, Scope *scope, const Sexp *name, void *thing) {
    return g_hash_table_insert(scope->things, (void *)name->text, thing) ||
           read_fail(reader, name, "%s `%s` is defined twice", scope->noun, name->text);
}

static void offer_name(void *name, G_GNUC_UNUSED void *thing, void *spelling) {
    spelling_offer(spelling, name);
}

void *scope_find(MirReader *reader, const Scope *scope, const Sexp *name) {
    void *thing = g_hash_table_lookup(scope->things, name->text);
    if (thing) return thing;
    Diagnostic *error =
        diag_error(reader->errors, ERROR_BAD_MIR, name->span, "unknown %s `%s`", scope->noun, name->text);
    Spelling spelling = {.word = name->text};
    g_hash_table_foreach(scope->things, offer_name, &spelling);
    suggest_spelling(error, name->span, spelling.best);
    return NULL;
}

const char *plain_name(const MirReader *reader, const Sexp *name) {
    return arena_string(reader->program->arena, name->text,
                        strchrnul(name->text, MIR_NAME_SUFFIX) - name->text);
}

bool starts_with(const Sexp *sexp, char sigil) {
    return sexp && sexp->kind == SEXP_NAME && sexp->text[0] == sigil;
}

const Sexp *peek_item(const Unread *items) {
    return items->next < items->list->count ? &items->list->items[items->next] : NULL;
}

bool take_word(Unread *items, const char *word) {
    bool found = peek_item(items) && sexp_is_name(peek_item(items), word);
    items->next += found;
    return found;
}

const Sexp *take_item(MirReader *reader, Unread *items, const char *wanted) {
    if (peek_item(items)) return &items->list->items[items->next++];
    read_fail(reader, items->list, "expected %s before the end of this form", wanted);
    return NULL;
}

const Sexp *take_kind(MirReader *reader, Unread *items, SexpKind kind, const char *wanted) {
    const Sexp *item = take_item(reader, items, wanted);
    if (!item || item->kind == kind) return item;
    read_fail(reader, item, "expected %s", wanted);
    return NULL;
}

bool take_clause(MirReader *reader, Unread *items, const char *head, Unread *clause) {
    const Sexp *item = peek_item(items);
    if (!item || !sexp_has_head(item, head))
        return read_fail(reader, item ? item : items->list, "expected `(%s ...)`", head);
    items->next++;
    *clause = (Unread){item, 1};
    return true;
}

bool take_index(MirReader *reader, Unread *items, uint32_t *index) {
    const Sexp *number = take_kind(reader, items, SEXP_INT, "a number");
    if (!number) return false;
    *index = (uint32_t)number->integer;
    return *index == number->integer || read_fail(reader, number, "this number is out of range");
}

void *take_reference(MirReader *reader, Unread *items, const Scope *scope) {
    const Sexp *name = peek_item(items);
    if (!name || name->kind != SEXP_NAME) {
        read_fail(reader, name ? name : items->list, "expected the name of the %s", scope->noun);
        return NULL;
    }
    items->next++;
    return scope_find(reader, scope, name);
}

bool take_end(MirReader *reader, const Unread *items) {
    return !peek_item(items) || read_fail(reader, peek_item(items), "expected `)` before this");
}
