/* `ail diff` fails for each kind of fault, and says where it lies. planted.c holds the faults. */
#include "tests/support.h"

#include <string.h>

/* The Str on line 2 is unshared when line 3 pushes onto it. */
static const char program[] = "(let text (app str_repeat \"ab\" (app + 2 (app list_len (do io/args)))))\n"
                              "(app print (app str_push text '!'))\n"
                              "(app print \"right stdout\")\n"
                              "(do io/eprint_str \"right stderr\")\n"
                              "(let _ (do io/write_file \"right name\" \"right content\"))";

static Finished diff_with(const char *fault, const char *option, int status) {
    write_main("prog.ail", program);
    g_autofree char *setting = g_strconcat("PLANTED=", fault, NULL);
    return expect_status(status, ARGV("env", setting, AIL_PLANTED, "diff", option, "prog.ail"));
}

static void expect_report(const char *fault, const char *first, const char *second) {
    g_auto(Finished) run = diff_with(fault, "-O2", 1);
    assert_contains(run.out, first);
    assert_contains(run.out, second);
}

static void without_a_fault_the_program_is_ok(void **state) {
    (void)state;
    g_auto(Finished) run = diff_with("", "--all", 0);
    assert_true(g_str_has_prefix(run.out, "ok   prog.ail"));
}

static void a_wrong_pass_is_named_although_it_fools_both_engines(void **state) {
    (void)state;
    expect_report("borrow right stdout",
                  "FAIL prog.ail: oracle -O2: stdout differs from oracle -O0 at line 2\n",
                  "behaviour is `borrow`");
    expect_report("unpack right stdout", "oracle -O0 | right stdout\n     oracle -O2 | wrong stdout\n",
                  "behaviour is `unpack`");
    g_auto(Finished) fooled = diff_with("borrow right stdout", "--no-reference", 0);
}

static void a_pass_that_crashes_or_breaks_ownership_is_named(void **state) {
    (void)state;
    expect_report("borrow crash", "stage `borrow` crashed", "behaviour is `borrow`");
    expect_report("unpack leak", "the verifier rejects the MIR", "behaviour is `unpack`");
}

static void wrong_native_output_shows_the_first_differing_line(void **state) {
    (void)state;
    expect_report("native right stdout", "native -O2: stdout differs from oracle -O2 at line 2\n",
                  "native -O2 | wrong stdout\n");
    expect_report("native right stderr", "stderr differs", "| wrong stderr");
}

static void the_oracle_is_also_checked_as_eval_runs_it(void **state) {
    (void)state;
    expect_report("fast right stdout", "oracle-fast -O2: stdout differs", "| wrong stdout");
}

static void written_files_are_compared(void **state) {
    (void)state;
    expect_report("native right content", "what is written to right name differs", "| wrong content");
    expect_report("native right name", "release -O2 | io/write_file \"right name\"",
                  "native -O2  | io/write_file \"wrong name\"");
}

static void unequal_counts_show_the_first_diverging_event(void **state) {
    (void)state;
    g_auto(Finished) run = diff_with("native share", "-O2", 1);
    assert_contains(run.out, "the counts differ");
    const char *oracle = strstr(run.out, "oracle -O2: allocs="),
               *native = strstr(run.out, "native -O2: allocs=");
    assert_true(oracle && native);
    assert_int_equal(number_after(native, "allocs=", -1),
                     number_after(oracle, "allocs=", -1) + 1); /* the copy */
    assert_true(g_regex_match_simple(
        "first part at RC event \\d+:\n.*\n *native -O2 \\| retain #\\d+ Str count=2 at prog.ail:3:", run.out,
        0, 0));
}

static void a_leak_in_native_code_alone_fails(void **state) {
    (void)state;
    expect_report("native leak", "the counts differ", "first part at RC event");
}

static void a_crash_in_the_back_end_fails_alone(void **state) {
    (void)state;
    expect_report("native crash", "FAIL prog.ail: native -O2: the back end crashed", "signal 6");
}

static void a_fault_that_only_the_release_build_has_fails(void **state) {
    (void)state;
    expect_report("release right stdout", "release -O2: stdout differs", "| wrong stdout");
    expect_report("release leak", "release -O2: leak: live=", "at the end");
}

static void only_all_runs_the_sanitized_build(void **state) {
    (void)state;
    g_auto(Finished) plain = diff_with("asan double", "-O2", 0);
    g_auto(Finished) sanitized = diff_with("asan double", "--all", 1);
    assert_contains(sanitized.out, "AddressSanitizer: heap-use-after-free");
}

static Finished diff_file(const char *fault, const char *option, const char *path, int status) {
    g_autofree char *setting = g_strconcat("PLANTED=", fault, NULL);
    return expect_status(status, ARGV("env", setting, AIL_PLANTED, "diff", option, path));
}

static void expect_failure_of(const char *path, const char *fault, const char *text) {
    g_auto(Finished) run = diff_file(fault, "-O2", path, 1);
    assert_contains(run.out, text);
}

