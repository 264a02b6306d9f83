/* Objects, Lists and Maps own exactly what they hold. */
#include "tests/runtime/fixture.h"

#include <sys/mman.h>
#include <unistd.h>

static void a_deep_structure_is_released_in_constant_stack(void **state) {
    (void)state;
    RtObject *chain = NULL;
    for (int i = 0; i < 500000; i++) {
        RtObject *pair =
            rt_alloc(rt_options.layouts[PAIR_OF_REFERENCES - RT_FIRST_LAYOUT].size, PAIR_OF_REFERENCES);
        RtObject **fields = (RtObject **)(pair + 1);
        fields[i % 2] = chain;
        fields[1 - i % 2] = NULL;
        chain = pair;
    }
    rt_release(chain);
    assert_int_equal(rt_live(), 0);
}

static void a_count_that_overflows_sticks(void **state) {
    (void)state;
    RtObject object = {INT32_MAX, PAIR_OF_REFERENCES};
    rt_retain(&object);
    rt_retain(&object);
    assert_false(rt_release_is_last(&object));
    assert_int_equal(object.count, INT32_MIN);
}

static void updating_a_shared_list_leaves_the_original(void **state) {
    (void)state;
    RtList empty = {.object.layout = LIST_OF_STR};
    RtList *list = rt_push_words(&empty, STR("one two three"));
    rt_retain(&list->object);
    RtList *changed = rt_list_concat(rt_list_reverse(list), list);
    RtList *filled = rt_list_fill(rt_list_cut(list, 1, 2), 5);
    expect_str(rt_str_join(list, STR(" ")), "one two three");
    rt_release(&list->object);
    expect_str(rt_str_join(changed, STR(" ")), "three two one one two three");
    expect_str(rt_str_join(filled, STR("")), "twotwotwotwotwo");
    rt_release(&changed->object);
    rt_release(&filled->object);
}

static void an_object_keeps_its_bytes_through_every_kind_of_storage(void **state) {
    (void)state;
    const size_t sizes[] = {64, 4096, 3 << 20, 4 << 20, 9 << 20, 3 << 20, 4096, 3 << 20, 64};
    size_t size = 16;
    unsigned char *bytes = rt_alloc(size, RT_STATIC_STR);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); size = sizes[i++]) {
        size_t last_kept = MIN(size, sizes[i]) - 1;
        bytes[last_kept] = (unsigned char)(i + 1);
        bytes = rt_resize(bytes, size, sizes[i]);
        assert_int_equal(bytes[last_kept], i + 1);
    }
    rt_free((RtObject *)bytes, size);
}

static void total_bytes_counts_allocation_and_growth(void **state) {
    (void)state;
    int64_t before = rt_counters.total_bytes;
    void *object = rt_resize(rt_alloc(16, RT_STATIC_STR), 16, 1024);
    rt_free(rt_resize(object, 1024, 64), 64);
    assert_int_equal(rt_counters.total_bytes - before, 1024); /* shrinking and freeing take nothing off */
}

/* Every thousandth cell stays, and must not be handed out again. */
static void cells_of_one_size_come_back_as_another(void **state) {
    (void)state;
    enum { COUNT = 200000, OLD_SIZE = 200, NEW_SIZE = 208, SURVIVOR_STEP = 1000 };
    g_autoptr(GHashTable) old_pages = g_hash_table_new(NULL, NULL);
    g_autofree uintptr_t **cells = g_new(uintptr_t *, COUNT);
    for (uintptr_t i = 0; i < COUNT; i++) {
        cells[i] = rt_take_cell(OLD_SIZE);
        cells[i][0] = i;
        g_hash_table_add(old_pages, (void *)((uintptr_t)cells[i] / 4096));
    }
    for (int i = 0; i < COUNT; i++)
        if (i % SURVIVOR_STEP) rt_return_cell(cells[i], OLD_SIZE);
    int reused = 0;
    for (int i = 0; i < COUNT; i++) {
        if (i % SURVIVOR_STEP == 0) continue;
        cells[i] = memset(rt_take_cell(NEW_SIZE), 0xff, NEW_SIZE);
        reused += g_hash_table_contains(old_pages, (void *)((uintptr_t)cells[i] / 4096));
    }
    assert_true(reused > COUNT / 2);
    for (int i = 0; i < COUNT; i += SURVIVOR_STEP) assert_int_equal(cells[i][0], i);
    for (int i = 0; i < COUNT; i++) rt_return_cell(cells[i], i % SURVIVOR_STEP ? NEW_SIZE : OLD_SIZE);
}

