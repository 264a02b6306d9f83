/* Inference inside a body, and the hints for types that do not fit. */
#include "tests/frontend/checking.h"

#define POINT "(data Point (ctor Point (field x " INT ") (field y " INT ")))"

static void a_mismatch_shows_both_types_at_the_arm_that_is_wrong(G_GNUC_UNUSED void **state) {
    assert_refused(FN("f", FN_TYPE("", "(con List " INT ")"), "", "(if true (list) (app Some not))"),
                   ERROR_TYPE_MISMATCH, "(app Some",
                   "expected `(con List (con Int))`, found `(con Option (fn-type (params (con Bool)) (ret "
                   "(con Bool))))`");
    assert_refused(MAIN("(app print (list 1 'a'))"), ERROR_TYPE_MISMATCH, "'a'", "found `(con Char)`");
    assert_refused(MAIN("(while 1 unit)"), ERROR_TYPE_MISMATCH, "1", "a condition is a Bool");
    assert_refused(FN("f", FN_TYPE("", INT), "", "(if true 1)"), ERROR_TYPE_MISMATCH, "(if", "one arm");
    assert_refused(FN("f", FN_TYPE("", INT), "", "(let x 1)"), ERROR_TYPE_MISMATCH, "(let",
                   "ends in a `let`");
}

static void a_missing_conversion_is_suggested(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(app print (app sum (list 1)))"), ERROR_TYPE_MISMATCH, "(list", "`iter`");
    assert_mended(MAIN("(app print (app list_len (app range 0 1)))"), ERROR_TYPE_MISMATCH, "(app range",
                  "`collect`");
    assert_mended(MAIN("(app print (app * 0.5 2))"), ERROR_TYPE_MISMATCH, "2", "`2.0`");
    assert_mended(FN("f", FN_TYPE("", "(con Option " INT ")"), "", "1"), ERROR_TYPE_MISMATCH, "1", "`Some`");
    assert_mended(FN("f", FN_TYPE("", INT), "", "f"), ERROR_TYPE_MISMATCH, "f))", "call it");
    assert_mended(MAIN("(app print (app is_some (app None)))"), ERROR_TYPE_MISMATCH, "None",
                  "a value already");
    assert_refused(MAIN("(app print (app + 1 (app parse_int \"\")))"), ERROR_TYPE_MISMATCH, "(app parse",
                   "`match`");
}

static void a_discarded_update_says_how_to_keep_it(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(mut (var xs (con List " INT ") (list)) (app list_push xs 1) (app print xs))"),
                  ERROR_DISCARDED_VALUE, "(app list_push", "(assign xs ...)");
    assert_mended(MAIN("(mut (var xs (con List " INT ") (list)) (for x xs (app list_push xs x)))"),
                  ERROR_DISCARDED_VALUE, "(app list_push", "(assign xs ...)");
    assert_mended(MAIN("(mut (var xs (con List " INT ") (list)) (app list_push xs 1))"), ERROR_TYPE_MISMATCH,
                  "(app list_push", "(assign xs ...)");
    assert_refused(MAIN("(let xs (list)) (app list_push xs 1) unit"), ERROR_DISCARDED_VALUE, "(app list_push",
                   "(let xs ...)");
    assert_mended(MAIN("(app + 1 2) unit"), ERROR_DISCARDED_VALUE, "(app +", "(let _ ...)");
    assert_refused(MAIN("(if true 1 2) unit"), ERROR_DISCARDED_VALUE, "1", "");
}

static void signature_variables_are_rigid_and_locals_have_one_type(G_GNUC_UNUSED void **state) {
    assert_accepted(FN("f", FORALL("a", FN_TYPE("a", "a")), "x", "(app f (the a x))"));
    assert_refused(FN("f", FORALL("a b", FN_TYPE("a", "b")), "x", "x"), ERROR_TYPE_MISMATCH, "x))",
                   "the caller chooses");
    assert_refused(FN("f", FN_TYPE("a", INT), "x", "0"), ERROR_UNKNOWN_NAME, "a)", "(forall (vars a)");
    assert_refused(MAIN("(let id (lam (params x) (body x))) (app id unit) (app id true)"),
                   ERROR_TYPE_MISMATCH, "true", "");
    assert_refused(MAIN("(let _ (lam (params x) (body (let y (list (app Some x))) (list x (app Some y)))))"),
                   ERROR_TYPE_MISMATCH, "(app Some y", "contain itself");
    assert_refused(MAIN("(let _ (lam (params f) (body (app f f))))"), ERROR_TYPE_MISMATCH, "f))",
                   "contain itself");
}

