#include "runtime/heap.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { BATCH_BYTES = 8 << 10, HUGE_PAGE_BYTES = 2 << 20, REGION_BYTES = 32 << 20 };

RtFreeCell *rt_free_cells[RT_LARGEST_POOLED / 8 + 1];

static char *region_next, *region_end;

/* Huge pages save most of a large heap's page faults and TLB misses, but would bloat a small heap. */
static void map_region(void) {
    bool is_first = !region_end;
    size_t size = is_first ? HUGE_PAGE_BYTES : REGION_BYTES;
    char *region = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (region == MAP_FAILED) rt_out_of_memory();
    if (!is_first) madvise(region, size, MADV_HUGEPAGE);
    region_next = region;
    region_end = region + size;
}

RT_SLOW_PATH RtFreeCell *rt_refill(size_t size) {
    if (region_next == region_end) map_region();
    char *batch = region_next;
    region_next += BATCH_BYTES;
    char *cell = batch;
    for (; cell + 2 * size <= region_next; cell += size)
        ((RtFreeCell *)cell)->next = (RtFreeCell *)(cell + size);
    ((RtFreeCell *)cell)->next = NULL;
    return (RtFreeCell *)batch;
}

static void *or_out_of_memory(void *memory) {
    if (!memory) rt_out_of_memory();
    return memory;
}

void *rt_reallocate(void *buffer, size_t size) {
    return or_out_of_memory(realloc(buffer, size));
}

void *rt_obtain_unpooled(size_t size) {
    return or_out_of_memory(RT_HEAP == RT_WATCHED ? rt_obtain_watched(size) : malloc(size));
}

void rt_discard_unpooled(void *memory, size_t size) {
    if (RT_HEAP == RT_WATCHED)
        rt_discard_watched(memory, size);
    else
        free(memory);
}

void *rt_resize(void *object, size_t old_size, size_t new_size) {
    rt_note_growth((int64_t)new_size - (int64_t)old_size);
    if (RT_HEAP != RT_WATCHED && !rt_is_pooled(old_size) && !rt_is_pooled(new_size))
        return rt_reallocate(object, new_size);
    void *moved = rt_obtain(new_size);
    memcpy(moved, object, old_size < new_size ? old_size : new_size);
    if (RT_HEAP == RT_WATCHED) *rt_tag(moved) = *rt_tag(object);
    rt_discard(object, old_size);
    return moved;
}
