/* What the optimiser as a whole promises of source programs. */
#include "tests/optimiser/optimised.h"

static void assert_allocs(const char *body, const char *out, long allocs) {
    write_main("main.ail", body);
    g_auto(Finished) run = expect_status(0, AIL("eval", "--stats", "main.ail"));
    assert_string_equal(run.out, out);
    assert_int_equal(number_after(run.err, "allocs=", -1), allocs);
}

static void a_chain_of_every_adapter_allocates_nothing(G_GNUC_UNUSED void **state) {
    assert_allocs("(let n (app + 100 (app str_len (app unwrap_or (do io/read_line) \"\"))))"
                  "(let evens (app filter (app range 0 n) (lam (params i) (body (app eq (app % i 2) 0)))))"
                  "(let pairs (app zip (app skip evens 1) (app take (app chain evens (app range 0 n)) 10)))"
                  "(let gaps (app map (app enumerate pairs) (lam (params (Pair i (Pair a b)))"
                  "(body (app + i (app - a b))))))"
                  "(app print (if (app eq (app sum gaps) 65) \"right\" \"wrong\"))",
                  "right\n", 0);
}

static void a_row_that_is_read_changed_and_put_back_is_not_copied(G_GNUC_UNUSED void **state) {
    assert_allocs("(mut (var g (con List (con List (con Int))) (list (list 0 0)))"
                  "(for i (app range 0 1000)"
                  "(assign g (app list_set g 0 (app list_set (app list_get g 0) 1 i))))"
                  "(app print (if (app eq g (list (list 0 999))) \"right\" \"wrong\")))",
                  "right\n", 2); /* the first turn copies the static row and grid */
}

static void a_list_that_dies_in_a_for_yield_is_overwritten(G_GNUC_UNUSED void **state) {
    assert_allocs("(var rows (for-yield i (app range 0 9) (for-yield j (app range i 20) j)))"
                  "(for _ (app range 0 100) (assign rows (for-yield row rows (for-yield n row (app + n 1)))))"
                  "(app print (if (app eq (at (at rows 8) 1) 109) \"right\" \"wrong\"))",
                  "right\n", 10); /* nine rows and their List */
}

static void a_const_that_folds_needs_no_global(G_GNUC_UNUSED void **state) {
    write_file("const.ail", "(module m (const k (type (con Int)) (body (app * 6 7)))"
                            "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
                            "(body (app print (app + k 1)))))");
    g_auto(Finished) run = expect_status(0, AIL("mir", "const.ail"));
    assert_contains(run.out, "(%1 = str_push_int \"\" 43)");
}

static void a_ladder_of_threaded_tests_gets_few_parameters(G_GNUC_UNUSED void **state) {
    enum { RUNGS = 500 };
    g_autoptr(GString) body = g_string_new("(let v (app list_len (do io/args)))");
    for (int i = 0; i < RUNGS; i++)
        g_string_append_printf(body,
                               "(let v (app unwrap_or (if (app gt v 3) (app Some (app + v 1)) None) %d))", i);
    g_string_append(body, "(app print v)");
    write_main("ladder.ail", body->str);
    g_auto(Finished) run = expect_status(0, AIL("mir", "ladder.ail"));
    assert_in_range(run.out_length, 1, RUNGS * 1000); /* a rung is about ten lines */
}

int test_programs(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_every_adapter_allocates_nothing),
        cmocka_unit_test(a_row_that_is_read_changed_and_put_back_is_not_copied),
        cmocka_unit_test(a_list_that_dies_in_a_for_yield_is_overwritten),
        cmocka_unit_test(a_const_that_folds_needs_no_global),
        cmocka_unit_test(a_ladder_of_threaded_tests_gets_few_parameters),
    };
    return cmocka_run_group_tests_name("programs", tests, workspace_create, workspace_remove);
}
