/* What `ail diff` gives a program, and how it contains one that misbehaves. */
#include "tests/support.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void stdout_must_equal_the_expected_file(void **state) {
    (void)state;
    write_main("two.ail", "(app print 1) (app print 2)");
    write_file("two.stdout", "1\n3\n");
    expect_message(1, "stdout differs from expected at line 2\n     expected   | 3\n     oracle -O0 | 2\n",
                   AIL("diff", "two.ail"));
    write_file("two.stdout", "1\r\n2\r\n");
    expect_message(1, "| 1\\x0d\n", AIL("diff", "two.ail"));
    write_file("two.stdout", "1\n2");
    expect_message(1, "| 2(ends without a newline)\n", AIL("diff", "two.ail"));
    write_file("two.stdout", "");
    expect_message(1, "| (ends before this line)\n", AIL("diff", "two.ail"));
}

static void input_and_arguments_come_from_files_or_the_command_line(void **state) {
    (void)state;
    write_main("echo.ail", "(app print (str (do io/read_all) (do io/args)))");
    write_file("echo.stdout", "[]\n");
    expect_message(0, "ok ", ARGV("sh", "-c", "echo unread | \"$0\" diff echo.ail", AIL_BINARY));
    write_file("echo.stdin", "beside");
    write_file("echo.args", "a\nb c\n");
    write_file("echo.stdout", "beside[\"a\", \"b c\"]\n");
    expect_message(0, "ok ", AIL("diff", "echo.ail"));
    write_file("echo.stdout", "piped[\"z\"]\n");
    expect_message(0, "ok ",
                   ARGV("sh", "-c", "printf piped | \"$0\" diff --stdin - echo.ail -- z", AIL_BINARY));
    expect_message(1, "absent", AIL("diff", "--stdin", "absent", "echo.ail"));
}

static void writes_go_to_an_overlay_that_only_the_program_sees(void **state) {
    (void)state;
    write_file("data", "old");
    write_main("writes.ail", "(app print (do io/read_file \"data\"))"
                             "(let _ (do io/write_file \"data\" \"new\"))"
                             "(let _ (do io/write_file \"fresh\" \"new\"))"
                             "(app print (do io/read_file \"./data\"))");
    write_file("writes.stdout", "Ok(\"old\")\nOk(\"new\")\n");
    expect_message(0, "ok ", AIL("diff", "--all", "writes.ail"));
    assert_file_holds("data", "old");
    assert_false(g_file_test("fresh", G_FILE_TEST_EXISTS));
}

static void output_cannot_forge_the_counters(void **state) {
    (void)state;
    write_main("forger.ail", "(do io/eprint_str \"allocs=9 frees=1 live=8\\n\")");
    expect_message(0, "allocs=0 frees=0 live=0\n", AIL("diff", "forger.ail"));
}

static void a_chosen_exit_status_is_ok_but_a_stack_overflow_is_not(void **state) {
    (void)state;
    write_main("chosen.ail", "(do io/exit 102)");
    expect_message(0, "ok ", AIL("diff", "chosen.ail"));
    write_file("deep.ail", "(module deep"
                           " (fn f (type (fn-type (params (con Int)) (ret (con Int)))) (params n)"
                           "   (body (app - (app f (app + n 1)) n)))"
                           " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
                           "   (body (app print (app f 0)))))");
    expect_message(1, "ran out of stack", AIL("diff", "deep.ail"));
}

static void a_program_that_passes_a_limit_fails_alone(void **state) {
    (void)state;
    write_main("fine.ail", "(app print 1)");
    write_main("flood.ail", "(while true (app print \"flood\"))");
    g_auto(Finished) run = expect_status(1, AIL("diff", "--max-output", "1", "flood.ail", "fine.ail"));
    assert_contains(run.out, "FAIL flood.ail: oracle -O0: the program wrote more than 1 MiB");
    assert_contains(run.out, "\nok   fine.ail");
    write_main("spin.ail", "(while true unit)");
    expect_message(1, "did not end in 0.3 s", AIL("diff", "--timeout", "0.3", "spin.ail"));
    write_main("hog.ail", "(mut (var xs (con List (con Int)) (list)) (while true (assign xs (app list_push "
                          "xs 1))) (app print xs))");
    expect_message(1, "more than 200 MiB of memory", AIL("diff", "--max-memory", "200", "hog.ail"));
}

static void under_a_folder_only_programs_run_in_sorted_order(void **state) {
    (void)state;
    write_main(
        "tree/a_slow.ail",
        "(app print (app sum (app map (app range 0 300000) (lam (params n) (body (app str_len (str n)))))))");
    write_main("tree/b/refused.ail", "(app print nothing)");
    write_main("tree/c.ail", "unit");
    write_file("tree/library.ail", "(module library)");
    write_file("tree/.hidden/broken.ail", "(");
    assert_int_equal(symlink(".", "tree/loop"), 0);
    g_auto(Finished) run = expect_status(1, AIL("diff", "-j4", "tree"));
    assert_true(g_regex_match_simple(
        "^ok   tree/a_slow.ail .*\nFAIL tree/b/refused.ail.*\n( .*\n)+ok   tree/c.ail .*\n$", run.out, 0, 0));
    assert_string_equal(run.err, "3 programs: 2 ok, 1 failed; 1 without `main` skipped\n");
}

