#include "tests/runtime/fixture.h"

static const RtLayout layouts[] = {{"List", sizeof(RtStr *), 1, RT_LIST},
                                   {"Map", sizeof(RtStr *) + sizeof(int64_t), 1, RT_MAP},
                                   {"Pair", sizeof(RtObject) + 2 * sizeof(RtObject *), 2, RT_FIELDS}};

RtOptions rt_options = {.layouts = layouts, .counts = true};

static GSList *borrowed;

RtStr *borrowed_str(const char *bytes, size_t length) {
    RtStr *text = g_malloc(rt_array_size(sizeof(RtStr), (int64_t)length, 1));
    *text = (RtStr){.object = {RT_IMMORTAL, RT_STATIC_STR}, .length = (int64_t)length};
    memcpy(text->bytes, bytes, length);
    borrowed = g_slist_prepend(borrowed, text);
    return text;
}

void expect_str(RtStr *text, const char *expected) {
    g_autofree char *actual = rt_str_terminated(text);
    assert_string_equal(actual, expected);
    assert_int_equal(text->length, strlen(expected));
    rt_release(&text->object);
}

int expect_empty_heap(void **state) {
    (void)state;
    g_slist_free_full(g_steal_pointer(&borrowed), g_free);
    return rt_live() != 0 || rt_counters.bytes != 0 || rt_blocks_in_use() != 0;
}

int main(int argc, char **argv) {
    rt_start(argc - 1, argv + 1);
    int failures = run_save_tests() + run_file_tests(); /* the overlay starts once in a process */
    /* On malloc, a sanitizer sees the bounds of each object. */
    for (rt_options.heap = RT_POOLED; rt_options.heap <= RT_MALLOC; rt_options.heap++)
        failures += run_str_tests() + run_float_tests() + run_collection_tests() + run_map_tests();
    return failures != 0;
}
