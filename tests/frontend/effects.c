/* A call's effects are among its function's; a function value may have fewer than its place allows. */
#include "tests/frontend/checking.h"

#define PURE FN_TYPE("", UNIT)
#define NOISY EFFECT_TYPE("", UNIT, "IO")
#define BOTH FN("quiet", PURE, "", "unit") FN("loud", NOISY, "", "(app print 1)")
#define RUN FN("run", FORALL("e", EFFECT_TYPE(EFFECT_TYPE("", UNIT, "e"), UNIT, "e")), "f", "(app f)")

static void an_undeclared_effect_is_reported_once_and_mended(G_GNUC_UNUSED void **state) {
    assert_mended(FN("f", PURE, "", "(app print 1) (app print 2)"), ERROR_EFFECT, "(app print 1",
                  "add `(effects IO)`");
    assert_mended(FN("f", NOISY, "", "(let _ (app ref_new 1))"), ERROR_EFFECT, "(app ref_new", "add `Mut`");
    assert_mended(FN("f", FORALL("e", FN_TYPE(EFFECT_TYPE("", UNIT, "e"), UNIT)), "g", "(app g)"),
                  ERROR_EFFECT, "(app g", "`e`");
    assert_refused("(const c (type " STR ") (body (do io/read_all)))", ERROR_EFFECT, "(do",
                   "a `const` is pure");
    assert_accepted("(test \"t\" (app print (app ref_get (app ref_new 1))))");
}

static void a_lam_has_the_fewest_effects_that_fit(G_GNUC_UNUSED void **state) {
    assert_accepted(FN("f", PURE, "", "(let _ (lam (params) (body (app print 1))))"));
    assert_accepted(
        BOTH FN("f", FN_TYPE("", NOISY), "", "(let g (lam (params) (body (app quiet)))) (app g) g"));
    assert_refused(BOTH FN("f", PURE, "", "(let call (lam (params g) (body (app g)))) (app call loud)"),
                   ERROR_EFFECT, "(app call", "`IO`");
    assert_accepted(BOTH FN("f", PURE, "", "(let call (lam (params g) (body (app g)))) (app call quiet)"));
}

static void a_function_may_have_fewer_effects_than_expected(G_GNUC_UNUSED void **state) {
    assert_accepted(BOTH MAIN("(for f (list quiet loud) (app f)) (app (if true quiet loud))"));
    assert_accepted(BOTH FN("f", FN_TYPE("", "(con Option " NOISY ")"), "", "(app Some quiet)"));
    const Diagnostic *error =
        assert_refused(BOTH FN("f", FN_TYPE("", PURE), "", "(lam (params) (body (app loud)))"), ERROR_EFFECT,
                       "(lam", "`IO`");
    assert_string_equal(span_text(test_arena(), error->notes.items[0].span), "(app loud)");
}

static void nested_function_types_must_match(G_GNUC_UNUSED void **state) {
    assert_refused(FN("f", FN_TYPE("(con List " PURE ")", "(con List " NOISY ")"), "fs", "fs"), ERROR_EFFECT,
                   "fs))", "exactly");
    assert_refused(FN("f", FN_TYPE(FN_TYPE("", PURE), FN_TYPE("", NOISY)), "g", "g"), ERROR_EFFECT, "g))",
                   "exactly");
}

static void an_effect_variable_takes_on_its_arguments_effects(G_GNUC_UNUSED void **state) {
    assert_accepted(BOTH RUN FN("f", PURE, "", "(app run quiet)") MAIN("(app run loud)"));
    assert_refused(BOTH RUN FN("f", PURE, "", "(app run loud)"), ERROR_EFFECT, "(app run", "`IO`");
    assert_accepted(BOTH FN("absorb", FORALL("e", EFFECT_TYPE(EFFECT_TYPE("", UNIT, "IO e"), UNIT, "e")), "_",
                            "unit") FN("f", PURE, "", "(app absorb loud)"));
}

static void only_functions_have_effect_variables_and_one_to_a_list(G_GNUC_UNUSED void **state) {
    assert_refused("(data D (vars e) (ctor D " EFFECT_TYPE("", UNIT, "e") "))", ERROR_BAD_SIGNATURE, "e))",
                   "only a `fn`");
    assert_refused(FN("f", FORALL("d e", EFFECT_TYPE("", UNIT, "d e")), "", "unit"), ERROR_BAD_SIGNATURE,
                   "e))", "second variable");
    assert_refused(FN("f", FORALL("e", EFFECT_TYPE("e", UNIT, "e")), "_", "unit"), ERROR_BAD_SIGNATURE, "e))",
                   "both as a type");
}

int test_effects(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undeclared_effect_is_reported_once_and_mended),
        cmocka_unit_test(a_lam_has_the_fewest_effects_that_fit),
        cmocka_unit_test(a_function_may_have_fewer_effects_than_expected),
        cmocka_unit_test(nested_function_types_must_match),
        cmocka_unit_test(an_effect_variable_takes_on_its_arguments_effects),
        cmocka_unit_test(only_functions_have_effect_variables_and_one_to_a_list),
    };
    return cmocka_run_group_tests_name("effects", tests, NULL, forget_programs);
}
