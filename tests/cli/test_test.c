/* `ail test` runs each test of the given files by itself. */
#include "tests/support.h"

#include <string.h>

static void write_tests(void) {
    write_file("suite/helper.ail", "(module helper (test \"in the import\" (app assert true)))");
    write_file("suite/sums.ail", "(module sums (import helper)\n"
                                 "  (test \"adds\" (app assert_eq (app + 1 1) 2))\n"
                                 "  (test \"is wrong\" (app print \"context\") (app assert_eq 1 2))\n"
                                 "  (test \"adds <more>\" (app assert_eq (app + 2 2) 4)))");
}

static void a_failure_shows_its_place_and_the_rest_still_run(void **state) {
    (void)state;
    write_tests();
    g_auto(Finished) run = expect_status(1, AIL("test", "suite/sums.ail"));
    assert_contains(run.out, "ok   suite/sums.ail \"adds\"");
    assert_contains(run.out, "FAIL suite/sums.ail \"is wrong\"");
    assert_contains(run.out, "context\n     panic: assertion failed: 1 != 2\n       at suite/sums.ail:3:");
    assert_contains(run.out, "ok   suite/sums.ail \"adds <more>\"");
    assert_string_equal(run.err, "3 tests: 2 ok, 1 failed\n");
}

static void a_filter_picks_tests_by_title(void **state) {
    (void)state;
    write_tests();
    expect_message(0, "2 tests: 2 ok", AIL("test", "--filter", "adds", "suite"));
    expect_message(0, "\"test\": \"in the import\"", AIL("test", "--json", "--filter", "import", "suite"));
    expect_message(1, "no test ran", AIL("test", "--filter", "absent", "suite"));
}

static void a_file_with_errors_fails(void **state) {
    (void)state;
    write_file("broken.ail", "(module broken (test \"t\" (app assert nothing)))");
    expect_message(1, "broken.ail:1:38: error: ", AIL("test", "broken.ail"));
}

static void a_test_that_never_ends_fails(void **state) {
    (void)state;
    write_file("endless.ail", "(module endless (test \"spins\" (while true unit)))");
    expect_message(1, "timeout", AIL("test", "--timeout", "0.3", "endless.ail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_shows_its_place_and_the_rest_still_run),
        cmocka_unit_test(a_filter_picks_tests_by_title),
        cmocka_unit_test(a_file_with_errors_fails),
        cmocka_unit_test(a_test_that_never_ends_fails),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
