/* A panic releases exactly what is owned, through blocks that are shared. */
#include "tests/ownership/passes.h"

#define TWO "(own %s Str) (own %t Str) (%n int)"

static void places_that_own_the_same_share_their_cleanup(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "modes count",
        FN(TWO, "",
           "(%a = int_add %n 1) (%b = int_add %a 1) (call eat %s) (%c = int_add %b 1) (call eat %t)"
           "(%d = int_add %c 1) (return)"),
        PANICKING_FN(TWO, "",
                     "(%a = int_add %n 1 (unwind two)) (%b = int_add %a 1 (unwind two)) (call eat %s)"
                     "(%c = int_add %b 1 (unwind one)) (call eat %t) (%d = int_add %c 1) (return)"
                     "two: (release %s) (jump one) one: (release %t) (unwind)"));
}

static void what_a_handler_needs_survives_the_panic_and_nothing_else(G_GNUC_UNUSED void **state) {
    assert_becomes("modes count", FN(TWO, "Str", "(%a = int_add %n 1 (unwind h)) (return %s) h: (return %t)"),
                   FN(TWO, "Str",
                      "(%a = int_add %n 1 (unwind h)) (release %t) (return %s) h: (release %s) (return %t)"));
}

static void an_argument_that_a_handler_needs_is_retained(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "modes count", FN("(own %s Str)", "Str", "(panic %s (unwind h)) (unreachable) h: (return %s)"),
        FN("(own %s Str)", "Str", "(retain %s) (panic %s (unwind h)) (unreachable) h: (return %s)"));
}

static void a_call_that_cannot_panic_loses_its_handler(G_GNUC_UNUSED void **state) {
    assert_becomes("modes count",
                   FN("(own %s Str)", "Str", "(call main (unwind h)) (return \"\") h: (return %s)"),
                   FN("(own %s Str)", "Str", "(release %s) (call main) (return \"\")"));
}

static void the_ends_of_a_tail_call_agree_on_panics(G_GNUC_UNUSED void **state) {
    const MirProgram *program = after_passes(
        "modes count",
        "(fn calm (params) (results) (return))" FN("(%n int)", "", "(check_index %n 1) (tail-call calm)"));
    assert_true(function_named(program, "calm")->signature.may_panic);
    assert_false(function_named(program, "main")->signature.may_panic);
}

/* A chain for each place would take 500,000 blocks. */
static void cleanup_grows_linearly_when_values_die_in_the_order_of_their_birth(G_GNUC_UNUSED void **state) {
    enum { VALUE_COUNT = 1000 };
    g_autoptr(GString) text = g_string_new("(fn f (params (%n int)) (results)");
    for (int i = 0; i < VALUE_COUNT; i++)
        g_string_append_printf(text, "(%%s%d = int_to_hex 1) (check_index %%n 1)", i);
    for (int i = 0; i < VALUE_COUNT; i++)
        g_string_append_printf(text, "(call eat %%s%d) (check_index %%n 1)", i);
    g_string_append(text, "(return))");
    assert_in_range(function_named(after_passes("modes count", text->str), "f")->blocks.count, VALUE_COUNT,
                    2 * VALUE_COUNT);
}

/* Releasing all that is live before each panic would take 500,000 releases. */
static void branches_that_only_panic_share_their_releases(G_GNUC_UNUSED void **state) {
    enum { VALUE_COUNT = 1000 };
    g_autoptr(GString) text = g_string_new("(fn f (params (%n int)) (results)");
    for (int i = 0; i < VALUE_COUNT; i++)
        g_string_append_printf(text,
                               "(%%s%d = int_to_hex 1) (switch %%n (0 bad%d) (else good%d))"
                               "bad%d: (panic \"no\") (unreachable) good%d:",
                               i, i, i, i, i);
    for (int i = 0; i < VALUE_COUNT; i++) g_string_append_printf(text, "(call eat %%s%d)", i);
    g_string_append(text, "(return))");
    assert_int_equal(count_of(function_named(after_passes("modes count", text->str), "f"), MIR_RELEASE),
                     VALUE_COUNT);
}

int test_cleanup(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_that_own_the_same_share_their_cleanup),
        cmocka_unit_test(what_a_handler_needs_survives_the_panic_and_nothing_else),
        cmocka_unit_test(an_argument_that_a_handler_needs_is_retained),
        cmocka_unit_test(a_call_that_cannot_panic_loses_its_handler),
        cmocka_unit_test(the_ends_of_a_tail_call_agree_on_panics),
        cmocka_unit_test(cleanup_grows_linearly_when_values_die_in_the_order_of_their_birth),
        cmocka_unit_test(branches_that_only_panic_share_their_releases),
    };
    return cmocka_run_group_tests_name("cleanup", tests, NULL, forget_texts);
}
