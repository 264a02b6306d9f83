#include "runtime/heap.h"

#include "runtime/pages.h"

#include <stdlib.h>
#include <string.h>

static int64_t unpooled_blocks;
static size_t unpooled_bytes;

static void note_unpooled(size_t old_size, size_t new_size) {
    unpooled_bytes += new_size - old_size;
    if (new_size > old_size) rt_pool_make_way(unpooled_bytes);
}

static void *or_out_of_memory(void *memory) {
    if (!memory) rt_out_of_memory();
    return memory;
}

void *rt_reallocate(void *buffer, size_t size) {
    return or_out_of_memory(realloc(buffer, size));
}

static bool is_huge(size_t size) {
    return RT_HEAP == RT_POOLED && size >= RT_HUGE_PAGE_BYTES;
}

static bool is_on_malloc(size_t size) {
    return RT_HEAP != RT_WATCHED && !rt_is_pooled(size) && !is_huge(size);
}

/* These two stay out of line, so that the paths for small objects need no stack frame. */
__attribute__((noinline)) void *rt_obtain_unpooled(size_t size) {
    if (RT_HEAP == RT_WATCHED) return rt_obtain_watched(size);
    unpooled_blocks++;
    note_unpooled(0, size);
    if (is_huge(size)) return rt_obtain_pages(size);
    return or_out_of_memory(malloc(size));
}

__attribute__((noinline)) void rt_discard_unpooled(void *memory, size_t size) {
    if (RT_HEAP == RT_WATCHED) {
        rt_discard_watched(memory, size);
        return;
    }
    unpooled_blocks--;
    note_unpooled(size, 0);
    if (is_huge(size))
        rt_discard_pages(memory, size);
    else
        free(memory);
}

int64_t rt_blocks_in_use(void) {
    int64_t cells = rt_cells_in_use();
    return cells < 0 ? cells : cells + unpooled_blocks;
}

void *rt_resize(void *object, size_t old_size, size_t new_size) {
    rt_note_growth(object, (int64_t)new_size - (int64_t)old_size);
    bool stays_huge = is_huge(old_size) && is_huge(new_size);
    if (stays_huge || (is_on_malloc(old_size) && is_on_malloc(new_size))) {
        note_unpooled(old_size, new_size);
        return stays_huge ? rt_resize_pages(object, old_size, new_size) : rt_reallocate(object, new_size);
    }
    void *moved = rt_obtain(new_size);
    memcpy(moved, object, old_size < new_size ? old_size : new_size);
    if (RT_HEAP == RT_WATCHED) *rt_tag(moved) = *rt_tag(object);
    rt_discard(object, old_size);
    return moved;
}
