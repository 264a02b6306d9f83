/* Which objects give their memory to which. */
#include "tests/ownership/passes.h"

#define CHAIN "(%c Chain)"
#define PARTS "(%h = field Link 0 %c) (%t = field Link 1 %c)"
#define UNPACK "(%k = unpack Link %c)"

static void a_dead_object_is_unpacked_before_its_parts_are_updated(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "reuse", FN(CHAIN, "Chain", PARTS "(%u = str_upper %h) (%d = new Link %u %t) (return %d)"),
        FN(CHAIN, "Chain", PARTS UNPACK "(%u = str_upper %h) (%d = reuse Link %u %t %k) (return %d)"));
}

static void only_with_is_promised(G_GNUC_UNUSED void **state) {
    assert_unchanged("reuse-with", FN(CHAIN, "Chain", PARTS "(%d = new Link \"\" %t) (return %d)"));
    assert_becomes("reuse-with", FN(CHAIN, "Chain", PARTS "(%d = with Link \"\" %t) (return %d)"),
                   FN(CHAIN, "Chain", PARTS UNPACK "(%d = reuse Link \"\" %t %k) (return %d)"));
}

static void what_cannot_be_unique_is_left_alone(G_GNUC_UNUSED void **state) {
    assert_unchanged("reuse", FN(CHAIN, "Chain Chain", PARTS "(%d = new Link %h End) (return %c %d)"));
    assert_unchanged("reuse", FN("(borrow %c Chain)", "Chain", PARTS "(%d = new Link %h End) (return %d)"));
    assert_unchanged("reuse",
                     FN("", "Chain", "(%c = global cache)" PARTS "(%d = new Link %h End) (return %d)"));
    assert_unchanged("reuse", FN("(%o Chain)", "Chain Chain",
                                 "(%c = field Link 1 %o)" PARTS "(%d = new Link %h End) (return %o %d)"));
}

static void an_object_that_is_given_away_is_not_kept_for_its_memory(G_GNUC_UNUSED void **state) {
    assert_unchanged("reuse",
                     FN(CHAIN, "Chain", PARTS "(call both %c %h) (%d = new Link %h End) (return %d)"));
}

static void the_size_must_match(G_GNUC_UNUSED void **state) {
    assert_unchanged("reuse", FN(CHAIN, "Chain", PARTS "(%d = new Leaf 1) (return %d)"));
}

static void an_arm_that_reads_no_field_still_knows_the_layout(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "reuse",
        FN(CHAIN, "Chain", "(switch %c (Leaf a) (else b)) a: (%d = new Leaf 1) (return %d) b: (return %c)"),
        FN(CHAIN, "Chain",
           "(switch %c (Leaf a) (else b)) a: (%k = unpack Leaf %c) (%d = reuse Leaf 1 %k) (return %d)"
           "b: (return %c)"));
}

#define NESTED "(%t = field Link 1 %c) (%g = field Link 0 %t) (%h = field Link 0 %c)"

static void
a_part_waits_for_its_object_and_each_takes_the_token_that_it_changes_least(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "reuse", FN(CHAIN, "Chain", NESTED "(%d = new Link %h End) (%e = new Link %g %d) (return %e)"),
        FN(CHAIN, "Chain",
           NESTED UNPACK "(%l = unpack Link %t) (%d = reuse Link %h End %k) (%e = reuse Link %g %d %l)"
                         "(return %e)"));
}

static void a_new_part_leaves_the_token_to_the_object_that_is_rebuilt(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "reuse", FN(CHAIN, "Chain", PARTS "(%d = new Link \"\" End) (%e = new Link %h %d) (return %e)"),
        FN(CHAIN, "Chain", PARTS "(%d = new Link \"\" End)" UNPACK "(%e = reuse Link %h %d %k) (return %e)"));
}

#define BRANCH(then) PARTS "(switch %n (0 a) (else b)) a:" then "(return %d) b: (return %t)"

static void a_branch_that_builds_nothing_makes_no_token(G_GNUC_UNUSED void **state) {
    assert_becomes("reuse", FN(CHAIN "(%n int)", "Chain", BRANCH("(%d = new Link %h End)")),
                   FN(CHAIN "(%n int)", "Chain", BRANCH(UNPACK "(%d = reuse Link %h End %k)")));
}