static bool is_resident(const void *address) {
    unsigned char state = 0;
    return mincore((void *)((uintptr_t)address & -(uintptr_t)getpagesize()), 1, &state) == 0 && state % 2;
}

/* Every hundredth cell stays, so that no batch is empty and the sweep must put the others in order. */
static void a_shuffled_free_list_comes_back_in_order(void **state) {
    (void)state;
    enum { COUNT = 100000, SIZE = 72, SURVIVOR_STEP = 100, NEARBY_BYTES = 1 << 16 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree void **cells = (void **)g_new0(void *, COUNT);
    for (int i = 0; i < COUNT; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        cells[i] = cells[other];
        cells[other] = rt_take_cell(SIZE);
    }
    for (int i = 0; i < COUNT; i++)
        if (i % SURVIVOR_STEP) rt_return_cell(cells[i], SIZE);
    assert_int_equal(rt_blocks_in_use(), COUNT / SURVIVOR_STEP);
    int far_steps = 0;
    for (int i = 1; i < COUNT; i++) {
        if (i % SURVIVOR_STEP) cells[i] = rt_take_cell(SIZE);
        far_steps += labs((intptr_t)cells[i] - (intptr_t)cells[i - 1]) > NEARBY_BYTES;
    }
    assert_in_range(far_steps, 0, COUNT / 5);
    assert_int_equal(rt_blocks_in_use(), COUNT);
    for (int i = 0; i < COUNT; i++) rt_return_cell(cells[i], SIZE);
}

/* The large object is never touched, so what is still resident is the pool's. */
static void freed_cells_make_way_for_a_large_object(void **state) {
    (void)state;
    enum { COUNT = 150000, SIZE = 400, SURVIVOR_STEP = 20000, LARGE = COUNT * SIZE };
    RtHeap heap = (RtHeap)rt_options.heap;
    rt_options.heap = RT_POOLED;
    g_autofree uintptr_t **cells = g_new(uintptr_t *, COUNT);
    for (uintptr_t i = 0; i < COUNT; i++) *(cells[i] = rt_take_cell(SIZE)) = i;
    for (int i = 0; i < COUNT; i++)
        if (i % SURVIVOR_STEP) rt_return_cell(cells[i], SIZE);
    void *large = rt_obtain(LARGE);
    int resident = 0;
    for (int i = 0; i < COUNT; i += 10) resident += is_resident(cells[i]);
    assert_in_range(resident, 1, COUNT / 10 / 8);
    rt_discard(large, LARGE);
    for (int i = 0; i < COUNT; i += SURVIVOR_STEP) {
        assert_int_equal(cells[i][0], i);
        rt_return_cell(cells[i], SIZE);
    }
    rt_options.heap = heap;
}

/* Pushing and popping around any length must not resize the List each time. */
static void a_list_gives_room_back_without_thrashing(void **state) {
    (void)state;
    RtList empty = {.object.layout = LIST_OF_STR};
    RtList *list = &empty;
    for (int i = 0; i < 10000; i++) list = rt_list_push_str(list, NULL);
    while (list->length) {
        list = rt_list_shorten(list);
        int64_t capacity = list->capacity;
        assert_true(capacity <= 4 * (list->length + RT_SHRINK_INTERVAL) + RT_SPARE_SLOTS);
        list = rt_list_shorten(rt_list_push_str(list, NULL));
        assert_int_equal(list->capacity, capacity);
    }
    rt_release(&list->object);
}

int run_collection_tests(void) {
    const struct CMUnitTest tests[] = {
        HEAP_TEST(a_deep_structure_is_released_in_constant_stack),
        HEAP_TEST(a_count_that_overflows_sticks),
        HEAP_TEST(updating_a_shared_list_leaves_the_original),
        HEAP_TEST(an_object_keeps_its_bytes_through_every_kind_of_storage),
        HEAP_TEST(total_bytes_counts_allocation_and_growth),
        HEAP_TEST(cells_of_one_size_come_back_as_another),
        HEAP_TEST(a_shuffled_free_list_comes_back_in_order),
        HEAP_TEST(freed_cells_make_way_for_a_large_object),
        HEAP_TEST(a_list_gives_room_back_without_thrashing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
