/* What simplification finds inside one function, and where it has to stop. */
#include "tests/optimiser/optimised.h"

static void constants_and_identities_fold(G_GNUC_UNUSED void **state) {
    assert_optimised("simplify",
                     PANICKING_FN("(%x int)", "int int",
                                  "(%a = int_mul 6 7) (%b = int_add 0 %x) (check_index 1 2) (return %a %b)"),
                     PANICKING_FN("(%x int)", "int int", "(return 42 %x)"));
}

static void a_check_that_fails_is_left_to_fail(G_GNUC_UNUSED void **state) {
    assert_kept(
        "simplify",
        PANICKING_FN("", "int", "(%a = int_add 9223372036854775807 1) (%b = int_rem 1 0) (return %b)"));
}

static void a_guarded_result_is_not_shared_with_its_handler(G_GNUC_UNUSED void **state) {
    const MirFunction *f =
        optimised_function("simplify", PANICKING_FN("(%x int)", "int",
                                                    "(%a = int_add %x 1 (unwind h)) (jump ok) ok: (return %a)"
                                                    "h: (%b = int_add %x 1) (return %b)"));
    assert_int_equal(count_prim(f, PRIM_INT_ADD), 2);
}

static void a_known_object_needs_no_switch_no_read_and_no_new(G_GNUC_UNUSED void **state) {
    assert_optimised("simplify",
                     FN("(%x int)", "int",
                        "(%c = new Link %x End) (switch %c (End a) (else b))"
                        "a: (return 0) b: (%n = field Link 0 %c) (return %n)"),
                     FN("(%x int)", "int", "(return %x)"));
}

static void a_switch_is_not_repeated_inside_its_arm(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify", PANICKING_FN("(%c Chain)", "int",
                                 "(switch %c (End a) (else b)) a: (return 0)"
                                 "b: (switch %c (Link c) (else d)) c: (return 1) d: (return 2)"));
    assert_int_equal(count_of(f, MIR_SWITCH), 1);
    assert_int_equal(count_of(f, MIR_RETURN), 2);
}

static void a_constant_object_is_static_but_a_cell_never_is(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify", PANICKING_FN("", "Chain Box", "(%c = new Link 1 End) (%b = new Box 1) (return %c %b)"));
    assert_int_equal(count_of(f, MIR_NEW), 1);
}

static void a_jump_that_decides_a_switch_goes_past_it(G_GNUC_UNUSED void **state) {
    assert_optimised(
        "simplify",
        FN("(%x int) (%y int)", "int",
           "(switch %x (0 a) (else b)) a: (jump j 0 0) b: (jump j 1 %y)"
           "(j: (%tag int) (%v int)) (switch %tag (0 none) (else some))"
           "none: (return -1) some: (return %v)"),
        FN("(%x int) (%y int)", "int", "(switch %x (0 a) (else b)) a: (return -1) b: (return %y)"));
}

static void a_cell_that_stays_at_home_is_a_variable(G_GNUC_UNUSED void **state) {
    assert_optimised("simplify",
                     FN("(%x int) (%y int)", "int int",
                        "(%b = new Box %x) (%old = swap Box 0 %b %y) (%now = load Box 0 %b)"
                        "(return %old %now)"),
                     FN("(%x int) (%y int)", "int int", "(return %x %y)"));
}

static void a_cell_that_escapes_is_loaded_each_time(G_GNUC_UNUSED void **state) {
    assert_kept("simplify",
                FN("(%x int)", "int int Box",
                   "(%b = new Box %x) (%p = load Box 0 %b) (%q = load Box 0 %b) (return %p %q %b)"));
}

static void an_object_that_only_goes_round_a_loop_is_not_made(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify", PANICKING_FN("(%x int)", "int",
                                 "(%c = new Link %x End) (jump h %c)"
                                 "(h: (%p Chain)) (%n = field Link 0 %p) (switch %n (0 out) (else on))"
                                 "on: (%m = wrap_sub %n 1) (%q = new Link %m End) (jump h %q)"
                                 "out: (return %n)"));
    assert_int_equal(count_of(f, MIR_NEW), 0);
}

static void one_that_leaves_the_loop_is(G_GNUC_UNUSED void **state) {
    assert_kept("simplify",
                FN("(%x int)", "Chain",
                   "(%c = new Link %x End) (jump h %c)"
                   "(h: (%p Chain)) (%n = field Link 0 %p) (switch %n (0 out) (else on))"
                   "out: (return %p) on: (%m = wrap_sub %n 1) (%q = new Link %m End) (jump h %q)"));
}

static void a_self_tail_call_is_a_loop(G_GNUC_UNUSED void **state) {
    const MirFunction *f =
        optimised_function("simplify", PANICKING_FN("(%x int)", "", "(call use %x) (tail-call f %x)"));
    assert_int_equal(count_of(f, MIR_TAIL_CALL), 0);
    assert_int_equal(count_of(f, MIR_CALL), 1);
    assert_int_equal(count_prim(f, PRIM_CHECK_DEPTH), 0);
}

static void a_plain_one_counts_its_depth(G_GNUC_UNUSED void **state) {
    const MirFunction *f =
        optimised_function("simplify", PANICKING_FN("(%x int)", "int", "(%r = call f %x) (return %r)"));
    assert_int_equal(count_of(f, MIR_CALL), 0);
    assert_int_equal(count_prim(f, PRIM_CHECK_DEPTH), 1);
}

