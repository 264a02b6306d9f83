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

/* A caller that has no further use for the Chain, and one that has. */
#define HANDS_OVER "(fn g (params) (results) (%c = new Link \"\" End) (call f %c) (return))"
#define KEEPS_IT "(fn g (params) (results Chain) (%c = new Link \"\" End) (call f %c) (return %c))"

static void what_would_be_held_across_an_allocation_or_an_update_is_owned(G_GNUC_UNUSED void **state) {
    assert_inferred(FN(CHAIN, "", HEAD "(%u = str_upper %h) (return)") HANDS_OVER, "o");
    assert_inferred(FN(CHAIN, "", HEAD "(call eat %h) (return)") HANDS_OVER, "o");
    assert_inferred(FN(CHAIN, "", HEAD "(%s = int_to_hex 1) (return)") HANDS_OVER, "o");
}

static void it_is_borrowed_if_it_is_alive_there_anyway(G_GNUC_UNUSED void **state) {
    assert_inferred(FN(CHAIN, "", HEAD "(%u = str_upper %h) (return)") KEEPS_IT, "b");
    assert_inferred(FN(CHAIN, "", "(%s = int_to_hex 1)" HEAD "(call look %h) (return)") HANDS_OVER, "b");
}

static void a_panic_message_is_no_reason_to_own(G_GNUC_UNUSED void **state) {
    assert_inferred(FN(CHAIN, "", "(%s = int_to_hex 1) (panic %s) (unreachable)") HANDS_OVER, "b");
}

#define WALKS(work) FN(CHAIN, "", HEAD "(%t = field Link 1 %c) (call f %t)" work "(return)") HANDS_OVER

static void a_recursion_borrows_what_it_can_neither_make_nor_update(G_GNUC_UNUSED void **state) {
    assert_inferred(WALKS("(%n = new Node Tip 1 Tip)"), "b");
    assert_inferred(WALKS("(%n = new Leaf 1)"), "o");
    assert_inferred(WALKS("(%u = str_upper %h)"), "o");
}

#define PRINTS(caller)                                                                                       \
    FN(CHAIN "(%out Str)", "Str",                                                                            \
       HEAD "(%t = field Link 1 %c) (%more = str_concat %out %h) (%r = call f %t %more) (return %r)")        \
    "(fn g (params) (results) (%s = int_to_hex 1)" caller "(%r = call f %c %s) (return))"

static void an_accumulator_is_no_part_of_what_is_walked_unless_it_has_an_alias(G_GNUC_UNUSED void **state) {
    assert_inferred(PRINTS("(%c = new Link \"\" End)"), "bo");
    assert_inferred(PRINTS("(%c = new Link %s End)"), "oo");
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
    assert_inferred(
        "(closure Act (params Act Str Str) (results) (F f) (G g))"
        "(fn g (params (%self Act) (%a Str) (%b Str)) (results) (call eat %a) (return))" FN(
            "(%self Act) (%a Str) (%b Str)", "", "(return)") "(fn h (params (%act Act)) (results) (%s = "
                                                             "int_to_hex 1) (apply %act %s \"\") (return))",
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
        cmocka_unit_test(what_would_be_held_across_an_allocation_or_an_update_is_owned),
        cmocka_unit_test(it_is_borrowed_if_it_is_alive_there_anyway),
        cmocka_unit_test(a_panic_message_is_no_reason_to_own),
        cmocka_unit_test(a_recursion_borrows_what_it_can_neither_make_nor_update),
        cmocka_unit_test(an_accumulator_is_no_part_of_what_is_walked_unless_it_has_an_alias),
        cmocka_unit_test(recursion_owns_the_values_that_it_makes_for_itself),
        cmocka_unit_test(a_tail_call_lends_only_what_outlasts_its_caller),
        cmocka_unit_test(the_functions_of_one_closure_type_agree),
        cmocka_unit_test(a_closure_type_owns_what_is_merely_kept_only_if_all_its_functions_keep_it),
    };
    return cmocka_run_group_tests_name("modes", tests, NULL, forget_texts);
}
