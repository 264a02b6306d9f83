/* Loops do less in each turn, and keep every check that can fail. */
#include "mir/passes/budgets.h"
#include "tests/optimiser/optimised.h"

static void an_index_that_counts_up_to_the_length_is_not_checked(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops", PANICKING_FN("(%xs Ints)", "",
                              "(%n = list_len %xs) (jump h 0)"
                              "(h: (%i int)) (%more = int_lt %i %n) (switch %more (0 out) (else on))"
                              "out: (return) on: (check_index %i %n) (%j = wrap_add %i 1) (jump h %j)"));
    assert_int_equal(count_prim(f, PRIM_CHECK_INDEX), 0);
}

static void one_that_starts_below_zero_is(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops", PANICKING_FN("(%xs Ints)", "",
                              "(%n = list_len %xs) (jump h -1)"
                              "(h: (%i int)) (%more = int_lt %i %n) (switch %more (0 out) (else on))"
                              "out: (return) on: (check_index %i %n) (%j = wrap_add %i 1) (jump h %j)"));
    assert_int_equal(count_prim(f, PRIM_CHECK_INDEX), 1);
}

static void so_is_one_that_reaches_the_length(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops", PANICKING_FN("(%xs Ints)", "",
                              "(%n = list_len %xs) (jump h 0)"
                              "(h: (%i int)) (%more = int_le %i %n) (switch %more (0 out) (else on))"
                              "out: (return) on: (check_index %i %n) (%j = wrap_add %i 1) (jump h %j)"));
    assert_int_equal(count_prim(f, PRIM_CHECK_INDEX), 1);
}

static void and_one_that_could_wrap(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops",
        PANICKING_FN(
            "(%xs Ints)", "",
            "(%n = list_len %xs) (jump h 0)"
            "(h: (%i int)) (%more = int_lt %i %n) (switch %more (0 out) (else on))"
            "out: (return) on: (check_index %i %n) (%j = wrap_add %i 9223372036854775807) (jump h %j)"));
    assert_int_equal(count_prim(f, PRIM_CHECK_INDEX), 1);
}

static void what_every_turn_repeats_is_done_in_the_first(G_GNUC_UNUSED void **state) {
    assert_optimised("loops",
                     PANICKING_FN("(%x int)", "", "(jump h) h: (%y = int_mul %x %x) (call use %y) (jump h)"),
                     PANICKING_FN("(%x int)", "",
                                  "(%y = int_mul %x %x) (call use %y) (jump h) h: (call use %y) (jump h)"));
}

static void a_loop_that_only_starts_another_is_one_with_it(G_GNUC_UNUSED void **state) {
    assert_optimised("loops",
                     FN("", "",
                        "(jump outer 0) (outer: (%a int)) (jump inner %a)"
                        "(inner: (%b int)) (%c = wrap_mul %b 3) (switch %c (0 p) (else q))"
                        "p: (jump inner %c) q: (call use %c) (jump outer 1)"),
                     FN("", "",
                        "(jump h 0) (h: (%b int)) (%c = wrap_mul %b 3) (switch %c (0 p) (else q))"
                        "p: (jump h %c) q: (call use %c) (jump h 1)"));
}

static void a_list_that_was_just_updated_is_unique(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "modes count unique", PANICKING_FN("(%xs Ints)", "Ints",
                                           "(%a = list_unshare %xs) (%b = store Ints 0 %a 0 1)"
                                           "(%c = list_unshare %b) (%d = store Ints 0 %c 1 1) (return %d)"));
    assert_int_equal(count_prim(f, PRIM_LIST_UNSHARE), 1);
}

static void unless_it_is_retained(G_GNUC_UNUSED void **state) {
    const MirFunction *f =
        optimised_function("modes count unique",
                           PANICKING_FN("(%xs Ints)", "Ints Ints",
                                        "(%a = list_unshare %xs) (%b = store Ints 0 %a 0 1)"
                                        "(%c = list_unshare %b) (%d = store Ints 0 %c 1 1) (return %d %b)"));
    assert_int_equal(count_prim(f, PRIM_LIST_UNSHARE), 2);
}

static void a_length_in_the_header_is_read_once(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) code = g_string_new(
        "(jump h 0) (h: (%i int)) (%n = list_len %xs) (check_index %i %n) (%x0 = element Ints 0 %xs %i)");
    for (int i = 0; i < PEEL_INSTRS; i++)
        g_string_append_printf(code, "(%%x%d = wrap_mul %%x%d %%i)", i + 1, i);
    g_autofree char *text =
        g_strdup_printf(PANICKING_FN("(%%xs Ints)", "", "%s (jump h %%x%d)"), code->str, PEEL_INSTRS);
    const MirFunction *f = optimised_function("loops", text);
    assert_int_equal(count_prim(f, PRIM_LIST_LEN), 1);
    assert_true(mir_is_prim(f->blocks.items[0]->first, PRIM_LIST_LEN));
}

static void a_flag_of_the_first_iteration_leaves_the_loop(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops",
        FN("(%n int)", "int",
           "(jump h 0 1 0)"
           "(h: (%i int) (%first int) (%sum int)) (%more = int_lt %i %n) (switch %more (0 out) (else on))"
           "out: (return %sum) on: (%j = wrap_add %i 1) (switch %first (0 later) (else start))"
           "start: (jump h %j 0 %n) later: (%next = bit_xor %sum %i) (jump h %j 0 %next)"));
    uint32_t most_params = 0;
    EACH_BLOCK (block, f) most_params = MAX(most_params, block->params.count);
    assert_int_equal(most_params, 2);
}

int test_loops(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_length_in_the_header_is_read_once),
        cmocka_unit_test(a_flag_of_the_first_iteration_leaves_the_loop),
        cmocka_unit_test(an_index_that_counts_up_to_the_length_is_not_checked),
        cmocka_unit_test(one_that_starts_below_zero_is),
        cmocka_unit_test(so_is_one_that_reaches_the_length),
        cmocka_unit_test(and_one_that_could_wrap),
        cmocka_unit_test(what_every_turn_repeats_is_done_in_the_first),
        cmocka_unit_test(a_loop_that_only_starts_another_is_one_with_it),
        cmocka_unit_test(a_list_that_was_just_updated_is_unique),
        cmocka_unit_test(unless_it_is_retained),
    };
    return cmocka_run_group_tests_name("loops", tests, NULL, forget_texts);
}
