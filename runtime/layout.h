/* How objects lie in memory. The compiler, the runtime and both engines agree on this file.
 *
 * A reference is one word. Above zero it points at an object. Zero and below are immediates, which own
 * nothing: the field-less constructors of a boxed type (0, -1, ...) and the null of an empty slot.
 *
 * An object starts with its count and its layout id. Ids below RT_RESOURCE are Strs, and give their
 * capacity. Those above it index the program's table. References come first in an object or an element, so a
 * layout only needs to say how many there are.
 */
#ifndef RUNTIME_LAYOUT_H
#define RUNTIME_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RT_IMMORTAL = 0,   /* the count of a static object; one that overflows is negative, and immortal too */
    RT_STATIC_STR = 1, /* the layout id of a static Str */
    RT_RESOURCE = 255, /* the layout id of every resource */
    RT_FIRST_LAYOUT = 256,
};

typedef struct {
    int32_t count;
    uint32_t layout;
} RtObject;

typedef struct {
    RtObject object;
    int64_t length;
    char bytes[];
} RtStr;

typedef struct {
    RtObject object;
    int64_t length, capacity;
    char elements[];
} RtList;

/* In a table, `capacity` entries are followed by as many 32-bit hashes, and twice as many slots of the index.
 * map_tree.h describes the other form. The static empty Map is all zeros after its header. */
typedef struct {
    RtObject object;
    int64_t capacity; /* a power of two; negative in a tree */
    int64_t end;      /* the numbers that entries have been given, those of removed ones among them */
    int64_t length;
    int64_t changes;     /* made in place since the Map was last updated while shared */
    size_t entries_size; /* in bytes */
    char entries[];
} RtMap;

/* Something outside the heap, such as an open file. */
typedef struct {
    RtObject object;
    RtObject *held; /* a reference, which is released after the closing */
    int64_t word;
    void (*close)(int64_t word); /* may be NULL */
} RtResource;

typedef enum { RT_FIELDS, RT_LIST, RT_MAP } RtForm;

typedef struct {
    const char *name;
    uint32_t size; /* of the object, or of one element of a List or Map */
    uint32_t references;
    uint32_t form; /* an RtForm */
} RtLayout;

typedef struct {
    const char *file;
    uint32_t line, column;
} RtSite;

#endif
