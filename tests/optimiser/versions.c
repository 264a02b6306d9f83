/* A counted loop gets a copy without checks, and what is only walked is never made. */
#include "tests/optimiser/optimised.h"

/* A loop from `%from` to `%to`, whose body gives `%next` for the `%xs` that it carries. */
#define COUNTED(type, body)                                                                                  \
    PANICKING_FN("(%start " type ") (%from int) (%to int)", type,                                            \
                 "(jump h %start %from) (h: (%xs " type ") (%i int))"                                        \
                 "(%more = int_lt %i %to) (switch %more (0 out) (else on)) out: (return %xs)"                \
                 "on:" body "(%j = wrap_add %i 1) (jump h %next %j)")
#define WRITE_AT(index)                                                                                      \
    "(%n = list_len %xs) (check_index " index " %n) (%own = list_unshare %xs)"                               \
    "(%next = store Ints 0 %own " index " %i)"

static uint32_t count_op(const MirFunction *function, MirOp op) {
    uint32_t count = 0;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) count += instr->op == op;
    return count;
}

static void a_linear_index_is_checked_only_outside_the_copy(G_GNUC_UNUSED void **state) {
    const MirFunction *f =
        optimised_function("loops", COUNTED("Ints", "(%at = int_mul %i 3)" WRITE_AT("%at")));
    assert_int_equal(count_op(f, MIR_STORE), 2);
    assert_int_equal(count_prim(f, PRIM_CHECK_INDEX), 1);
    assert_int_equal(count_prim(f, PRIM_INT_MUL), 1);
    assert_int_equal(count_prim(f, PRIM_LIST_UNSHARE), 1);
    assert_int_equal(count_prim(f, PRIM_MUL_FITS), 1);
    assert_int_equal(count_prim(f, PRIM_IS_INDEX), 1);
}

static void a_square_is_not_linear(G_GNUC_UNUSED void **state) {
    const MirFunction *f =
        optimised_function("loops", COUNTED("Ints", "(%at = int_mul %i %i)" WRITE_AT("%at")));
    assert_int_equal(count_prim(f, PRIM_CHECK_INDEX), count_op(f, MIR_STORE));
}

static void pushes_fill_the_room_that_is_there(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops", COUNTED("Str", "(%half = str_push_byte %xs %i) (%next = str_push_byte %half 0)"));
    assert_int_equal(count_prim(f, PRIM_STR_PUSH_BYTE), 2);
    assert_int_equal(count_prim(f, PRIM_STR_PUT_BYTE), 2);
    assert_int_equal(count_prim(f, PRIM_STR_ROOM), 1);
}

static void but_not_if_an_old_version_is_read(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops",
        COUNTED("Str", "(%half = str_push_byte %xs %i) (%n = str_len %xs) (%next = str_push_byte %half %n)"));
    assert_int_equal(count_prim(f, PRIM_STR_PUT_BYTE), 0);
}

static void a_row_is_taken_out_once(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "loops",
        COUNTED("Strs", "(%own = list_unshare %xs) (%rest %row = take Strs 0 %own %from)"
                        "(%text = str_set_byte %row %i 0) (%next = store Strs 0 %rest %from %text)"));
    uint32_t bare_updates = 0;
    EACH_BLOCK (block, f) bare_updates += mir_is_prim(block->first, PRIM_STR_SET_BYTE);
    assert_int_equal(bare_updates, 1);
}

static void a_few_constant_iterations_are_no_loop(G_GNUC_UNUSED void **state) {
    assert_optimised(
        "loops",
        FN("(%x int)", "int",
           "(jump h %x 1) (h: (%y int) (%i int)) (%more = int_lt %i 4) (switch %more (0 out) (else on))"
           "out: (return %y) on: (%z = bit_xor %y %i) (%j = wrap_add %i 1) (jump h %z %j)"),
        FN("(%x int)", "int", "(%a = bit_xor %x 1) (%b = bit_xor %a 2) (%c = bit_xor %b 3) (return %c)"));
}

#define WALK_OF_TWO(ending)                                                                                  \
    FN("(%x int) (%y int)", "Ints",                                                                          \
       "(%a = list_reserve Ints 2) (%b = list_extend %a) (%c = store Ints 0 %b 0 %x)"                        \
       "(%d = list_extend %c) (%xs = store Ints 0 %d 1 %y) (%n = list_len %xs) (jump h 0)"                   \
       "(h: (%i int)) (%more = int_lt %i %n) (switch %more (0 out) (else on)) out:" ending                   \
       "on: (%e = element Ints 0 %xs %i) (call use %e) (%j = wrap_add %i 1) (jump h %j)")

static void a_list_is_made_only_if_it_is_more_than_walked(G_GNUC_UNUSED void **state) {
    assert_int_equal(count_prim(optimised_function("loops", WALK_OF_TWO("(return Ints)")), PRIM_LIST_RESERVE),
                     0);
    assert_int_equal(count_prim(optimised_function("loops", WALK_OF_TWO("(return %xs)")), PRIM_LIST_RESERVE),
                     1);
}

int test_versions(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_linear_index_is_checked_only_outside_the_copy),
        cmocka_unit_test(a_square_is_not_linear),
        cmocka_unit_test(pushes_fill_the_room_that_is_there),
        cmocka_unit_test(but_not_if_an_old_version_is_read),
        cmocka_unit_test(a_row_is_taken_out_once),
        cmocka_unit_test(a_few_constant_iterations_are_no_loop),
        cmocka_unit_test(a_list_is_made_only_if_it_is_more_than_walked),
    };
    return cmocka_run_group_tests_name("versions", tests, NULL, forget_texts);
}
