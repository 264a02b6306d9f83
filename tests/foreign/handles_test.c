/* Each handle is freed exactly once, and at the same moment in every engine, however the program ends. */
#include "tests/support.h"

#include <unistd.h>

#define LIFETIMES AIL_SOURCE_DIR "/tests/foreign/lifetimes.ail"

static const char before_the_end[] =
    "open lent\nuse lent\nfree lent\nafter the last use\nafter the last use\n"
    "open caught\nfree caught\nErr(\"assertion failed\")\n"
    "open parent\nopen child\nuse child\nfree child\nfree parent\n"
    "open closed\nErr(\"argument out of range\")\nfree closed\n6\n"
    "Err(\"closed handle\")\nErr(\"closed handle\")\n"
    "open first\nopen second\nuse first\nfree first\nuse second\nfree second\n"
    "0\nopen link 1\nfree link 1\n7\nopen link 2\nfree link 2\nlink 2!\n"
    "open deep\nopen deep\nfree deep\n";

static const struct {
    const char *how, *last_lines;
    int status;
} endings[] = {
    {"return", "use deep\nfree deep\n", 0}, {"panic", "free deep\n", 101}, {"exit", "free deep\n", 7}};

static void expect_each_ending(const char *const *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_addv(builder, (const char **)command);
        g_strv_builder_add(builder, endings[i].how);
        g_auto(GStrv) words = g_strv_builder_end(builder);
        g_auto(Finished) run = expect_status(endings[i].status, (const char *const *)words);
        g_autofree char *expected = g_strconcat(before_the_end, endings[i].last_lines, NULL);
        assert_string_equal(run.out, expected);
    }
}

static void the_interpreters_free_each_handle_once(G_GNUC_UNUSED void **state) {
    expect_each_ending(AIL("eval", "-O0", "--heap=debug", "-L", PROBE_FOLDER, LIFETIMES, "--"));
    expect_each_ending(AIL("eval", "-L", PROBE_FOLDER, LIFETIMES, "--"));
}

static void a_release_build_frees_each_handle_once(G_GNUC_UNUSED void **state) {
    g_auto(Finished) built = expect_status(0, AIL("aot", "-L", PROBE_FOLDER, LIFETIMES));
    expect_each_ending(ARGV("./lifetimes"));

    g_auto(Finished) piped =
        expect_status(0, ARGV("sh", "-c", "(./lifetimes flood; echo $? > status) | head -n 100"));
    assert_file_holds("status", "141\n");
    g_autofree char *log = read_file("probe.log");
    assert_true(g_str_has_suffix(log, "open deep\nfree deep\nfree deep\n"));
}

static void valgrind_is_clean_after_a_panic(G_GNUC_UNUSED void **state) {
    g_auto(Finished) built =
        expect_status(0, AIL("aot", "--alloc=malloc", "-L", PROBE_FOLDER, LIFETIMES, "-o", "on_malloc"));
    expect_message(101, "ERROR SUMMARY: 0 errors",
                   ARGV("valgrind", "--leak-check=full", "./on_malloc", "panic"));
}

static void
under_diff_each_effect_happens_once_and_what_c_prints_is_not_compared(G_GNUC_UNUSED void **state) {
    unlink("probe.log");
    g_auto(Finished) alone = expect_status(7, AIL("eval", "-L", PROBE_FOLDER, LIFETIMES, "--", "exit"));
    g_autofree char *once = read_file("probe.log");
    unlink("probe.log");
    expect_message(0, "ok ", AIL("diff", "--allow-external", "-L", PROBE_FOLDER, LIFETIMES, "--", "exit"));
    assert_file_holds("probe.log", once);
}

static void a_crash_in_c_names_the_call(G_GNUC_UNUSED void **state) {
    g_auto(Finished) call =
        expect_status(1, AIL("diff", "--allow-external", "-L", PROBE_FOLDER, LIFETIMES, "--", "crash"));
    assert_contains(call.out, "crash in the foreign call `give_up`");
    assert_contains(call.out, "last words");
    expect_message(1, "crash in the foreign call `thing_free`",
                   AIL("diff", "--allow-external", "-L", PROBE_FOLDER, LIFETIMES, "--", "crash when freed"));
}

static void one_call_cannot_close_a_handle_twice(void **state) {
    (void)state;
    write_file(
        "twice.ail",
        "(module twice (handle Block (from \"c\" \"free\"))"
        " (extern make (from \"c\" \"malloc\") (params u64) (ret Block) (effects IO))"
        " (extern both (from \"c\" \"free\") (params (close Block) (close Block)) (ret void) (effects IO))"
        " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
        "  (body (let block (app unwrap (app make 8))) (app both block block))))");
    expect_message(101, "panic: closed handle", AIL("eval", "twice.ail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interpreters_free_each_handle_once),
        cmocka_unit_test(a_release_build_frees_each_handle_once),
        cmocka_unit_test(valgrind_is_clean_after_a_panic),
        cmocka_unit_test(under_diff_each_effect_happens_once_and_what_c_prints_is_not_compared),
        cmocka_unit_test(a_crash_in_c_names_the_call),
        cmocka_unit_test(one_call_cannot_close_a_handle_twice),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
