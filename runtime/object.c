#include "runtime/object.h"

#include "runtime/list.h"
#include "runtime/map.h"
#include "runtime/str.h"

/* Objects that are dead but whose references are not yet released. Empty between calls of rt_destroy. */
static RtObject **doomed, **doomed_end;

static __attribute__((noinline, cold)) RtObject **grow_doomed(void) {
    size_t used = doomed ? (size_t)(doomed_end - doomed) : 0;
    size_t capacity = used ? 2 * used : 256;
    RtObject **grown = (RtObject **)rt_reallocate((void *)doomed, capacity * sizeof(RtObject *));
    doomed = grown;
    doomed_end = grown + capacity;
    return grown + used;
}

static inline __attribute__((always_inline)) RtObject **release_all(RtObject **top, const void *first,
                                                                    uint32_t count) {
    RtObject *const *references = (RtObject *const *)first;
#pragma clang loop unroll(disable)
    for (uint32_t i = 0; i < count; i++) {
        RtObject *child = references[i];
        if (!rt_release_is_last(child)) continue;
        if (child->layout < RT_RESOURCE) {
            rt_str_free(child);
            continue;
        }
        if (RT_UNLIKELY(top == doomed_end)) top = grow_doomed();
        *top++ = child;
    }
    return top;
}

static RtObject **release_elements(RtObject **top, const RtLayout *layout, const char *elements,
                                   int64_t count) {
    for (int64_t i = 0; layout->references && i < count; i++)
        top = release_all(top, elements + i * layout->size, layout->references);
    return top;
}

static RtObject **release_tree_part(RtObject **top, const RtLayout *layout, RtObject *part) {
    if (rt_map_form(part) == RT_TREE_FORK)
        return release_all(top, (void *)((RtFork *)part)->children, RT_FORK_WAYS);
    if (rt_map_form(part) == RT_TREE) {
        const RtTree *tree = rt_tree_of((RtMap *)part);
        rt_index_release(&tree->index);
        return release_all(top, (void *)(RtObject *[]){tree->root, tree->last_page}, 2);
    }
    const RtPage *page = (RtPage *)part;
    for (unsigned slots = rt_page_slots(page); slots; slots &= slots - 1)
        top =
            release_all(top, page->entries + (size_t)__builtin_ctz(slots) * layout->size, layout->references);
    return top;
}

static __attribute__((noinline)) RtObject **destroy_collection(RtObject **top, RtObject *object) {
    const RtLayout *layout = rt_layout(object);
    if (layout->form == RT_LIST)
        top = release_elements(top, layout, ((RtList *)object)->elements, ((RtList *)object)->length);
    else if (rt_map_form(object) >= 0)
        top = release_elements(top, layout, ((RtMap *)object)->entries, ((RtMap *)object)->end);
    else
        top = release_tree_part(top, layout, object);
    rt_free(object, rt_size_of(object));
    return top;
}

static __attribute__((noinline, cold)) RtObject **destroy_resource(RtObject **top, RtResource *resource) {
    if (resource->close) resource->close(resource->word);
    top = release_all(top, (void *)&resource->held, 1);
    rt_free(&resource->object, sizeof *resource);
    return top;
}

/* The last field is freed first. The free list then hands the cells out again in the order in which the
 * structure was built, which keeps the next one close together in memory. */
void rt_destroy(RtObject *object) {
    if (object->layout < RT_RESOURCE) {
        rt_str_free(object);
        return;
    }
    for (RtObject **top = doomed;; object = *--top) {
        const RtLayout *layout = RT_UNLIKELY(object->layout == RT_RESOURCE) ? NULL : rt_layout(object);
        if (!layout) {
            top = destroy_resource(top, (RtResource *)object);
        } else if (RT_LIKELY(layout->form == RT_FIELDS)) {
            top = release_all(top, object + 1, layout->references);
            rt_free(object, layout->size);
        } else {
            top = destroy_collection(top, object);
        }
        if (top == doomed) return;
    }
}

size_t rt_size_of(const RtObject *object) {
    if (object->layout == RT_RESOURCE) return sizeof(RtResource);
    if (object->layout < RT_RESOURCE) return rt_str_size(object->layout);
    const RtLayout *layout = rt_layout(object);
    if (layout->form == RT_LIST) return rt_list_size(layout, ((const RtList *)object)->capacity);
    if (layout->form == RT_FIELDS) return layout->size;
    return rt_map_form(object) < 0 ? rt_tree_size(object) : rt_table_size(layout, rt_map_form(object));
}

void rt_retain_elements(const RtLayout *layout, const char *elements, int64_t count) {
    for (int64_t i = 0; layout->references && i < count; i++) {
        RtObject *const *references = (RtObject *const *)(elements + i * layout->size);
        for (uint32_t j = 0; j < layout->references; j++) rt_retain(references[j]);
    }
}
