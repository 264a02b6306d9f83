/* Handles: resources that own a pointer of a C library. */
#ifndef RUNTIME_HANDLE_H
#define RUNTIME_HANDLE_H

#include "runtime/options.h"

/* What the word of such a resource points at. */
typedef struct RtHandle {
    int64_t pointer; /* 0 once it is closed */
    void (*free)(void *pointer);
    const RtStr *symbol;            /* the name of `free`; static */
    struct RtHandle *older, *newer; /* among all that are not yet released */
} RtHandle;

/* `function` is the address of the C function that frees the pointer, and `symbol` its name. */
RtResource *rt_handle_new(int64_t pointer, int64_t function, const RtStr *symbol);
/* Makes a new handle keep an object alive: another handle, or data that holds several. */
void rt_handle_keep(RtResource *handle, RtObject *kept);

RT_INLINE int64_t rt_handle_pointer(const RtResource *handle) {
    return ((const RtHandle *)handle->word)->pointer;
}

/* The pointer is about to be freed by a call, so the release must not free it again. */
RT_INLINE void rt_handle_disown(RtResource *handle) {
    ((RtHandle *)handle->word)->pointer = 0;
}

#endif
