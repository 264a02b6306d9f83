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
        if (child->layout < RT_FIRST_LAYOUT) {
            rt_str_free(child);
            continue;
        }
        if (RT_UNLIKELY(top == doomed_end)) top = grow_doomed();
        *top++ = child;
    }
    return top;
}

static __attribute__((noinline)) RtObject **destroy_collection(RtObject **top, RtObject *object) {
    const RtLayout *layout = rt_layout(object);
    bool is_list = layout->form == RT_LIST;
    const char *elements = is_list ? ((RtList *)object)->elements : ((RtMap *)object)->entries;
    int64_t count = is_list ? ((RtList *)object)->length : ((RtMap *)object)->end;
    for (int64_t i = 0; layout->references && i < count; i++)
        top = release_all(top, elements + i * layout->size, layout->references);
    rt_free(object, rt_size_of(object));
    return top;
}

/* The last field goes first, so the free list hands cells back in the order that built the structure. */
void rt_destroy(RtObject *object) {
    if (object->layout < RT_FIRST_LAYOUT) {
        rt_str_free(object);
        return;
    }
    for (RtObject **top = doomed;; object = *--top) {
        const RtLayout *layout = rt_layout(object);
        if (RT_LIKELY(layout->form == RT_FIELDS)) {
            top = release_all(top, object + 1, layout->references);
            rt_free(object, layout->size);
        } else {
            top = destroy_collection(top, object);
        }
        if (top == doomed) return;
    }
}

size_t rt_size_of(const RtObject *object) {
    if (object->layout < RT_FIRST_LAYOUT) return rt_str_size(object->layout);
    const RtLayout *layout = rt_layout(object);
    if (layout->form == RT_LIST) return rt_list_size(layout, ((const RtList *)object)->capacity);
    if (layout->form == RT_MAP) return rt_map_size(layout, ((const RtMap *)object)->capacity);
    return layout->size;
}

void rt_retain_elements(const RtLayout *layout, const char *elements, int64_t count) {
    for (int64_t i = 0; layout->references && i < count; i++) {
        RtObject *const *references = (RtObject *const *)(elements + i * layout->size);
        for (uint32_t j = 0; j < layout->references; j++) rt_retain(references[j]);
    }
}
