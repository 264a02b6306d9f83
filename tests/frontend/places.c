/* `var`, `at`, `assign` and `update`: what is refused, and how it is explained. */
#include "tests/frontend/checking.h"

#define WITH_VARS(block)                                                                                     \
    MAIN("(var xs (list 1)) (var m (app map_of (list (app Pair \"k\" xs)))) (var p (app Pair xs 1)) " block)

static void a_var_needs_a_block_and_lasts_to_its_end(G_GNUC_UNUSED void **state) {
    assert_refused(MAIN("(seq (var n 1)) (app print n)"), ERROR_UNKNOWN_NAME, "n)", "");
    assert_refused(MAIN("(var n) (app print n)"), ERROR_SYNTAX, "(var", "(var name TYPE? TERM)");
    assert_refused(MAIN("(mut (var n 1))"), ERROR_SYNTAX, "(mut", "no block");
    assert_refused(MAIN("(var n " STR " 1.5)"), ERROR_TYPE_MISMATCH, "1.5", "(con Str)");
    assert_refused(FN("f", FN_TYPE("", INT), "", "(var n 1)"), ERROR_TYPE_MISMATCH, "(var",
                   "ends in a `var`");
}

static void at_takes_a_collection_and_its_kind_of_index(G_GNUC_UNUSED void **state) {
    assert_refused(WITH_VARS("(let _ (at p 0))"), ERROR_TYPE_MISMATCH, "p 0", "`get`");
    assert_refused(MAIN("(let _ (at (app set_of (list 1)) 0))"), ERROR_TYPE_MISMATCH, "(app set_of",
                   "set_has");
    assert_refused(WITH_VARS("(let _ (at xs unit))"), ERROR_TYPE_MISMATCH, "unit", "an Int for a List");
    assert_refused(WITH_VARS("(let _ (at m \"k\" unit))"), ERROR_TYPE_MISMATCH, "unit", "a default has");
    assert_refused(MAIN("(let _ (at \"s\" 0 77))"), ERROR_TYPE_MISMATCH, "77", "only the `at` of a Map");
    assert_refused(MAIN("(let _ (lam (params c) (body (at c 0))))"), ERROR_UNDETERMINED_TYPE, "c 0", "");
    assert_refused(FN("f", FORALL("k", FN_TYPE("(con Map k " INT ") k", INT)), "m key", "(at m key)"),
                   ERROR_MISSING_INSTANCE, "(at", "(Hash k)");
}

static void only_a_part_of_a_var_is_a_place(G_GNUC_UNUSED void **state) {
    assert_refused(WITH_VARS("(assign (at (app list_pop xs) 0) 1)"), ERROR_NOT_A_PLACE, "(app list_pop",
                   "(at PLACE");
    assert_refused(MAIN("(update 77 + 1)"), ERROR_NOT_A_PLACE, "77", "`update` cannot");
    assert_refused(WITH_VARS("(let ys xs) (update (at ys 0) + 1)"), ERROR_NOT_A_VAR, "ys 0", "no part of it");
    assert_refused(MAIN("(assign None None)"), ERROR_NOT_A_VAR, "None None", "not a `var`");
    assert_refused(WITH_VARS("(let _ (lam (params) (body (update (at xs 0) + 1))))"), ERROR_CAPTURED_VAR,
                   "xs 0", "cannot assign");
}

static void update_calls_its_function_on_the_old_value(G_GNUC_UNUSED void **state) {
    assert_refused(WITH_VARS("(update xs list_push xs 1)"), ERROR_ARGUMENT_COUNT, "(update",
                   "first argument");
    assert_refused(WITH_VARS("(update xs (app list_push 1))"), ERROR_ARGUMENT_COUNT, "(app list_push",
                   "without `app`");
    assert_refused(WITH_VARS("(update (at xs 0) 77)"), ERROR_TYPE_MISMATCH, "77", "`assign` stores");
    assert_refused(WITH_VARS("(update (get p fst) str_trim)"), ERROR_TYPE_MISMATCH, "(get p",
                   "`str_trim` has the type");
    assert_refused(WITH_VARS("(update xs list_len)"), ERROR_TYPE_MISMATCH, "list_len",
                   "the type of the place");
    assert_refused(FN("f", FN_TYPE("", UNIT), "", "(var u unit) (update u print)"), ERROR_EFFECT, "(update",
                   "`print`");
    assert_mended(WITH_VARS("(app list_push (get p fst) 2) unit"), ERROR_DISCARDED_VALUE, "(app list_push",
                  "(update PLACE");
}

/* Reading a pure function may give it more effects. Storing through that looser type would hide them. */
static void a_place_keeps_the_effects_of_its_type(G_GNUC_UNUSED void **state) {
#define PURE FN_TYPE(UNIT, UNIT)
    assert_refused(MAIN("(var fs (con List " PURE ") (list)) (assign (at fs 0) print)"), ERROR_EFFECT,
                   "print", "`IO`");
    assert_refused(MAIN("(var p (con Pair " PURE INT ") (app panic \"\")) (assign (get p fst) print)"),
                   ERROR_EFFECT, "print", "`IO`");
    assert_refused(MAIN("(var f " PURE " (app panic \"\")) (update f (lam (params _) (body print)))"),
                   ERROR_EFFECT, "(lam", "`IO`");
}

int test_places(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_var_needs_a_block_and_lasts_to_its_end),
        cmocka_unit_test(at_takes_a_collection_and_its_kind_of_index),
        cmocka_unit_test(only_a_part_of_a_var_is_a_place),
        cmocka_unit_test(update_calls_its_function_on_the_old_value),
        cmocka_unit_test(a_place_keeps_the_effects_of_its_type),
    };
    return cmocka_run_group_tests_name("places", tests, NULL, forget_programs);
}