/* The program blocks while it reads a pipe, so opening the other end waits until it runs. */
static void expect_clean_end_after(int signal_number) {
    signal(signal_number, SIG_DFL);
    write_main("waits.ail", "(app print (do io/read_file \"pipe\"))");
    mkfifo("pipe", S_IRUSR | S_IWUSR);
    mkdir("temporary", S_IRWXU);
    GPid diff =
        process_start(ARGV("env", "TMPDIR=temporary", AIL_BINARY, "diff", "waits.ail"),
                      open("/dev/null", O_RDONLY | O_CLOEXEC), open("/dev/null", O_WRONLY | O_CLOEXEC));
    int pipe = open("pipe", O_WRONLY | O_CLOEXEC);
    kill(diff, signal_number);
    g_auto(Finished) run = process_wait(diff);
    assert_int_equal(run.status, 128 + signal_number);
    assert_int_equal(rmdir("temporary"), 0);
    assert_int_equal(open("pipe", O_WRONLY | O_NONBLOCK | O_CLOEXEC), -1);
    assert_int_equal(errno, ENXIO); /* nobody is left reading */
    close(pipe);
}

static void an_interrupt_leaves_no_child_and_no_file(void **state) {
    (void)state;
    expect_clean_end_after(SIGINT);
    expect_clean_end_after(SIGTERM);
}

static void every_run_has_the_same_environment(void **state) {
    (void)state;
    write_main("environment.ail", "(app print (do io/read_file \"/proc/self/environ\"))");
    expect_message(0, "ok ", ARGV("env", "-u", "TMPDIR", AIL_BINARY, "diff", "environment.ail"));
}

static void a_reference_that_is_slow_from_copying_names_the_line(void **state) {
    (void)state;
    write_main("copies.ail", "(var items (app list_repeat 0 100000))\n"
                             "(while true (let before items)\n"
                             "  (assign items (app list_set items 0 1))\n"
                             "  (app assert (app eq before before)))");
    expect_message(1, "the line that copies most is copies.ail:4 in main",
                   AIL("diff", "--timeout", "1", "copies.ail"));
}

/* Runs `diff` with a TMPDIR of two MiB, in a mount namespace of its own. */
static void expect_full_scratch_folder(const char *body) {
    write_main("fills.ail", body);
    mkdir("small", S_IRWXU);
    g_auto(Finished) run = expect_status(
        1, ARGV("unshare", "--map-root-user", "--mount", "sh", "-c",
                "mount -t tmpfs -o size=2m none small && TMPDIR=small exec \"$0\" diff -j1 --json fills.ail",
                AIL_BINARY));
    assert_contains(run.out, "\"kind\": \"harness\"");
    assert_contains(run.out, "small, is full (TMPDIR)");
}

static void a_full_scratch_folder_is_not_blamed_on_the_program(void **state) {
    (void)state;
    expect_full_scratch_folder("(app print (app str_repeat \"x\" 3000000))");
    expect_full_scratch_folder("(do io/eprint_str (app str_repeat \"x\" 3000000))");
    expect_full_scratch_folder("(app print (do io/write_file \"big\" (app str_repeat \"x\" 3000000)))");
}

static void a_panic_deep_in_a_recursion_is_no_cost_of_the_optimiser(void **state) {
    (void)state;
    write_file("halfway.ail",
               "(module halfway (data Chain (ctor End) (ctor Link (con Int) (con Chain)))"
               " (fn build (type (fn-type (params (con Int)) (ret (con Chain)))) (params n)"
               "  (body (app Link (app / 1 n) (app build (app - n 1)))))"
               " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
               "  (body (app print (app build (app + 100000 (app list_len (do io/args))))))))");
    expect_message(0, "ok ", AIL("diff", "halfway.ail"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stdout_must_equal_the_expected_file),
        cmocka_unit_test(input_and_arguments_come_from_files_or_the_command_line),
        cmocka_unit_test(writes_go_to_an_overlay_that_only_the_program_sees),
        cmocka_unit_test(output_cannot_forge_the_counters),
        cmocka_unit_test(a_chosen_exit_status_is_ok_but_a_stack_overflow_is_not),
        cmocka_unit_test(a_program_that_passes_a_limit_fails_alone),
        cmocka_unit_test(under_a_folder_only_programs_run_in_sorted_order),
        cmocka_unit_test(an_interrupt_leaves_no_child_and_no_file),
        cmocka_unit_test(every_run_has_the_same_environment),
        cmocka_unit_test(a_reference_that_is_slow_from_copying_names_the_line),
        cmocka_unit_test(a_full_scratch_folder_is_not_blamed_on_the_program),
        cmocka_unit_test(a_panic_deep_in_a_recursion_is_no_cost_of_the_optimiser),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
