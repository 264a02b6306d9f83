/* The sets that liveness is made of agree with plain arrays of flags. */
#include "mir/passes/id_set.h"
#include "tests/ownership/passes.h"

enum { LIMIT = 300 }; /* several levels, and not a power of two */

static const IdSet *multiples_of(IdSpace space, uint32_t step) {
    const IdSet *set = NULL;
    for (uint32_t id = 0; id < LIMIT; id += step) set = id_set_put(space, set, id, true);
    return set;
}

static void union_and_difference_hold_the_right_members(G_GNUC_UNUSED void **state) {
    IdSpace space = id_space(arena_new(), LIMIT);
    const IdSet *threes = multiples_of(space, 3);
    const IdSet *either = id_set_union(space, threes, multiples_of(space, 70));
    for (uint32_t id = 0; id < LIMIT; id++)
        assert_int_equal(id_set_has(space, either, id), id % 3 == 0 || id % 70 == 0);
    Ids difference = {0};
    id_set_subtract(space, either, threes, &difference);
    static const uint32_t expected[] = {70, 140, 280};
    assert_int_equal(difference.count, G_N_ELEMENTS(expected));
    assert_memory_equal(difference.items, expected, sizeof expected);
    arena_free(space.arena);
}

static void a_set_that_does_not_change_keeps_its_address(G_GNUC_UNUSED void **state) {
    IdSpace space = id_space(arena_new(), LIMIT);
    const IdSet *threes = multiples_of(space, 3);
    assert_ptr_equal(id_set_union(space, threes, multiples_of(space, 6)), threes);
    assert_ptr_equal(id_set_put(space, threes, 297, true), threes);
    assert_ptr_equal(id_set_put(space, threes, 298, false), threes);
    assert_null(id_set_put(space, id_set_put(space, NULL, 299, true), 299, false));
    arena_free(space.arena);
}

int test_id_set(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(union_and_difference_hold_the_right_members),
        cmocka_unit_test(a_set_that_does_not_change_keeps_its_address),
    };
    return cmocka_run_group_tests_name("id_set", tests, NULL, forget_texts);
}
