/* The allocator. Sizes are in bytes and multiples of 8, and whoever frees an object knows its size. */
#ifndef RUNTIME_HEAP_H
#define RUNTIME_HEAP_H

#include "runtime/panic.h"
#include "runtime/pool.h"
#include "runtime/watch.h"

#define RT_BEYOND_MEMORY ((uint64_t)1 << 46)

RT_ALLOCATES void *rt_obtain_unpooled(size_t size);
void rt_discard_unpooled(void *memory, size_t size);
/* Gives a unique object another size. It may move, but counts as the same object. */
RT_ALLOCATES void *rt_resize(void *object, size_t old_size, size_t new_size);
/* realloc, for the runtime's own buffers. */
RT_ALLOCATES void *rt_reallocate(void *buffer, size_t size);
/* How many blocks were obtained and not discarded, unless the heap is watched. It is not zero after a leak,
 * and may be negative after a double free. Takes time for each free cell. */
int64_t rt_blocks_in_use(void);

RT_INLINE int64_t rt_checked_length(int64_t length) {
    if ((uint64_t)length >= RT_BEYOND_MEMORY) rt_out_of_memory();
    return length;
}

RT_INLINE size_t rt_whole_words(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* `header + count * item`, rounded up; the program is out of memory if no object can be that large. */
RT_INLINE size_t rt_array_size(size_t header, int64_t count, size_t item) {
    size_t bytes = 0;
    if (__builtin_mul_overflow((size_t)rt_checked_length(count), item, &bytes) || bytes >= RT_BEYOND_MEMORY)
        rt_out_of_memory();
    return rt_whole_words(header + bytes);
}

/* Tells the optimiser what every length obeys, so that arithmetic on an index needs no overflow check. */
RT_INLINE int64_t rt_length(int64_t length) {
    __builtin_assume((uint64_t)length < RT_BEYOND_MEMORY);
    return length;
}

RT_INLINE const RtLayout *rt_layout(const RtObject *object) {
    return &rt_options.layouts[object->layout - RT_FIRST_LAYOUT];
}

RT_INLINE bool rt_is_pooled(size_t size) {
    return RT_HEAP == RT_POOLED && size <= RT_LARGEST_POOLED;
}

RT_INLINE void *rt_obtain(size_t size) {
    return RT_LIKELY(rt_is_pooled(size)) ? rt_take_cell(size) : rt_obtain_unpooled(size);
}

RT_INLINE void rt_discard(void *memory, size_t size) {
    if (RT_LIKELY(rt_is_pooled(size)))
        rt_return_cell(memory, size);
    else
        rt_discard_unpooled(memory, size);
}

/* An object with a count of one, and nothing in it yet. */
RT_INLINE void *rt_alloc(size_t size, uint32_t layout) {
    RtObject *object = rt_obtain(size);
    *object = (RtObject){.count = 1, .layout = layout};
    rt_note(RT_ALLOC, object);
    rt_note_growth(object, rt_length((int64_t)size));
    return object;
}

/* Frees an object without looking at its contents. */
RT_INLINE void rt_free(RtObject *object, size_t size) {
    rt_note(RT_FREE, object);
    rt_note_growth(object, -rt_length((int64_t)size));
    rt_discard(object, size);
}

#endif
