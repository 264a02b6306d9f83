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

int test_schedule(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_made_in_the_branch_that_needs_it),
        cmocka_unit_test(but_never_inside_a_loop),
    };
    return cmocka_run_group_tests_name("schedule", tests, NULL, forget_texts);
}
