#include "runtime/pool.h"

#include "runtime/pages.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { BATCH_BYTES = 16 << 10, FIRST_REGION_BYTES = 1 << 20, REGION_BYTES = 32 << 20 };
/* A smaller pool has small pages, whose faults take some 50 ms in all. Huge ones can take five times as long,
 * in a virtual machine that hands its free huge pages back to the host. */
enum { SMALL_PAGED_BYTES = 128 << 20 };
/* A smaller pool is not worth shrinking, and a shorter run of batches not worth a hole in its mapping. */
enum { SMALLEST_SHRUNK_POOL = 16 << 20, SHORTEST_RETURNED_RUN = 16 };
/* A review looks at the first cells of a free list. It is cheap, but a sweep is paid for by further cells
 * taken. */
enum { REVIEWED_CELLS = 64, CELLS_PER_REVIEW = 8192, CELLS_PER_SWEPT_CELL = 4 };

/* Aligned to its size, so that a cell's address gives its batch. `free_count` and `first_free` are zero
 * except during a sweep. */
typedef struct Batch {
    char cells[BATCH_BYTES - 4 * sizeof(void *)];
    size_t free_count;
    RtFreeCell *first_free, *last_free;
    struct Batch *next; /* among the swept or the empty ones */
} Batch;

RtFreeList rt_free_cells[RT_LARGEST_POOLED / 8 + 1];

/* Spares a small program the call for memory, and the address space of a whole region. */
static char first_region[FIRST_REGION_BYTES];

static struct {
    Batch *empty;
    Batch *untouched, *region_end;
    size_t batch_count, next_sweep_at;
    size_t next_shrink_at; /* in bytes, of the pool and the other objects together */
    int64_t cell_count;    /* in the batches that serve a size */
} pool;

static Batch *batch_of(const void *address) {
    return (Batch *)((uintptr_t)address & ~(uintptr_t)(BATCH_BYTES - 1));
}

/* Moves each cell to a list of its batch, and gives the batches that got any. */
static Batch *sort_into_batches(RtFreeCell *cell) {
    Batch *swept = NULL;
    for (RtFreeCell *next = NULL; cell; cell = next) {
        next = cell->next;
        Batch *batch = batch_of(cell);
        if (!batch->free_count++) {
            batch->last_free = cell;
            batch->next = swept;
            swept = batch;
        }
        if (batch->free_count > BATCH_BYTES) abort(); /* a double free has made the list a circle */
        cell->next = batch->first_free;
        batch->first_free = cell;
    }
    return swept;
}

/* Takes the empty batches off a free list, and groups the other cells by batch. Gives the cells that it saw.
 */
static size_t sweep_size(size_t size) {
    size_t seen = 0;
    RtFreeCell *kept = NULL;
    for (Batch *batch = sort_into_batches(rt_free_cells[size / 8].first), *next = NULL; batch; batch = next) {
        next = batch->next;
        seen += batch->free_count;
        if (batch->free_count == sizeof batch->cells / size) {
            pool.cell_count -= (int64_t)batch->free_count;
            batch->next = pool.empty;
            pool.empty = batch;
        } else {
            batch->last_free->next = kept;
            kept = batch->first_free;
        }
        batch->free_count = 0;
        batch->first_free = NULL;
    }
    rt_free_cells[size / 8].first = kept;
    return seen;
}

/* The next sweep waits until the pool has grown by an eighth, which pays for its time. */
static void put_off_sweep(void) {
    pool.next_sweep_at = pool.batch_count + pool.batch_count / 8 + FIRST_REGION_BYTES / BATCH_BYTES;
}

static void sweep(void) {
    for (size_t size = 8; size <= RT_LARGEST_POOLED; size += 8) sweep_size(size);
    put_off_sweep();
}

static bool is_in_first_region(const Batch *batch) {
    return (uintptr_t)batch - (uintptr_t)first_region < FIRST_REGION_BYTES;
}

static int by_address(const void *a, const void *b) {
    uintptr_t left = *(const uintptr_t *)a, right = *(const uintptr_t *)b;
    return (left > right) - (left < right);
}

