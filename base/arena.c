#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20 };
enum { EXIT_OUT_OF_MEMORY = 102 };

typedef struct Adopted {
    void *object;
    GDestroyNotify release;
    struct Adopted *next;
} Adopted;

struct Arena {
    GSList *chunks;
    Adopted *adopted;
    GHashTable *names;
    char *next;
    size_t room, size;
    size_t chunk_size; /* doubles, so that a short-lived arena stays cheap */
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->chunk_size = FIRST_CHUNK;
    return arena;
}

void arena_free(Arena *arena) {
    for (Adopted *entry = arena->adopted; entry; entry = entry->next) entry->release(entry->object);
    g_slist_free_full(arena->chunks, g_free);
    g_free(arena);
}

size_t arena_size(const Arena *arena) {
    return arena->size;
}

static char *add_chunk(Arena *arena, size_t size) {
    char *chunk = g_try_malloc0(size);
    if (!chunk) {
        fputs("error: out of memory: the program is too large to compile within the memory available\n",
              stderr);
        _Exit(EXIT_OUT_OF_MEMORY);
    }
    arena->size += size;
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

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return arena_string(arena, text, strlen(text));
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_adopt(Arena *arena, void *object, GDestroyNotify release) {
    Adopted *entry = NEW(arena, Adopted);
    *entry = (Adopted){object, release, arena->adopted};
    arena->adopted = entry;
    return object;
}

static void release_table(void *table) {
    g_hash_table_unref(table);
}

GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal) {
    return arena_adopt(arena, g_hash_table_new(hash, equal), release_table);
}

Name arena_intern(Arena *arena, const char *text) {
    if (!arena->names) arena->names = arena_table(arena, g_str_hash, g_str_equal);
    char *name = g_hash_table_lookup(arena->names, text);
    if (!name) {
        name = arena_string(arena, text, strlen(text));
        g_hash_table_add(arena->names, name);
    }
    return name;
}

void *arena_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    *capacity = MAX(count * 2, 2);
    void *grown = arena_alloc(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}
