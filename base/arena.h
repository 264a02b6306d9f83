/* Arenas: zeroed memory that is freed all at once, and arrays that grow inside one. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <glib.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
/* The bytes that it has taken from the system. */
size_t arena_size(const Arena *arena);

void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy of the bytes with a NUL after them. */
char *arena_string(Arena *arena, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) char *arena_printf(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vprintf(Arena *arena, const char *format,
                                                          va_list arguments);

/* Makes arena_free call `release` on the object, which is returned. */
void *arena_adopt(Arena *arena, void *object, GDestroyNotify release);
/* A hash table that is freed with the arena. With both functions NULL, keys compare as pointers. */
GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal);

/* An interned string: equal names from one arena are the same pointer. */
typedef const char *Name;
Name arena_intern(Arena *arena, const char *text);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

/* A zeroed VEC is empty. PUSH evaluates `vec` more than once, and `item` once, before growing. */
#define VEC(Type)                                                                                            \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

void *arena_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t item_size);

#define PUSH(arena, vec, item)                                                                               \
    do {                                                                                                     \
        __typeof__(*(vec).items) pushed_ = (item);                                                           \
        if ((vec).count >= (vec).capacity)                                                                   \
            (vec).items = arena_grow(arena, (vec).items, (vec).count, &(vec).capacity, sizeof pushed_);      \
        (vec).items[(vec).count++] = pushed_;                                                                \
    } while (0)

/* Counts `index` through a VEC, including the items that are pushed meanwhile. */
#define EACH(index, vec) for (uint32_t index = 0; index < (vec).count; index++)

#endif
