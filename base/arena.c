#include "base/arena.h"

#include <glib.h>
#include <stdarg.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20 };

struct Arena {
    GSList *chunks;
    char *next;
    size_t room;
    size_t chunk_size; /* doubles, so that a short-lived arena stays cheap */
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->chunk_size = FIRST_CHUNK;
    return arena;
}

void arena_free(Arena *arena) {
    g_slist_free_full(arena->chunks, g_free);
    g_free(arena);
}

static char *add_chunk(Arena *arena, size_t size) {
    char *chunk = g_malloc0(size);
    arena->chunks = g_slist_prepend(arena->chunks, chunk);
    return chunk;
}

void *arena_alloc(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size >= arena->room) {
        if (size > arena->chunk_size / 4) return add_chunk(arena, size);
        arena->next = add_chunk(arena, arena->chunk_size);
        arena->room = arena->chunk_size;
        arena->chunk_size = MIN(arena->chunk_size * 2, (size_t)LARGEST_CHUNK);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_string(arena, text, strlen(text));
}

void *arena_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    *capacity = MAX(count * 2, 2);
    void *grown = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}
