/* `ail test` runs each test of the given files by itself. */
#include "tests/support.h"

#include <string.h>
#include <sys/stat.h>

#define LINKER "clang-" G_STRINGIFY(__clang_major__)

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

static void a_failure_shows_the_calls_from_the_line_of_the_test(void **state) {
    (void)state;
    write_file("calls.ail",
               "(module calls\n"
               " (fn third (type (fn-type (params (con List (con Int))) (ret (con Int)))) (params xs)\n"
               "  (body (app list_get xs 2)))\n"
               " (test \"other\" unit)\n"
               " (test \"short\" (app assert_eq (app third (list 1 2)) 1)))");
    expect_message(1, "in third at calls.ail:3:9\n       in test at calls.ail:5:31\n",
                   AIL("test", "calls.ail"));
}

static void each_test_starts_fresh_and_fails_alone(void **state) {
    (void)state;
    write_file("alone.ail", "(module alone"
                            " (const once (type (con Int)) (body (app trace 7)))"
                            " (test \"writes\" (let _ (do io/write_file \"made\" (str once))))"
                            " (test \"hangs\" (while true unit))"
                            " (test \"exhausts\" (app print (app list_repeat once 1000000000000000)))"
                            " (test \"sees nothing of them\""
                            "  (app assert_eq (do io/args) (list))"
                            "  (app assert (app not (app is_ok (do io/read_file \"made\"))))))");
    g_auto(Finished) run = expect_status(1, AIL("test", "--timeout", "4", "alone.ail"));
    assert_contains(run.out, "ok   alone.ail \"writes\"");
    assert_contains(run.out, "\"hangs\": oracle -O0: timeout");
    assert_contains(run.out, "\"exhausts\": oracle -O0: the program ran out of stack or memory");
    assert_contains(run.out, "ok   alone.ail \"sees nothing of them\"");
}

static void a_file_is_linked_twice_however_many_tests_it_has(void **state) {
    (void)state;
    write_tests();
    write_file("bin/" LINKER, "#!/bin/sh\necho linked >> links\nPATH=${PATH#*:} exec " LINKER " \"$@\"\n");
    assert_int_equal(chmod("bin/" LINKER, S_IRWXU), 0);
    g_autofree char *path = g_strconcat("PATH=bin:", g_getenv("PATH"), NULL);
    expect_message(1, "3 tests: 2 ok", ARGV("env", path, AIL_BINARY, "test", "suite/sums.ail"));
    assert_file_holds("links", "linked\nlinked\n"); /* the build that counts, and the release build */
}

static void without_native_code_nothing_is_linked_and_the_report_says_so(void **state) {
    (void)state;
    write_tests();
    g_auto(Finished) run =
        expect_status(1, ARGV("env", "PATH=", AIL_BINARY, "test", "--no-native", "suite/sums.ail"));
    assert_contains(run.out, "\"adds\"  allocs=0 frees=0 live=0  (oracle only)\n");
    assert_string_equal(run.err,
                        "3 tests: 2 ok, 1 failed; in the oracle only, so native code was not checked\n");
    expect_message(0, "\"native\": false", AIL("test", "--no-native", "--json", "suite/helper.ail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_shows_its_place_and_the_rest_still_run),
        cmocka_unit_test(a_filter_picks_tests_by_title),
        cmocka_unit_test(a_file_with_errors_fails),
        cmocka_unit_test(a_test_that_never_ends_fails),
        cmocka_unit_test(a_failure_shows_the_calls_from_the_line_of_the_test),
        cmocka_unit_test(each_test_starts_fresh_and_fails_alone),
        cmocka_unit_test(a_file_is_linked_twice_however_many_tests_it_has),
        cmocka_unit_test(without_native_code_nothing_is_linked_and_the_report_says_so),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
