/* An object outlives its last use only across code that could not tell. */
#include "tests/ownership/passes.h"

#define OWN_C "(own %c Chain)"
#define PARTS "(%h = field Link 0 %c) (%t = field Link 1 %c)"

static void assert_lingers(const char *functions, const char *expected) {
    assert_becomes("modes linger count unpack", functions, expected);
}

static void a_part_that_is_only_read_needs_no_count(G_GNUC_UNUSED void **state) {
    assert_lingers(
        FN(OWN_C, "int", "(%t = field Link 1 %c) (%h = field Link 0 %t) (%n = str_len %h) (return %n)"),
        FN(OWN_C, "int",
           "(%t = field Link 1 %c) (%h = field Link 0 %t) (%n = str_len %h) (release %c) (return %n)"));
}

static void each_branch_keeps_only_the_parts_that_it_needs(G_GNUC_UNUSED void **state) {
    assert_lingers(FN(OWN_C "(%n int)", "Str Chain",
                      PARTS "(switch %n (0 a) (else b)) a: (return %h End) b: (return \"\" %t)"),
                   FN(OWN_C "(%n int)", "Str Chain",
                      PARTS "(switch %n (0 a) (else b)) a: (unpack Link %c %h) (return %h End)"
                            "b: (unpack Link %c %t) (return \"\" %t)"));
}

static void nothing_lingers_across_a_call_or_an_allocation(G_GNUC_UNUSED void **state) {
    assert_unchanged("linger", FN(OWN_C, "int", PARTS "(call main) (%n = str_len %h) (return %n)"));
    assert_unchanged("linger", FN(OWN_C, "int", PARTS "(%s = read_all) (%n = str_len %h) (return %n)"));
}

#define WALK(param, step)                                                                                    \
    "(jump loop %c) (loop: " param ") (switch %at (Link more) (else done))"                                  \
    "more: (%t = field Link 1 %at)" step "(jump loop %t) done:"

static void a_loop_that_only_reads_an_argument_releases_it_at_the_end(G_GNUC_UNUSED void **state) {
    assert_lingers(FN(OWN_C, "", WALK("(%at Chain)", "") "(return)"),
                   FN(OWN_C, "", WALK("(borrow %at Chain from %c)", "") "(release %c) (return)"));
    assert_unchanged("linger", FN(OWN_C, "", WALK("(%at Chain)", "(%s = int_to_hex 1)") "(return)"));
}

static void what_dies_together_is_not_counted_in_between(G_GNUC_UNUSED void **state) {
    const char *search =
        FN(OWN_C, "Str",
           "(jump loop %c) (loop: (%at Chain)) (%h = field Link 0 %at) (%t = field Link 1 %at)"
           "(switch %t (Link more) (else done)) more: (jump loop %t) done: (return %h)");
    const MirFunction *function = function_named(after_passes("modes linger count", search), "f");
    assert_int_equal(count_of(function, MIR_RETAIN), 1);
    assert_int_equal(count_of(function, MIR_RELEASE), 1);
}

static void a_loop_frees_what_its_function_made_on_the_way(G_GNUC_UNUSED void **state) {
    assert_unchanged("linger", FN("", "", "(%c = new Leaf 1)" WALK("(%at Chain)", "") "(return)"));
}

static void a_loop_that_skips_nodes_for_a_recursion_frees_them(G_GNUC_UNUSED void **state) {
    assert_unchanged("linger",
                     FN(OWN_C, "", WALK("(%at Chain)", "") "(%u = field Link 1 %at) (call f %u) (return)"));
}

int test_linger(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_that_is_only_read_needs_no_count),
        cmocka_unit_test(each_branch_keeps_only_the_parts_that_it_needs),
        cmocka_unit_test(nothing_lingers_across_a_call_or_an_allocation),
        cmocka_unit_test(a_loop_that_only_reads_an_argument_releases_it_at_the_end),
        cmocka_unit_test(what_dies_together_is_not_counted_in_between),
        cmocka_unit_test(a_loop_frees_what_its_function_made_on_the_way),
        cmocka_unit_test(a_loop_that_skips_nodes_for_a_recursion_frees_them),
    };
    return cmocka_run_group_tests_name("linger", tests, NULL, forget_texts);
}