static void counts_of_arguments_must_agree(G_GNUC_UNUSED void **state) {
    assert_refused(MAIN("(app print 1 2)"), ERROR_ARGUMENT_COUNT, "(app print",
                   "takes 1 argument, but is given 2");
    assert_refused(MAIN("(app print (app + 1 2 3))"), ERROR_ARGUMENT_COUNT, "(app +", "nest the calls");
    assert_refused(MAIN("(app print (app - 1))"), ERROR_ARGUMENT_COUNT, "(app -", "`neg`");
    assert_refused("(alias A (con Map " INT "))", ERROR_ARGUMENT_COUNT, "(con Map", "takes 2 arguments");
    assert_refused(FN("f", FN_TYPE(INT, INT), "", "0"), ERROR_ARGUMENT_COUNT, "(params )", "its type has 1");
}

static void an_alias_is_its_expansion(G_GNUC_UNUSED void **state) {
    assert_accepted("(alias Twice (vars a) (con Pair a (con Same a))) (alias Same (vars a) a)" MAIN(
        "(let _ (the (con Twice " INT ") (app Pair 1 2)))"));
    assert_accepted("(alias Forest (con List (con Tree))) (data Tree (ctor Node (con Forest)))");
    assert_refused("(alias A (con B)) (alias B (con List (con A)))", ERROR_RECURSIVE_ALIAS, "A)))", "itself");
}

static void a_subject_may_become_known_later_in_the_declaration(G_GNUC_UNUSED void **state) {
    assert_accepted(POINT MAIN("(let f (lam (params p) (body (with (get p fst) (x 1))))) (app print (get "
                               "(app f (app Pair (app Point 1 2) 0)) y))"));
    assert_accepted(MAIN("(let f (lam (params s) (body (for (Pair _ v) s (app print v))))) (app f (app "
                         "map_of (list (app Pair 1 2))))"));
    assert_accepted(
        MAIN("(let f (lam (params o) (body (app Some (try o))))) (app print (app f (app Some 1)))"));
    assert_accepted(MAIN("(let f iter) (app print (app collect (app f \"abc\")))"));
    assert_refused(MAIN("(let _ (lam (params p) (body (get (get p a) b))))"), ERROR_UNDETERMINED_TYPE, "p a",
                   "(the TYPE TERM)");
    assert_refused(MAIN("(let f (lam (params p) (body (get p fst)))) (app f 1)"), ERROR_FIELD, "fst",
                   "`(con Int)` has no field");
}

static void fields_and_sources_need_the_right_kind_of_type(G_GNUC_UNUSED void **state) {
    assert_refused("(data D (ctor A (field n " INT ")) (ctor B))" MAIN("(app print (get B n))"), ERROR_FIELD,
                   "n))", "one constructor");
    assert_refused(POINT MAIN("(let _ (with (app Point 1 2) (x 1) (x 2)))"), ERROR_DUPLICATE_NAME, "x 2",
                   "twice");
    assert_refused(POINT MAIN("(let _ (with (app Point 1 2) (y true)))"), ERROR_TYPE_MISMATCH, "true",
                   "expected `(con Int)`");
    assert_refused(MAIN("(for i 10 (app print i))"), ERROR_TYPE_MISMATCH, "10", "range");
    assert_refused(MAIN("(let _ (app iter true))"), ERROR_TYPE_MISMATCH, "iter", "found `(con Bool)`");
}

int test_types(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mismatch_shows_both_types_at_the_arm_that_is_wrong),
        cmocka_unit_test(a_missing_conversion_is_suggested),
        cmocka_unit_test(a_discarded_update_says_how_to_keep_it),
        cmocka_unit_test(signature_variables_are_rigid_and_locals_have_one_type),
        cmocka_unit_test(counts_of_arguments_must_agree),
        cmocka_unit_test(an_alias_is_its_expansion),
        cmocka_unit_test(a_subject_may_become_known_later_in_the_declaration),
        cmocka_unit_test(fields_and_sources_need_the_right_kind_of_type),
    };
    return cmocka_run_group_tests_name("types", tests, NULL, forget_programs);
}
