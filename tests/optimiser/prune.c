/* Pruning drops what cannot matter, and nothing else. */
#include "tests/optimiser/optimised.h"

static void only_what_main_reaches_is_kept(G_GNUC_UNUSED void **state) {
    const MirProgram *program = optimised(
        "prune", "(fn unused (params) (results) (return))" FN("(%x int)", "", "(call use %x) (return)"));
    assert_int_equal(program->functions.count, 3); /* f, use and main */
    EACH (i, program->layouts) assert_null(program->layouts.items[i]->function);
}

static void a_field_is_read_once(G_GNUC_UNUSED void **state) {
    assert_optimised(
        "prune", FN("(%c Chain)", "int int", "(%a = field Link 0 %c) (%b = field Link 0 %c) (return %a %b)"),
        FN("(%c Chain)", "int int", "(%a = field Link 0 %c) (return %a %a)"));
}

static void a_read_in_one_branch_does_not_serve_another(G_GNUC_UNUSED void **state) {
    assert_kept("prune", FN("(%c Chain) (%x int)", "int",
                            "(switch %x (0 a) (else b))"
                            "a: (%a = field Link 0 %c) (return %a)"
                            "b: (%b = field Link 0 %c) (return %b)"));
}

static void unused_values_go_but_checks_and_calls_stay(G_GNUC_UNUSED void **state) {
    assert_optimised("prune",
                     PANICKING_FN("(%x int)", "",
                                  "(%a = wrap_add %x 1) (%c = new Link %a End)"
                                  "(%b = int_add %x 1) (call use %x) (return)"),
                     PANICKING_FN("(%x int)", "", "(%b = int_add %x 1) (call use %x) (return)"));
}

static void parameters_that_never_change_or_only_feed_themselves_go(G_GNUC_UNUSED void **state) {
    assert_optimised("prune",
                     FN("(%x int)", "",
                        "(jump h %x 0) (h: (%same int) (%idle int))"
                        "(call use %same) (%next = wrap_add %idle 1) (jump h %same %next)"),
                     FN("(%x int)", "", "(jump h) h: (call use %x) (jump h)"));
}

static void a_call_that_cannot_panic_loses_its_handler(G_GNUC_UNUSED void **state) {
    assert_optimised("prune",
                     FN("(%x int)", "int", "(call use %x (unwind h)) (jump ok) ok: (return 0) h: (return 1)"),
                     FN("(%x int)", "int", "(call use %x) (return 0)"));
}

static void shared_arms_and_handlers_get_blocks_of_their_own(G_GNUC_UNUSED void **state) {
    assert_optimised(
        "prune",
        PANICKING_FN("(%x int)", "int",
                     "(%a = int_add %x 1 (unwind h)) (switch %a (0 ok) (else h))"
                     "ok: (return %a) h: (return 0)"),
        PANICKING_FN("(%x int)", "int",
                     "(%a = int_add %x 1 (unwind u)) (jump on) u: (jump h)"
                     "on: (switch %a (0 ok) (else no)) ok: (return %a) no: (jump h) h: (return 0)"));
}

int test_prune(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_main_reaches_is_kept),
        cmocka_unit_test(a_field_is_read_once),
        cmocka_unit_test(a_read_in_one_branch_does_not_serve_another),
        cmocka_unit_test(unused_values_go_but_checks_and_calls_stay),
        cmocka_unit_test(parameters_that_never_change_or_only_feed_themselves_go),
        cmocka_unit_test(a_call_that_cannot_panic_loses_its_handler),
        cmocka_unit_test(shared_arms_and_handlers_get_blocks_of_their_own),
    };
    return cmocka_run_group_tests_name("prune", tests, NULL, forget_texts);
}
