/* Which parameters are owned, with and without inference. */
#include "tests/ownership/passes.h"

#define CHAIN "(%c Chain)"
#define HEAD "(%h = field Link 0 %c)"

static void assert_inferred(const char *functions, const char *expected) {
    assert_modes("borrow modes count", functions, expected);
}

static void without_inference_only_a_declared_borrow_is_one(G_GNUC_UNUSED void **state) {
    assert_modes("modes count", FN("(%a Str) (borrow %b Str) (own %c Str) (%n int)", "", "(return)"), "obo-");
}

static void inference_keeps_declared_modes(G_GNUC_UNUSED void **state) {
    assert_inferred(FN("(borrow %a Str) (own %b Str)", "Str", "(return %a)"), "bo");
}

static void what_is_only_read_is_borrowed(G_GNUC_UNUSED void **state) {
    assert_inferred(FN(CHAIN "(%s Str)", "Str", HEAD "(call look %s) (return %h)"), "bb");
}

static void what_is_stored_returned_or_given_away_is_owned(G_GNUC_UNUSED void **state) {
    assert_inferred(FN("(%a Str) (%b Str) (%d Str)", "Chain Str",
                       "(%c = new Link %a End) (call eat %d) (jump j %b) (j: (%p Str)) (return %c %p)"),
                    "ooo");
}

static void an_object_whose_part_is_updated_is_owned(G_GNUC_UNUSED void **state) {
    assert_inferred(FN(CHAIN, "Str", HEAD "(%u = str_upper %h) (return %u)"), "o");
    assert_inferred(FN(CHAIN, "", HEAD "(call eat %h) (return)"), "o");
    assert_inferred(
        FN(CHAIN, "", HEAD "(%d = new Link %h End) (%g = field Link 0 %d) (call eat %g) (return)"), "o");
}

#define GETTER "(fn head (params " CHAIN ") (results Str)" HEAD "(return %h))"
#define MAKER "(fn name (params " CHAIN ") (results Str)" HEAD "(%s = str_clone %h) (return %s))"

static void
an_update_of_a_result_reaches_only_the_arguments_that_it_may_be_part_of(G_GNUC_UNUSED void **state) {
    assert_inferred(GETTER FN(CHAIN, "", "(%h = call head %c) (call eat %h) (return)"), "o");
    assert_inferred(GETTER FN(CHAIN, "", "(%h = call head %c) (call look %h) (return)"), "b");
    assert_inferred(MAKER FN(CHAIN, "", "(%h = call name %c) (call eat %h) (return)"), "b");
}

static void recursion_owns_the_values_that_it_makes_for_itself(G_GNUC_UNUSED void **state) {
    assert_inferred(FN("(%a Str) (%b Str)", "", "(%s = str_trim %a) (call f %s %b) (return)"), "ob");
}

#define TWO_BORROWS FN("(borrow %a Str) (borrow %b Str)", "", "(return)")

static void a_tail_call_lends_only_what_outlasts_its_caller(G_GNUC_UNUSED void **state) {
    const char *functions = TWO_BORROWS "(fn g (params (borrow %c Chain) (own %s Str)) (results)" HEAD
                                        "(jump j %h %s) (j: (%a Str) (%b Str)) (tail-call f %a %b))";
    assert_modes("modes count", functions, "bo");
    assert_inferred(functions, "bo");
}

static void the_functions_of_one_closure_type_agree(G_GNUC_UNUSED void **state) {
    assert_inferred("(closure Act (params Act Str Str) (results) (F f) (G g))"
                    "(fn g (params (%self Act) (%a Str) (%b Str)) (results) (call eat %a) (return))" FN(
                        "(%self Act) (%a Str) (%b Str)", "", "(return)"),
                    "bob");
}

#define TWO_ACTS(f_result)                                                                                   \
    "(closure Act (params Act Str) (results Str) (F f) (G g))"                                               \
    "(fn g (params (%self Act) (%s Str)) (results Str) (return %s))"                                         \
    "(fn f (params (%self Act) (%s Str)) (results Str) (return " f_result "))"

static void
a_closure_type_owns_what_is_merely_kept_only_if_all_its_functions_keep_it(G_GNUC_UNUSED void **state) {
    assert_inferred(TWO_ACTS("%s"), "bo");
    assert_inferred(TWO_ACTS("\"\""), "bb");
}

int test_modes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_inference_only_a_declared_borrow_is_one),
        cmocka_unit_test(inference_keeps_declared_modes),
        cmocka_unit_test(what_is_only_read_is_borrowed),
        cmocka_unit_test(what_is_stored_returned_or_given_away_is_owned),
        cmocka_unit_test(an_object_whose_part_is_updated_is_owned),
        cmocka_unit_test(an_update_of_a_result_reaches_only_the_arguments_that_it_may_be_part_of),
        cmocka_unit_test(recursion_owns_the_values_that_it_makes_for_itself),
        cmocka_unit_test(a_tail_call_lends_only_what_outlasts_its_caller),
        cmocka_unit_test(the_functions_of_one_closure_type_agree),
        cmocka_unit_test(a_closure_type_owns_what_is_merely_kept_only_if_all_its_functions_keep_it),
    };
    return cmocka_run_group_tests_name("modes", tests, NULL, forget_texts);
}
