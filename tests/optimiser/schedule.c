/* Instructions move only to where they allocate less. */
#include "tests/optimiser/optimised.h"

static void an_object_is_made_in_the_branch_that_needs_it(G_GNUC_UNUSED void **state) {
    assert_optimised("schedule",
                     FN("(%x int)", "Chain",
                        "(%c = new Link %x End) (switch %x (0 a) (else b)) a: (return End) b: (return %c)"),
                     FN("(%x int)", "Chain",
                        "(switch %x (0 a) (else b)) a: (return End) b: (%c = new Link %x End) (return %c)"));
}

static void but_never_inside_a_loop(G_GNUC_UNUSED void **state) {
    assert_kept("schedule",
                FN("(%x int)", "",
                   "(%c = new Link %x End) (jump h) h: (%n = field Link 0 %c) (call use %n) (jump h)"));
}

static void an_element_leaves_its_slot_before_it_is_changed(G_GNUC_UNUSED void **state) {
    assert_optimised("schedule",
                     FN("(%xs Strs)", "Strs",
                        "(%s = element Strs 0 %xs 0)(%t = str_upper %s)"
                        "(%u = list_unshare %xs) (%ys %old = take Strs 0 %u 0)"
                        "(%zs = store Strs 0 %ys 0 %t) (return %zs)"),
                     FN("(%xs Strs)", "Strs",
                        "(%s = element Strs 0 %xs 0)"
                        "(%u = list_unshare %xs) (%ys %old = take Strs 0 %u 0)"
                        "(%t = str_upper %old)(%zs = store Strs 0 %ys 0 %t) (return %zs)"));
}

static void unless_the_list_is_read_meanwhile(G_GNUC_UNUSED void **state) {
    assert_kept("schedule",
                FN("(%xs Strs)", "Strs",
                   "(%s = element Strs 0 %xs 0)(%t = str_upper %s)(%n = list_len %xs) (call use %n)"
                   "(%u = list_unshare %xs) (%ys %old = take Strs 0 %u 0)"
                   "(%zs = store Strs 0 %ys 0 %t) (return %zs)"));
}

static void or_may_be_kept_as_it_is(G_GNUC_UNUSED void **state) {
    assert_kept("schedule", FN("(%xs Strs) (%x int)", "Strs",
                               "(%s = element Strs 0 %xs 0)(%t = str_upper %s)(switch %x (0 a) (else b))"
                               "a: (return %xs) b: (%u = list_unshare %xs) (%ys %old = take Strs 0 %u 0)"
                               "(%zs = store Strs 0 %ys 0 %t) (return %zs)"));
}

int test_schedule(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_made_in_the_branch_that_needs_it),
        cmocka_unit_test(but_never_inside_a_loop),
        cmocka_unit_test(an_element_leaves_its_slot_before_it_is_changed),
        cmocka_unit_test(unless_the_list_is_read_meanwhile),
        cmocka_unit_test(or_may_be_kept_as_it_is),
    };
    return cmocka_run_group_tests_name("schedule", tests, NULL, forget_texts);
}
