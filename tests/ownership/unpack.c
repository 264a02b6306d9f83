/* Fields that survive their object are not counted up and down. */
#include "tests/ownership/passes.h"

#define OWN_C "(own %c Chain)"
#define PARTS "(%h = field Link 0 %c) (%t = field Link 1 %c)"

static void assert_fused(const char *functions, const char *expected) {
    assert_becomes("reuse modes count unpack", functions, expected);
}

static void a_release_hands_over_the_fields_that_live_on(G_GNUC_UNUSED void **state) {
    assert_fused(FN(OWN_C, "Str Chain", PARTS "(return %h %t)"),
                 FN(OWN_C, "Str Chain", PARTS "(unpack Link %c %h %t) (return %h %t)"));
}

static void so_does_an_unpack_for_reuse(G_GNUC_UNUSED void **state) {
    assert_fused(
        FN(OWN_C, "Chain", PARTS "(%d = new Link %h End) (return %d)"),
        FN(OWN_C, "Chain", PARTS "(%k = unpack Link %c %h) (%d = reuse Link %h End %k) (return %d)"));
}

#define TWICE "(%h = field Link 0 %c) (%g = field Link 0 %c)"

static void a_field_that_is_read_twice_is_handed_over_once(G_GNUC_UNUSED void **state) {
    assert_fused(FN(OWN_C, "Str Str", TWICE "(return %h %g)"),
                 FN(OWN_C, "Str Str", TWICE "(retain %g) (unpack Link %c %h) (return %h %g)"));
}

#define AS_LEAF "(%k = unpack Leaf %c) (%d = reuse Leaf 1 %k) (return %h %d)"

/* Jump threading can leave such code where it never runs. */
static void a_field_of_another_constructor_is_not_handed_over(G_GNUC_UNUSED void **state) {
    assert_becomes("modes count unpack", FN(OWN_C, "Str Chain", "(%h = field Link 0 %c)" AS_LEAF),
                   FN(OWN_C, "Str Chain", "(%h = field Link 0 %c) (retain %h)" AS_LEAF));
}

int test_unpack(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_release_hands_over_the_fields_that_live_on),
        cmocka_unit_test(so_does_an_unpack_for_reuse),
        cmocka_unit_test(a_field_that_is_read_twice_is_handed_over_once),
        cmocka_unit_test(a_field_of_another_constructor_is_not_handed_over),
    };
    return cmocka_run_group_tests_name("unpack", tests, NULL, forget_texts);
}
