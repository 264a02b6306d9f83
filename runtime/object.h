/* Reference counts. Unless a function says otherwise, it also takes immediates and immortal objects. */
#ifndef RUNTIME_OBJECT_H
#define RUNTIME_OBJECT_H

#include "runtime/heap.h"

/* Frees an object whose last reference is gone, and all that only it held, in constant stack. */
void rt_destroy(RtObject *object);
/* The bytes that an object on the heap takes. */
size_t rt_size_of(const RtObject *object);
/* Retains what `count` elements of a List or Map hold. */
void rt_retain_elements(const RtLayout *layout, const char *elements, int64_t count);

RT_INLINE bool rt_is_object(const void *reference) {
    return (intptr_t)reference > 0;
}

RT_INLINE void rt_prefetch(const RtObject *reference) {
    __builtin_prefetch(reference);
}

/* Not for immediates. */
RT_INLINE int64_t rt_layout_id(const RtObject *object) {
    return object->layout;
}

/* What a switch compares: an object's layout id, or the immediate itself. */
RT_INLINE int64_t rt_constructor(const RtObject *reference) {
    return rt_is_object(reference) ? rt_layout_id(reference) : (intptr_t)reference;
}

/* Not for immediates. */
RT_INLINE bool rt_is_unique(const RtObject *object) {
    return object->count == 1;
}

/* Takes an object whose count is one already. Storing that tells the compiler, so that later tests go away.
 */
RT_INLINE void *rt_known_unique(void *object) {
    ((RtObject *)object)->count = 1;
    return object;
}

RT_INLINE void rt_retain(RtObject *reference) {
    if (!rt_is_object(reference)) return;
    rt_note(RT_RETAIN, reference);
    if (RT_LIKELY(reference->count > RT_IMMORTAL))
        reference->count = (int32_t)((uint32_t)reference->count + 1);
}

/* Releases a reference. If it was the last one, this gives true, and the caller must free the object. */
RT_INLINE bool rt_release_is_last(RtObject *reference) {
    if (!rt_is_object(reference)) return false;
    rt_note(RT_RELEASE, reference);
    int32_t count = reference->count;
    if (count > 1) reference->count = count - 1;
    return count == 1;
}

RT_INLINE void rt_release(RtObject *reference) {
    if (rt_release_is_last(reference)) rt_destroy(reference);
}

/* Releases an object that is known not to be unique. */
RT_INLINE void rt_release_shared(RtObject *object) {
    rt_note(RT_RELEASE, object);
    if (RT_LIKELY(object->count > RT_IMMORTAL)) object->count--;
}

/* Releases an object that an update had to copy. */
RT_INLINE void rt_release_copied(RtObject *object) {
    rt_note(RT_COPY, object);
    rt_release_shared(object);
}

/* Marks a token that was allocated, so that building in it does not count as a reuse. */
enum { RT_FRESH_TOKEN = 2 };

/* The token for a shared object: a copy of its bytes that owns none of the references among them. */
RT_INLINE RtObject *rt_fresh_token(const RtObject *object, size_t size, uint32_t layout) {
    RtObject *token = rt_alloc(size, layout);
    __builtin_memcpy(token + 1, object + 1, size - sizeof(RtObject));
    if (RT_COUNTS) token->count = RT_FRESH_TOKEN;
    return token;
}

/* Turns a token into an object. The caller then stores the fields that change. */
RT_INLINE void rt_reuse(RtObject *token, uint32_t old_layout, uint32_t layout) {
    if (layout != old_layout) token->layout = layout;
    if (RT_COUNTS && token->count == RT_FRESH_TOKEN)
        token->count = 1;
    else
        rt_note(RT_REUSE, token);
}

/* These two take the token of a lazy `unpack`, which is null if the object was shared. */
RT_INLINE RtObject *rt_reuse_lazy(RtObject *token, size_t size, uint32_t layout) {
    if (!token) return rt_alloc(size, layout);
    token->layout = layout;
    rt_note(RT_REUSE, token);
    return token;
}

RT_INLINE void rt_free_lazy(RtObject *token, size_t size) {
    if (token) rt_free(token, size);
}

#endif
