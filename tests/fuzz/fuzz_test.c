/* `ail fuzz` makes the same valid programs every time, runs what it claims to, and reports a failure. */
#include "tests/support.h"

#include <string.h>

static void a_program_depends_on_its_seed_and_number_alone(void **state) {
    (void)state;
    g_auto(Finished) series =
        expect_status(0, AIL("fuzz", "--seed", "7", "--count", "16", "--emit", "series"));
    g_auto(Finished) last =
        expect_status(0, AIL("fuzz", "--seed", "7", "--first", "15", "--count", "1", "--emit", "last"));
    g_autofree char *program = read_file("series/fuzz_7_15.ail");
    g_autofree char *imported = read_file("series/fuzz_7_14.ail");
    assert_contains(program, "(import fuzz_7_14 (as lib))");
    assert_file_holds("last/fuzz_7_15.ail", program);
    assert_file_holds("last/fuzz_7_14.ail", imported);

    g_auto(Finished) other =
        expect_status(0, AIL("fuzz", "--seed", "8", "--first", "14", "--count", "1", "--emit", "other"));
    g_autofree char *different = read_file("other/fuzz_8_14.ail");
    assert_string_not_equal(strchr(imported, '\n'), strchr(different, '\n'));
}

static void emitted_programs_are_well_typed_and_formatted(void **state) {
    (void)state;
    g_auto(Finished) emitted =
        expect_status(0, AIL("fuzz", "--seed", "2", "--count", "200", "--emit", "many"));
    assert_true(g_file_test("many/fuzz_2_199.ail", G_FILE_TEST_EXISTS));
    assert_false(g_file_test("many/fuzz_2_200.ail", G_FILE_TEST_EXISTS));
    g_auto(Finished) checked = expect_status(0, AIL("check", "many"));
    g_auto(Finished) formatted = expect_status(0, AIL("fmt", "--check", "many"));
}

static void a_short_run_executes_every_term_form(void **state) {
    (void)state;
    g_auto(Finished) run =
        expect_status(0, AIL("fuzz", "--seed", "1", "--count", "100", "--no-native", "-j1"));
    assert_contains(run.out, "100 ok, 0 failed");
    assert_true(number_after(run.out, "failed; ", 0) > 80); /* most run to their end */
    assert_false(g_file_test("fuzz-failures", G_FILE_TEST_EXISTS));
    char *after_forms = strstr(run.out, "Prelude functions executed:");
    assert_non_null(after_forms);
    *after_forms = '\0';
    assert_true(number_after(run.out, " tail-app ", 0) > 0);
    assert_null(strstr(run.out, "never:"));
}

static void a_timed_run_ends(void **state) {
    (void)state;
    expect_message(0, "1 ok, 0 failed", AIL("fuzz", "--seed", "1", "--time", "0.000001", "--no-native"));
}

/* With no clang to link, every native build fails, and so does the smallest program. */
static void a_failure_is_saved_and_reduced(void **state) {
    (void)state;
    g_auto(Finished) run = expect_status(1, ARGV("env", "PATH=/nonexistent", AIL_BINARY, "fuzz", "--seed",
                                                 "1", "--max-failures", "1", "-j1", "--out", "found"));
    assert_contains(run.out, "0 ok, 1 failed");
    g_autofree char *report = read_file("found/fuzz_1_0.txt");
    assert_contains(report, "reproduce: ail fuzz --seed 1 --first 0 --count 1\n");
    assert_contains(report, "ail diff -O0 'found/fuzz_1_0.reduced.ail'\n");
    assert_in_range(number_after(report, "reduced to ", 0), 1, 8);
    g_auto(Finished) both =
        expect_status(0, AIL("check", "found/fuzz_1_0.ail", "found/fuzz_1_0.reduced.ail"));
}

static void wrong_options_are_refused(void **state) {
    (void)state;
    expect_message(2, "--seed takes a number", AIL("fuzz", "--seed", "-1"));
    expect_message(2, "--count takes a number", AIL("fuzz", "--count", "0"));
    expect_message(2, "--time takes a number", AIL("fuzz", "--time", "0"));
    expect_message(2, "not both", AIL("fuzz", "--count", "1", "--time", "1"));
    write_file("file", "");
    expect_message(1, "cannot make the folder file/x", AIL("fuzz", "--count", "1", "--emit", "file/x"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_depends_on_its_seed_and_number_alone),
        cmocka_unit_test(emitted_programs_are_well_typed_and_formatted),
        cmocka_unit_test(a_short_run_executes_every_term_form),
        cmocka_unit_test(a_timed_run_ends),
        cmocka_unit_test(a_failure_is_saved_and_reduced),
        cmocka_unit_test(wrong_options_are_refused),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
