/* Small objects: a free list for each size, carved from batches that any size can use again once they are
 * empty. */
#ifndef RUNTIME_POOL_H
#define RUNTIME_POOL_H

#include "runtime/options.h"

enum { RT_LARGEST_POOLED = 512 };

/* The link overlays the header of the object that was or will be there. */
typedef struct __attribute__((may_alias)) RtFreeCell {
    struct RtFreeCell *next;
} RtFreeCell;

typedef struct {
    RtFreeCell *first;
    int64_t until_review; /* the cells that may be taken before rt_refill looks at the order of the rest */
} RtFreeList;

extern RtFreeList rt_free_cells[RT_LARGEST_POOLED / 8 + 1];

/* Gives the list of cells for a size whose free list is empty or due for a review. It may change the other
 * sizes' lists. */
__attribute__((cold)) RT_SLOW_PATH RT_ALLOCATES RtFreeCell *rt_refill(size_t size);

/* The cells that are on no free list. Negative if a free list is damaged, as by a double free. */
int64_t rt_cells_in_use(void);

/* May give empty batches back to the system, since the other objects are growing to this many bytes.
 */
void rt_pool_make_way(size_t other_bytes);

RT_INLINE void *rt_take_cell(size_t size) {
    RtFreeList *list = &rt_free_cells[size / 8];
    RtFreeCell *cell = list->first;
    if (RT_UNLIKELY(--list->until_review == 0) || RT_UNLIKELY(!cell)) cell = rt_refill(size);
    list->first = cell->next;
    __builtin_prefetch(cell->next, 1);
    return cell;
}

RT_INLINE void rt_return_cell(void *memory, size_t size) {
    RtFreeCell *cell = memory;
    cell->next = rt_free_cells[size / 8].first;
    rt_free_cells[size / 8].first = cell;
}

#endif
