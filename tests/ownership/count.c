/* A variable holds a count exactly where it is live and none of its lenders is. */
#include "tests/ownership/passes.h"

#define OWN_S "(own %s Str)"
#define OWN_C "(own %c Chain)"
#define HEAD "(%h = field Link 0 %c)"

static void assert_counted(const char *functions, const char *expected) {
    assert_becomes("modes count", functions, expected);
}

static void a_value_is_released_right_after_its_last_use(G_GNUC_UNUSED void **state) {
    assert_counted(FN(OWN_S, "", "(call look %s) (call main) (return)"),
                   FN(OWN_S, "", "(call look %s) (release %s) (call main) (return)"));
    assert_counted(FN(OWN_S, "", "(%t = int_to_hex 1) (return)"),
                   FN(OWN_S, "", "(release %s) (%t = int_to_hex 1) (release %t) (return)"));
}

static void each_consuming_use_but_the_last_is_retained(G_GNUC_UNUSED void **state) {
    assert_counted(FN(OWN_S, "Str Str", "(call eat %s) (return %s %s)"),
                   FN(OWN_S, "Str Str", "(retain %s) (call eat %s) (retain %s) (return %s %s)"));
}

static void what_is_both_lent_and_consumed_outlives_the_instruction(G_GNUC_UNUSED void **state) {
    assert_counted(FN(OWN_S, "Str", "(%t = str_concat %s %s) (return %t)"),
                   FN(OWN_S, "Str", "(retain %s) (%t = str_concat %s %s) (release %s) (return %t)"));
    assert_counted(FN(OWN_C, "", HEAD "(call both %c %h) (return)"),
                   FN(OWN_C, "", HEAD "(retain %h) (call both %c %h) (release %h) (return)"));
}

static void a_value_dies_on_the_branch_that_does_not_need_it(G_GNUC_UNUSED void **state) {
    assert_counted(FN(OWN_S "(%n int)", "Str", "(switch %n (0 a) (else b)) a: (return %s) b: (return \"\")"),
                   FN(OWN_S "(%n int)", "Str",
                      "(switch %n (0 a) (else b)) a: (return %s) b: (release %s) (return \"\")"));
}

static void a_branch_straight_to_a_join_gets_a_block_for_its_releases(G_GNUC_UNUSED void **state) {
    assert_counted(
        FN(OWN_S "(%n int)", "", "(switch %n (0 a) (else j)) a: (call eat %s) (jump j) j: (return)"),
        FN(OWN_S "(%n int)", "",
           "(switch %n (0 a) (else b)) a: (call eat %s) (jump j) b: (release %s) (jump j)"
           "j: (return)"));
}

static void a_field_is_not_counted_while_its_object_lives(G_GNUC_UNUSED void **state) {
    assert_unchanged("modes count", FN(OWN_C, "Chain", HEAD "(call look %h) (return %c)"));
}

static void a_field_is_retained_just_before_its_last_lender_goes(G_GNUC_UNUSED void **state) {
    assert_counted(
        FN(OWN_C, "Str", "(%t = field Link 1 %c) (%h = field Link 0 %t) (call both %c \"\") (return %h)"),
        FN(OWN_C, "Str",
           "(%t = field Link 1 %c) (%h = field Link 0 %t) (retain %h) (call both %c \"\") (return %h)"));
}

static void what_lasts_throughout_is_only_ever_retained(G_GNUC_UNUSED void **state) {
    assert_counted(
        FN("(borrow %c Chain)", "Str Chain", HEAD "(%g = global cache) (call look %h) (return %h %g)"),
        FN("(borrow %c Chain)", "Str Chain",
           HEAD "(%g = global cache) (call look %h) (retain %h) (retain %g) (return %h %g)"));
}

#define WALK(param, end)                                                                                     \
    "(jump loop %c) (loop: " param ") (switch %at (Link more) (else done))"                                  \
    "more: (%t = field Link 1 %at) (jump loop %t) done:" end

static void walking_what_is_kept_alive_counts_nothing(G_GNUC_UNUSED void **state) {
    assert_counted(FN("(borrow %c Chain)", "", WALK("(%at Chain)", "(return)")),
                   FN("(borrow %c Chain)", "", WALK("(borrow %at Chain)", "(return)")));
    assert_counted(FN(OWN_C, "Chain", WALK("(%at Chain)", "(return %c)")),
                   FN(OWN_C, "Chain", WALK("(borrow %at Chain from %c)", "(return %c)")));
}

static void walking_what_nothing_else_needs_frees_it_on_the_way(G_GNUC_UNUSED void **state) {
    assert_counted(FN(OWN_C, "", WALK("(%at Chain)", "(return)")),
                   FN(OWN_C, "",
                      "(jump loop %c) (loop: (%at Chain)) (switch %at (Link more) (else done))"
                      "more: (%t = field Link 1 %at) (retain %t) (release %at) (jump loop %t)"
                      "done: (release %at) (return)"));
}

static void a_parameter_that_a_later_turn_makes_owned_is_owned_from_the_first(G_GNUC_UNUSED void **state) {
    assert_counted(FN("(borrow %s Str)", "",
                      "(jump loop %s %s) (loop: (%a Str) (%b Str)) (call look %a) (%n = int_to_hex 1)"
                      "(jump loop %b %n)"),
                   FN("(borrow %s Str)", "",
                      "(retain %s) (retain %s) (jump loop %s %s) (loop: (%a Str) (%b Str)) (call look %a)"
                      "(release %a) (%n = int_to_hex 1) (jump loop %b %n)"));
}

static void what_an_outer_loop_needs_lives_through_an_inner_one(G_GNUC_UNUSED void **state) {
    const char *loops =
        FN(OWN_S "(%n int)", "",
           "(jump outer) outer: (call look %s) (jump inner) inner: (switch %n (0 again) (else out))"
           "again: (jump inner) out: (switch %n (1 next) (else done)) next: (jump outer) done: (return)");
    const MirFunction *function = function_named(after_passes("modes count", loops), "f");
    assert_int_equal(count_of(function, MIR_RELEASE), 1);
    assert_int_equal(count_of(function, MIR_RETAIN), 0);
}

int test_count(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_released_right_after_its_last_use),
        cmocka_unit_test(each_consuming_use_but_the_last_is_retained),
        cmocka_unit_test(what_is_both_lent_and_consumed_outlives_the_instruction),
        cmocka_unit_test(a_value_dies_on_the_branch_that_does_not_need_it),
        cmocka_unit_test(a_branch_straight_to_a_join_gets_a_block_for_its_releases),
        cmocka_unit_test(a_field_is_not_counted_while_its_object_lives),
        cmocka_unit_test(a_field_is_retained_just_before_its_last_lender_goes),
        cmocka_unit_test(what_lasts_throughout_is_only_ever_retained),
        cmocka_unit_test(walking_what_is_kept_alive_counts_nothing),
        cmocka_unit_test(walking_what_nothing_else_needs_frees_it_on_the_way),
        cmocka_unit_test(a_parameter_that_a_later_turn_makes_owned_is_owned_from_the_first),
        cmocka_unit_test(what_an_outer_loop_needs_lives_through_an_inner_one),
    };
    return cmocka_run_group_tests_name("count", tests, NULL, forget_texts);
}
