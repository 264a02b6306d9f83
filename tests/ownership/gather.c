/* A record's fields are all read before one of them is updated. */
#include "tests/ownership/passes.h"

#define TEXT "(%s = field Pen 0 %p)"
#define WIDTH "(%n = field Pen 1 %p)"

static void later_reads_move_above_the_update(G_GNUC_UNUSED void **state) {
    assert_becomes("gather", FN("(%p Pen)", "int", TEXT "(call eat %s) (jump j) j:" WIDTH "(return %n)"),
                   FN("(%p Pen)", "int", WIDTH TEXT "(call eat %s) (jump j) j: (return %n)"));
}

static void so_do_those_of_the_records_around_it(G_GNUC_UNUSED void **state) {
    assert_becomes("gather",
                   FN("(%c Case)", "int",
                      "(%p = field Case 0 %c)" TEXT "(call eat %s) (%n = field Case 1 %c) (return %n)"),
                   FN("(%c Case)", "int",
                      "(%n = field Case 1 %c) (%p = field Case 0 %c)" TEXT "(call eat %s) (return %n)"));
}

static void reads_stay_where_moving_them_gains_nothing(G_GNUC_UNUSED void **state) {
    assert_unchanged("gather", FN("(%p Pen)", "int", TEXT "(call look %s)" WIDTH "(return %n)"));
    assert_unchanged("gather", FN("(%p Pen)", "int Pen", TEXT "(call eat %s)" WIDTH "(return %n %p)"));
}

static void a_read_never_moves_into_another_branch(G_GNUC_UNUSED void **state) {
    assert_unchanged("gather", FN("(%p Pen) (%k int)", "int",
                                  "(switch %k (0 a) (else b)) a:" TEXT "(call eat %s) (jump j) b: (jump j)"
                                  "j:" WIDTH "(return %n)"));
}

static void a_field_of_one_constructor_among_several_waits_for_its_test(G_GNUC_UNUSED void **state) {
    assert_unchanged("gather", FN("(%c Chain)", "Chain",
                                  "(%s = field Link 0 %c) (call eat %s) (%t = field Link 1 %c) (return %t)"));
}

int test_gather(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_reads_move_above_the_update),
        cmocka_unit_test(so_do_those_of_the_records_around_it),
        cmocka_unit_test(reads_stay_where_moving_them_gains_nothing),
        cmocka_unit_test(a_read_never_moves_into_another_branch),
        cmocka_unit_test(a_field_of_one_constructor_among_several_waits_for_its_test),
    };
    return cmocka_run_group_tests_name("gather", tests, NULL, forget_texts);
}