/* Gives empty batches that lie in a row back to the system, or else keeps them. */
static void return_run(Batch *first, size_t count) {
    if (count >= SHORTEST_RETURNED_RUN && !is_in_first_region(first) &&
        munmap(first, count * BATCH_BYTES) == 0) {
        pool.batch_count -= count;
        return;
    }
    for (Batch *batch = first; batch < first + count; batch++) {
        batch->next = pool.empty;
        pool.empty = batch;
    }
}

static void return_empty_batches(void) {
    Batch **batches = (Batch **)malloc(pool.batch_count * sizeof *batches);
    if (!batches) return;
    size_t count = 0;
    for (; pool.empty; pool.empty = pool.empty->next) batches[count++] = pool.empty;
    qsort((void *)batches, count, sizeof *batches, by_address);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && batches[end] == batches[start] + (end - start)) end++;
        return_run(batches[start], end - start);
    }
    free((void *)batches);
}

/* A sweep takes time for every free cell, so it waits until the other objects are a quarter of the pool's
 * size. It also waits until the whole heap is a quarter larger than it had to be at the last one. */
void rt_pool_make_way(size_t other_bytes) {
    size_t before = pool.batch_count * BATCH_BYTES;
    if (before < SMALLEST_SHRUNK_POOL || other_bytes < before / 4 ||
        before + other_bytes < pool.next_shrink_at)
        return;
    sweep();
    return_empty_batches();
    put_off_sweep();
    size_t after = pool.batch_count * BATCH_BYTES + other_bytes;
    pool.next_shrink_at = (before > after ? before : after) / 4 * 5;
}

static char *obtain_region(void) {
    bool is_small = pool.batch_count * BATCH_BYTES < SMALL_PAGED_BYTES;
    return (is_small ? rt_obtain_small_pages : rt_obtain_pages)(REGION_BYTES);
}

static void add_region(void) {
    size_t size = pool.region_end ? REGION_BYTES : FIRST_REGION_BYTES;
    char *region = pool.region_end ? obtain_region() : first_region;
    pool.untouched = batch_of(region + BATCH_BYTES - 1);
    pool.region_end = batch_of(region + size);
}

static Batch *take_batch(void) {
    if (!pool.empty && pool.batch_count >= pool.next_sweep_at) sweep();
    Batch *batch = pool.empty;
    if (batch) {
        pool.empty = batch->next;
        return batch;
    }
    if (pool.untouched == pool.region_end) add_region();
    pool.batch_count++;
    return pool.untouched++;
}

/* Whether the list is long, and more than one link in four leads to another batch. */
static bool is_scattered(const RtFreeCell *cell) {
    int jumps = 0;
    for (int i = 0; i < REVIEWED_CELLS; i++, cell = cell->next) {
        if (!cell) return false;
        jumps += batch_of(cell) != batch_of(cell->next);
    }
    return jumps > REVIEWED_CELLS / 4;
}

/* Building and freeing structures shuffles a free list, until each new object lies far from the one before
 * and every walk over them misses the cache. A sweep brings neighbours together again. */
static void review(size_t size) {
    RtFreeList *list = &rt_free_cells[size / 8];
    size_t swept = is_scattered(list->first) ? sweep_size(size) : 0;
    list->until_review = (int64_t)(CELLS_PER_REVIEW + CELLS_PER_SWEPT_CELL * swept);
}

RT_SLOW_PATH RtFreeCell *rt_refill(size_t size) {
    const RtFreeList *list = &rt_free_cells[size / 8];
    if (list->until_review <= 0) review(size);
    if (list->first) return list->first;
    Batch *batch = take_batch();
    pool.cell_count += (int64_t)(sizeof batch->cells / size);
    char *last = batch->cells + (sizeof batch->cells / size - 1) * size;
    for (char *cell = batch->cells; cell < last; cell += size)
        ((RtFreeCell *)cell)->next = (RtFreeCell *)(cell + size);
    ((RtFreeCell *)last)->next = NULL;
    return (RtFreeCell *)batch->cells;
}

int64_t rt_cells_in_use(void) {
    int64_t in_use = pool.cell_count;
    for (size_t size = 8; size <= RT_LARGEST_POOLED; size += 8) {
        for (const RtFreeCell *cell = rt_free_cells[size / 8].first; cell; cell = cell->next) {
            bool is_cell = (size_t)((const char *)cell - batch_of(cell)->cells) % size == 0;
            if (!is_cell || --in_use < 0) return -1;
        }
    }
    return in_use;
}
