#include "interp/walk/debug_heap.h"

#include "runtime/object.h"
#include "runtime/panic.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>

/* Most programs allocate less than this, and so never wait for a collection. */
enum { BYTES_BETWEEN_COLLECTIONS = 2 << 20 };
enum { GRANULE = 2 * sizeof(void *), BATCHED_GRANULES = 16, FIRST_CAPACITY = 1024 };

typedef struct {
    size_t index; /* in the list of live objects */
    RtTag tag;
    RtObject object;
} Cell;

/* A vacant entry holds twice the number of the next one, plus 1, so it is odd. */
typedef union {
    Cell *cell;
    size_t next_vacant;
} LiveEntry;

/* The runtime's and the collector's callbacks take no context. */
static struct {
    LiveEntry *live; /* from 1 */
    size_t used, capacity, vacant;
    void *batches[BATCHED_GRANULES + 1]; /* free cells, by size */
    GC_push_other_roots_proc push_threads;
} heap;

/* GC_malloc would take the collector's lock for each object. The last byte is for a pointer past the end. */
static Cell *allocate(size_t size) {
    size_t granules = size / GRANULE + 1;
    if (granules > BATCHED_GRANULES) return GC_malloc(size);
    void **batch = &heap.batches[granules];
    if (!*batch) *batch = GC_malloc_many(granules * GRANULE - 1);
    void *cell = *batch;
    if (cell) *batch = GC_NEXT(cell);
    return cell;
}

static size_t take_entry(void) {
    size_t entry = heap.vacant;
    if (entry) {
        heap.vacant = heap.live[entry].next_vacant / 2;
        return entry;
    }
    if (heap.used + 1 >= heap.capacity) {
        heap.capacity = MAX(2 * heap.capacity, FIRST_CAPACITY);
        heap.live = g_try_renew(LiveEntry, heap.live, heap.capacity);
        if (!heap.live) rt_out_of_memory();
    }
    return ++heap.used;
}

static void *obtain(size_t size) {
    Cell *cell = allocate(offsetof(Cell, tag) + size);
    if (!cell) return NULL;
    cell->index = take_entry();
    heap.live[cell->index].cell = cell;
    return &cell->tag;
}

/* The tag and the layout stay, for reports. The rest is cleared, so that the dead keep nothing else alive. */
static void discard(void *memory, size_t size) {
    Cell *cell = (Cell *)((char *)memory - offsetof(Cell, tag));
    heap.live[cell->index].next_vacant = 2 * heap.vacant + 1;
    heap.vacant = cell->index;
    cell->object.count = RT_RELEASED;
    memset(cell + 1, 0, size - sizeof(RtTag) - sizeof(RtObject));
}

/* The walker has checked the instruction's own operands, so this finds what the runtime reaches through them.
 */
static void observe(RtEvent event, RtObject *object) {
    if (!is_released(object)) return;
    FaultKind kind = event == RT_RELEASE || event == RT_FREE ? FAULT_DOUBLE_RELEASE : FAULT_USE_AFTER_RELEASE;
    walker_fail_inside(kind, object);
}

static void push_roots(void) {
    if (heap.push_threads) heap.push_threads();
    if (heap.used) GC_push_all(heap.live + 1, heap.live + 1 + heap.used);
    GC_push_all((void *)heap.batches, (void *)(heap.batches + G_N_ELEMENTS(heap.batches)));
    GC_push_all(walker.image->globals, walker.image->globals + walker.image->program->globals.count);
    char *stack = (char *)walker.outermost;
    size_t roots = walker.innermost ? (size_t)((char *)walker.innermost - stack) + walker.largest_frame : 0;
    GC_push_all(stack, stack + roots);
    /* The collector paces itself by its heap alone, which would make a deep recursion quadratic. */
    GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS + roots);
}

static void start_collector(void) {
    struct GC_stack_base base;
    GC_get_stack_base(&base);
    GC_set_stackbottom(NULL, &base); /* this need not be the main thread */
    GC_set_no_dls(true);
    GC_set_all_interior_pointers(true);
    GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS);
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_init();
    heap.push_threads = GC_get_push_other_roots();
    GC_set_push_other_roots(push_roots);
}

void debug_heap_start(void) {
    start_collector();
    rt_watcher = (RtWatcher){obtain, discard, observe, .rare_events_only = !rt_options.trace_fd};
}

RtObject *debug_heap_object_around(void *address) {
    Cell *cell = GC_base(address);
    return cell ? &cell->object : NULL;
}

/* ---- Leaks ---- */

static guint hash_group(const void *key) {
    const Leak *leak = key;
    return leak->site * 31 + g_str_hash(leak->type);
}

static gboolean same_group(const void *a, const void *b) {
    const Leak *left = a;
    const Leak *right = b;
    return left->site == right->site && g_str_equal(left->type, right->type);
}

static int largest_first(const void *a, const void *b) {
    const Leak *left = a;
    const Leak *right = b;
    if (left->objects != right->objects) return left->objects > right->objects ? -1 : 1;
    return left->first < right->first ? -1 : 1;
}

Leaks debug_heap_leaks(Arena *arena) {
    GHashTable *groups = arena_table(arena, hash_group, same_group);
    for (size_t i = 1; i <= heap.used; i++) {
        if (heap.live[i].next_vacant % 2) continue;
        Cell *cell = heap.live[i].cell;
        Leak key = {cell->tag.allocated_at, rt_type_name(&cell->object), .first = cell->tag.serial};
        Leak *group = g_hash_table_lookup(groups, &key);
        if (!group) g_hash_table_add(groups, group = arena_copy(arena, &key, sizeof key));
        group->objects++;
        group->bytes += (int64_t)rt_size_of(&cell->object);
        group->first = MIN(group->first, key.first);
    }
    Leaks leaks = {0};
    GHashTableIter each;
    g_hash_table_iter_init(&each, groups);
    for (void *group = NULL; g_hash_table_iter_next(&each, &group, NULL);) PUSH(arena, leaks, *(Leak *)group);
    if (leaks.count) qsort(leaks.items, leaks.count, sizeof(Leak), largest_first);
    return leaks;
}