static void a_fault_in_a_destroyer_fails(void **state) {
    (void)state;
    write_file(
        "chain.ail",
        "(module chain (data Chain (ctor End) (ctor Link (con Int) (con Chain)))"
        " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
        "  (body (var chain End)"
        "   (for i (app range 0 (app + 9 (app list_len (do io/args)))) (assign chain (app Link i chain)))"
        "   (let chains (app list_repeat chain (app + 2 (app list_len (do io/args)))))"
        "   (app print chains))))");
    g_auto(Finished) sound = diff_file("", "-O2", "chain.ail", 0);
    expect_failure_of("chain.ail", "destroyer leak", "native -O2: the counts differ");
    expect_failure_of("chain.ail", "destroyer double", "native -O2: the counts differ");
    expect_failure_of("chain.ail", "release-destroyer leak", "release -O2: leak: live=9 ");
    expect_failure_of("chain.ail", "release-destroyer double", "release -O2: double release");
}

static void expect_cost_failure(const char *path, const char *fault, const char *option, const char *pass,
                                const char *line) {
    g_auto(Finished) run = diff_file(fault, option, path, 1);
    assert_contains(run.out, "oracle -O2: the optimiser costs memory");
    assert_contains(run.out, pass);
    assert_contains(run.out, line);
}

static void a_pass_that_makes_an_update_copy_is_named_with_the_line(void **state) {
    (void)state;
    write_main("pushes.ail",
               "(var text \"\")\n"
               "(for _ (app range 0 (app unwrap (app parse_int (app list_last (do io/args)))))\n"
               "  (assign text (app str_push text '!')))\n"
               "(app print (app str_len text))");
    write_file("pushes.args", "20000");
    expect_cost_failure("pushes.ail", "unpack share", "-O2", "is `unpack`",
                        "is allocated at pushes.ail:4 in main");
    g_auto(Finished) json = diff_file("unpack share", "--json", "pushes.ail", 1);
    assert_contains(json.out, "\"kind\": \"cost\", \"run\": \"oracle -O2\", \"pass\": \"unpack\"");
    /* So many copies take longer than the limit, which is no reason to name another fault. */
    write_file("pushes.args", "2000000");
    expect_cost_failure("pushes.ail", "unpack share", "--timeout=4", "is `unpack`", "pushes.ail:4 in main");
}

static void a_pass_that_keeps_values_alive_is_named_with_the_line(void **state) {
    (void)state;
    write_file("hoards.ail",
               "(module hoards\n"
               " (fn descend (type (fn-type (params (con List (con Int))) (ret (con Int)))) (params xs)\n"
               "  (body (let n (app list_len xs))\n"
               "   (if (app eq n 0) 0 (app bit_xor n (app descend\n"
               "    (app list_repeat n (app - n 1)))))))\n"
               " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)\n"
               "  (body (app print (app descend (app list_repeat 0 2000))))))");
    g_auto(Finished) sound = diff_file("", "-O2", "hoards.ail", 0);
    expect_cost_failure("hoards.ail", "borrow hoard", "-O2", "is `borrow`",
                        "kept alive was allocated at hoards.ail:5");
}

static void a_leak_that_both_engines_share_fails(void **state) {
    (void)state;
    write_leaking_mir("leak.mir");
    expect_message(1, "the verifier rejects", AIL("diff", "leak.mir"));
    expect_message(0, "live=3", AIL("aot", "--run", "--stats", "--no-verify", "leak.mir"));
    g_auto(Finished) run = expect_status(1, AIL("diff", "--no-verify", "leak.mir"));
    assert_contains(run.out, "leak: live=3");
    assert_contains(run.out, "leaking.ail:2:");
}

static void a_failure_can_be_kept(void **state) {
    (void)state;
    g_auto(Finished) run = diff_with("native right stdout", "--keep=kept", 1);
    assert_contains(run.out, "kept in kept/1-prog\n");
    assert_file_holds("kept/1-prog/oracle-O0/stdout", "abab!\nright stdout\n");
    assert_file_holds("kept/1-prog/native-O2/stdout", "abab!\nwrong stdout\n");
    expect_message(0, "define ", ARGV("cat", "kept/1-prog/native-O2/program.ll"));
    expect_message(0, "ok ", AIL("diff", "kept/1-prog/native-O2/program.mir"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_fault_the_program_is_ok),
        cmocka_unit_test(a_wrong_pass_is_named_although_it_fools_both_engines),
        cmocka_unit_test(a_pass_that_crashes_or_breaks_ownership_is_named),
        cmocka_unit_test(wrong_native_output_shows_the_first_differing_line),
        cmocka_unit_test(the_oracle_is_also_checked_as_eval_runs_it),
        cmocka_unit_test(written_files_are_compared),
        cmocka_unit_test(unequal_counts_show_the_first_diverging_event),
        cmocka_unit_test(a_leak_in_native_code_alone_fails),
        cmocka_unit_test(a_crash_in_the_back_end_fails_alone),
        cmocka_unit_test(a_fault_that_only_the_release_build_has_fails),
        cmocka_unit_test(only_all_runs_the_sanitized_build),
        cmocka_unit_test(a_fault_in_a_destroyer_fails),
        cmocka_unit_test(a_pass_that_makes_an_update_copy_is_named_with_the_line),
        cmocka_unit_test(a_pass_that_keeps_values_alive_is_named_with_the_line),

        cmocka_unit_test(a_leak_that_both_engines_share_fails),
        cmocka_unit_test(a_failure_can_be_kept),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