static void a_token_that_one_branch_took_is_gone_after_the_join(G_GNUC_UNUSED void **state) {
    const MirProgram *program =
        after_passes("reuse modes count",
                     FN(CHAIN "(%n int)", "Chain",
                        PARTS "(switch %n (0 a) (else b)) a: (%d = new Link %h %t) (jump j %d) b: (jump j %t)"
                              "(j: (%p Chain)) (%e = new Link %h %p) (return %e)"));
    assert_int_equal(count_of(function_named(program, "f"), MIR_REUSE), 1);
    assert_int_equal(count_of(function_named(program, "f"), MIR_NEW), 1);
}

#define LOOP                                                                                                 \
    "(jump loop %t) (loop: (%p Chain)) (switch %n (0 more) (else done))"                                     \
    "more: (%q = new Link \"\" %p) (jump loop %q) done:"

static void a_token_crosses_a_loop_but_serves_none_of_its_turns(G_GNUC_UNUSED void **state) {
    assert_becomes("reuse", FN(CHAIN "(%n int)", "Chain", PARTS LOOP "(%d = new Link %h %p) (return %d)"),
                   FN(CHAIN "(%n int)", "Chain", PARTS UNPACK LOOP "(%d = reuse Link %h %p %k) (return %d)"));
}

static void no_token_enters_a_cycle_with_two_entrances(G_GNUC_UNUSED void **state) {
    assert_unchanged("reuse",
                     FN(CHAIN "(%n int)", "",
                        PARTS "(switch %n (0 x) (else y)) x: (jump a) y: (jump b)"
                              "a: (%d = new Link %h %t) (jump b) b: (%e = new Link %h %t) (jump a)"));
}

static void a_token_that_may_go_unused_is_lazy(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "reuse",
        FN(CHAIN "(%n int)", "Chain",
           PARTS
           "(call eat %h) (switch %n (0 a) (else b)) a: (%d = new Link \"\" %t) (return %d) b: (return %t)"),
        FN(CHAIN "(%n int)", "Chain",
           PARTS "(%k = unpack-lazy Link %c) (call eat %h) (switch %n (0 a) (else b)) a: (%d = reuse Link "
                 "\"\" %t %k) (return %d) b: (return %t)"));
}

static void
a_token_crosses_a_recursive_call_only_if_the_recursion_did_not_make_it(G_GNUC_UNUSED void **state) {
    assert_becomes(
        "reuse", FN(CHAIN, "Chain", PARTS "(%r = call f %t) (%d = new Link %h %r) (return %d)"),
        FN(CHAIN, "Chain", PARTS UNPACK "(%r = call f %t) (%d = reuse Link %h %r %k) (return %d)"));
    assert_unchanged(
        "reuse",
        FN(CHAIN, "Chain", PARTS "(%e = new Leaf 1) (%r = call f %e) (%d = new Link %h %r) (return %d)"));
}

int test_reuse(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_that_may_go_unused_is_lazy),
        cmocka_unit_test(a_token_crosses_a_recursive_call_only_if_the_recursion_did_not_make_it),
        cmocka_unit_test(a_dead_object_is_unpacked_before_its_parts_are_updated),
        cmocka_unit_test(only_with_is_promised),
        cmocka_unit_test(what_cannot_be_unique_is_left_alone),
        cmocka_unit_test(an_object_that_is_given_away_is_not_kept_for_its_memory),
        cmocka_unit_test(the_size_must_match),
        cmocka_unit_test(an_arm_that_reads_no_field_still_knows_the_layout),
        cmocka_unit_test(a_part_waits_for_its_object_and_each_takes_the_token_that_it_changes_least),
        cmocka_unit_test(a_new_part_leaves_the_token_to_the_object_that_is_rebuilt),
        cmocka_unit_test(a_branch_that_builds_nothing_makes_no_token),
        cmocka_unit_test(a_token_that_one_branch_took_is_gone_after_the_join),
        cmocka_unit_test(a_token_crosses_a_loop_but_serves_none_of_its_turns),
        cmocka_unit_test(no_token_enters_a_cycle_with_two_entrances),
    };
    return cmocka_run_group_tests_name("reuse", tests, NULL, forget_texts);
}
