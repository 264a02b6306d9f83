/* Under `ail diff`, one run meets the world and the others get its answers. */
#include "tests/support.h"

#include <sys/stat.h>
#include <unistd.h>

#define SYSTEM_PROGRAMS AIL_SOURCE_DIR "/tests/conformance/system"

static void the_clock_random_bytes_and_changing_files_compare_exactly(void **state) {
    (void)state;
    write_main("world.ail", "(app print (list (do io/now) (do io/ticks)))"
                            "(app print (do io/random_bytes 16))"
                            "(app print (do io/read_file \"/proc/self/stat\"))"
                            "(app print (do io/list_dir \"/proc/self/fd\"))"
                            "(app print (do io/env \"PATH\"))");
    expect_message(0, "ok ", AIL("diff", "world.ail"));
    expect_message(0, "ok ", AIL("diff", "--all", "-j1", "--timeout", "100", "world.ail"));
}

static void the_programs_of_the_conformance_suite_change_nothing(void **state) {
    (void)state;
    mkdir("empty", S_IRWXU);
    g_auto(Finished) run =
        expect_status(1, ARGV("env", "-C", "empty", AIL_BINARY, "diff", "-j1", SYSTEM_PROGRAMS));
    assert_contains(run.err, "7 programs: 6 ok, 1 failed");
    assert_contains(run.out,
                    "run_a_program.ail: io/run has effects that cannot be contained; --allow-external");
    assert_contains(run.out, "io/run \"tr\\x00a-z\\x00A-Z\" \"quiet\\x0a\" at " SYSTEM_PROGRAMS
                             "/run_a_program.ail:7:");
    assert_int_equal(rmdir("empty"), 0);
}

static void an_external_effect_happens_once(void **state) {
    (void)state;
    write_main("external.ail", "(let _ (do io/write_file \"script\" \"echo once >> log; date +%N\"))"
                               "(app print (do io/run (list \"sh\" \"script\") \"\"))");
    expect_message(0, "ok ", AIL("diff", "--allow-external", "external.ail"));
    assert_file_holds("log", "once\n");
}

static Finished diff_with(const char *fault, const char *option) {
    write_main("asks.ail", "(let _ (do io/now))\n"
                           "(let _ (do io/env \"right name\"))");
    g_autofree char *setting = g_strconcat("PLANTED=", fault, NULL);
    return expect_status(1, ARGV("env", setting, AIL_PLANTED, "diff", option, "asks.ail"));
}

static void a_run_that_asks_for_something_else_fails_there(void **state) {
    (void)state;
    g_auto(Finished) native = diff_with("native right name", "-O2");
    assert_contains(native.out, "native -O2: request 2 to the system differs from that of release -O2\n"
                                "     release -O2 | io/env \"right name\" at asks.ail:3:8\n"
                                "     native -O2  | io/env \"wrong name\" at asks.ail:3:8\n");
}

static void a_recorder_that_is_wrong_does_not_put_the_blame_on_the_reference(void **state) {
    (void)state;
    g_auto(Finished) release = diff_with("release right name", "--json");
    assert_contains(release.out, "\"kind\": \"requests\", \"run\": \"release -O2\"");
    g_auto(Finished) pass = diff_with("borrow right name", "-O2");
    assert_contains(pass.out, "behaviour is `borrow`");
    g_auto(Finished) crash = diff_with("borrow crash", "-O2");
    assert_contains(crash.out, "behaviour is `borrow`");
}

static void a_run_that_asks_for_less_fails(void **state) {
    (void)state;
    g_auto(Finished) run = diff_with("native silence", "-O2");
    assert_contains(run.out, "native -O2  | (ends before this request)\n");
}

static void the_recording_is_bounded_like_any_output(void **state) {
    (void)state;
    write_main("greedy.ail", "(while true (let _ (do io/random_bytes 10000)))");
    expect_message(1, "read and wrote is over 1 MiB", AIL("diff", "--max-output", "1", "greedy.ail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_clock_random_bytes_and_changing_files_compare_exactly),
        cmocka_unit_test(the_programs_of_the_conformance_suite_change_nothing),
        cmocka_unit_test(an_external_effect_happens_once),
        cmocka_unit_test(a_run_that_asks_for_something_else_fails_there),
        cmocka_unit_test(a_recorder_that_is_wrong_does_not_put_the_blame_on_the_reference),
        cmocka_unit_test(a_run_that_asks_for_less_fails),
        cmocka_unit_test(the_recording_is_bounded_like_any_output),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
