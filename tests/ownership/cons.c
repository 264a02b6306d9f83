/* Recursion under a constructor becomes a loop, where that changes nothing else. */
#include "tests/ownership/passes.h"

#define COPY(step)                                                                                           \
    FN("(%c Chain)", "Chain",                                                                                \
       "(switch %c (Link more) (else done)) done: (return End)"                                              \
       "more: (%h = field Link 0 %c) (%t = field Link 1 %c) (%r = call f %t)" step)

static uint32_t calls_left(const char *functions) {
    return count_of(function_named(after_passes("cons reuse borrow modes count", functions), "f"), MIR_CALL);
}

static void the_object_is_made_first_and_filled_by_the_next_turn(G_GNUC_UNUSED void **state) {
    assert_becomes("cons", COPY("(%d = new Link %h %r) (return %d)"),
                   FN("(%first Chain)", "Chain",
                      "(jump loop %first End (null hole))"
                      "(loop: (%c Chain) (%root Chain) (%hole hole)) (switch %c (Link more) (else done))"
                      "done: (%all = link %root %hole End) (return %all)"
                      "more: (%h = field Link 0 %c) (%t = field Link 1 %c) (%d = new Link %h End)"
                      "(%next = open Link 1 %d) (%more = link %root %hole %d) (jump loop %t %more %next)"));
}

static void one_that_may_not_end_counts_its_depth(G_GNUC_UNUSED void **state) {
    assert_becomes("cons", FN("", "Tree", "(%r = call f) (%d = new Node Tip 0 %r) (return %d)"),
                   FN("", "Tree",
                      "(jump loop 0 Tip (null hole)) (loop: (%depth int) (%root Tree) (%hole hole))"
                      "(%d = new Node Tip 0 Tip) (%next = open Node 2 %d) (%more = link %root %hole %d)"
                      "(%deeper = wrap_add %depth 1) (check_depth %deeper) (jump loop %deeper %more %next)"));
}

static void a_tree_that_grows_from_no_data_keeps_both_calls(G_GNUC_UNUSED void **state) {
    assert_unchanged("cons",
                     FN("", "Tree", "(%l = call f) (%r = call f) (%d = new Node %l 0 %r) (return %d)"));
    assert_int_equal(calls_left(FN("(%t Tree)", "Tree",
                                   "(%a = field Node 0 %t) (%b = field Node 2 %t) (%l = call f %a)"
                                   "(%r = call f %b) (%d = new Node %l 0 %r) (return %d)")),
                     1);
}

static void several_constructors_and_a_join_may_lie_between(G_GNUC_UNUSED void **state) {
    assert_int_equal(calls_left(COPY("(%d = new Link %h %r) (%e = new Link %h %d) (jump j %e)"
                                     "(j: (%p Chain)) (return %p)")),
                     0);
}

static void a_result_that_is_looked_at_or_dropped_needs_the_call(G_GNUC_UNUSED void **state) {
    assert_unchanged("cons", COPY("(%g = field Link 0 %r) (%d = new Link %g %r) (return %d)"));
    assert_unchanged("cons", COPY("(%d = new Link %h %r) (return %r)"));
    assert_unchanged("cons", FN("", "Tree", "(%r = call f) (%d = new Node %r 0 %r) (return %d)"));
}

static void no_effect_or_panic_moves_ahead_of_the_call(G_GNUC_UNUSED void **state) {
    assert_unchanged("cons", COPY("(write_line %h) (%d = new Link %h %r) (return %d)"));
    assert_unchanged(
        "cons",
        FN("(%n int)", "Tree", "(%r = call f %n) (%m = int_add %n 1) (%d = new Node %r %m Tip) (return %d)"));
}

static void a_tail_call_stays_one(G_GNUC_UNUSED void **state) {
    assert_unchanged("cons", FN("(%n int)", "Tree",
                                "(switch %n (0 a) (else b)) a: (tail-call f 1)"
                                "b: (%r = call f %n) (%d = new Node %r %n Tip) (return %d)"));
}

int test_cons(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_object_is_made_first_and_filled_by_the_next_turn),
        cmocka_unit_test(one_that_may_not_end_counts_its_depth),
        cmocka_unit_test(a_tree_that_grows_from_no_data_keeps_both_calls),
        cmocka_unit_test(several_constructors_and_a_join_may_lie_between),
        cmocka_unit_test(a_result_that_is_looked_at_or_dropped_needs_the_call),
        cmocka_unit_test(no_effect_or_panic_moves_ahead_of_the_call),
        cmocka_unit_test(a_tail_call_stays_one),
    };
    return cmocka_run_group_tests_name("cons", tests, NULL, forget_texts);
}