#define TWO_WAYS(first, second)                                                                              \
    PANICKING_FN(                                                                                            \
        "(%a Chain) (%b Chain) (%k int)", "int",                                                             \
        "(%x = field Link 1 %a) (%y = field Link 1 %b) (%n = new Link %k %b) (switch %k (0 l) (else r))"     \
        "l: (%p = call f " first " 1) (return %p) r: (%q = call f " second " 0) (return %q)")

static void unless_its_data_only_shrinks(G_GNUC_UNUSED void **state) {
    assert_int_equal(count_prim(optimised_function("simplify", TWO_WAYS("%x %b", "%a %y")), PRIM_CHECK_DEPTH),
                     0);
    assert_int_equal(count_prim(optimised_function("simplify", TWO_WAYS("%x %n", "%a %y")), PRIM_CHECK_DEPTH),
                     2);
    assert_int_equal(count_prim(optimised_function("simplify", TWO_WAYS("%x %b", "%a %b")), PRIM_CHECK_DEPTH),
                     2);
}

static void a_pure_call_is_shared_and_one_that_acts_is_not(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify", PANICKING_FN("(%x int)", "int int",
                                 "(%a = call twice %x) (call use %x) (%b = call twice %x) (call use %x)"
                                 "(return %a %b)"));
    assert_int_equal(count_of(f, MIR_CALL), 3);
}

static void a_length_outlasts_updates_in_a_loop(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify", PANICKING_FN("(%xs Ints)", "",
                                 "(%n = list_len %xs) (call use %n) (jump h %xs)"
                                 "(h: (%ys Ints)) (%m = list_len %ys) (call use %m)"
                                 "(%u = list_unshare %ys) (%zs = store Ints 0 %u 0 %m) (jump h %zs)"));
    assert_int_equal(count_prim(f, PRIM_LIST_LEN), 1);
}

static void but_not_a_push(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify",
        PANICKING_FN("(%xs Ints)", "int int",
                     "(%n = list_len %xs) (%ys = list_extend %xs) (%m = list_len %ys) (return %n %m)"));
    assert_int_equal(count_prim(f, PRIM_LIST_LEN), 2);
}

static void text_is_built_on_the_end_of_what_it_is_for(G_GNUC_UNUSED void **state) {
    assert_optimised(
        "simplify",
        FN("(%s Str) (%x int)", "Str", "(%t = str_push_int \"n=\" %x) (%r = str_concat %s %t) (return %r)"),
        FN("(%s Str) (%x int)", "Str", "(%t = str_concat %s \"n=\") (%r = str_push_int %t %x) (return %r)"));
}

static void unless_it_is_used_again(G_GNUC_UNUSED void **state) {
    assert_kept("simplify", FN("(%s Str) (%x int)", "Str Str",
                               "(%t = str_push_int \"n=\" %x) (%r = str_concat %s %t) (return %r %t)"));
}

#define LITERAL(second)                                                                                      \
    "(%a = list_reserve Ints 2) (%b = list_extend %a) (%c = store Ints 0 %b 0 7)"                            \
    "(%d = list_extend %c) (%xs = store Ints 0 %d 1 " second ")"

static void a_list_of_constants_is_static(G_GNUC_UNUSED void **state) {
    assert_optimised("simplify",
                     FN("", "Ints int int",
                        LITERAL("8") "(%n = list_len %xs) (%e = element Ints 0 %xs 1) (return %xs %n %e)"),
                     "(static $xs Ints 7 8)" FN("", "Ints int int", "(return $xs 2 8)"));
    assert_kept("simplify", FN("(%x int)", "Ints", LITERAL("%x") "(return %xs)"));
}

static void a_comparison_decides_its_opposite(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "simplify", FN("(%x int) (%y int)", "int",
                       "(%p = int_lt %x %y) (switch %p (1 a) (else b)) a: (return 0)"
                       "b: (%q = int_le %y %x) (switch %q (0 c) (else d)) c: (return 1) d: (return 2)"));
    assert_int_equal(count_of(f, MIR_SWITCH), 1);
}

int test_simplify(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_and_identities_fold),
        cmocka_unit_test(a_check_that_fails_is_left_to_fail),
        cmocka_unit_test(a_guarded_result_is_not_shared_with_its_handler),
        cmocka_unit_test(a_known_object_needs_no_switch_no_read_and_no_new),
        cmocka_unit_test(a_switch_is_not_repeated_inside_its_arm),
        cmocka_unit_test(a_constant_object_is_static_but_a_cell_never_is),
        cmocka_unit_test(a_jump_that_decides_a_switch_goes_past_it),
        cmocka_unit_test(a_cell_that_stays_at_home_is_a_variable),
        cmocka_unit_test(a_cell_that_escapes_is_loaded_each_time),
        cmocka_unit_test(an_object_that_only_goes_round_a_loop_is_not_made),
        cmocka_unit_test(one_that_leaves_the_loop_is),
        cmocka_unit_test(a_self_tail_call_is_a_loop),
        cmocka_unit_test(a_plain_one_counts_its_depth),
        cmocka_unit_test(unless_its_data_only_shrinks),
        cmocka_unit_test(a_pure_call_is_shared_and_one_that_acts_is_not),
        cmocka_unit_test(a_length_outlasts_updates_in_a_loop),
        cmocka_unit_test(but_not_a_push),
        cmocka_unit_test(text_is_built_on_the_end_of_what_it_is_for),
        cmocka_unit_test(unless_it_is_used_again),
        cmocka_unit_test(a_list_of_constants_is_static),
        cmocka_unit_test(a_comparison_decides_its_opposite),
    };
    return cmocka_run_group_tests_name("simplify", tests, NULL, forget_texts);
}
