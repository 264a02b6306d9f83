#include "runtime/pages.h"

#include "runtime/panic.h"

#include <malloc.h>
#include <sys/mman.h>

enum { LARGEST_SPARE_BYTES = 32 << 20, TRIMMING_BYTES = 8 << 20 };

/* The block that was given back last, until the next request: a loop often asks for the same size again. */
static struct {
    void *memory;
    size_t size;
} spare;

static size_t whole_pages(size_t size) {
    return (size + RT_HUGE_PAGE_BYTES - 1) & ~(size_t)(RT_HUGE_PAGE_BYTES - 1);
}

static void drop_spare(void) {
    if (spare.size) munmap(spare.memory, spare.size);
    spare.size = 0;
}

static void *mapped(void *memory) {
    if (memory == MAP_FAILED) rt_out_of_memory();
    return memory;
}

void *rt_obtain_small_pages(size_t size) {
    drop_spare();
    return mapped(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

/* Linux aligns a mapping of whole huge pages. */
void *rt_obtain_pages(size_t size) {
    size = whole_pages(size);
    if (spare.size == size) {
        spare.size = 0;
        return spare.memory;
    }
    void *memory = rt_obtain_small_pages(size);
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

void *rt_resize_pages(void *memory, size_t old_size, size_t new_size) {
    drop_spare();
    /* While it was small, the object grew through malloc's heap. Those freed blocks would add to the peak. */
    if (old_size < TRIMMING_BYTES && new_size >= TRIMMING_BYTES) malloc_trim(0);
    return mapped(mremap(memory, whole_pages(old_size), whole_pages(new_size), MREMAP_MAYMOVE));
}

void rt_discard_pages(void *memory, size_t size) {
    drop_spare();
    spare.memory = memory;
    spare.size = whole_pages(size);
    if (spare.size > LARGEST_SPARE_BYTES) drop_spare();
}
