/* The command line explains itself, and takes options and arguments as other tools do. */
#include "tests/support.h"

#include <string.h>

static void expect_documented(const char *manual, const char *help) {
    g_autoptr(GRegex) option = g_regex_new("(?<= )--[a-z-]+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(option, help, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!strstr(manual, name)) fail_msg("the manual lacks %s", name);
    }
}

static void every_command_has_help_and_every_option_is_documented(void **state) {
    (void)state;
    static const char *const commands[] = {"eval", "aot", "diff", "test", "check", "mir",
                                           "fmt",  "doc", "lsp",  "fuzz", "reduce"};
    g_auto(Finished) manual =
        expect_status(0, ARGV("cat", AIL_SOURCE_DIR "/docs/cli.md", AIL_SOURCE_DIR "/docs/fuzzing.md"));
    g_auto(Finished) overview = expect_status(0, AIL("--help"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *row = g_strdup_printf("\n  %s ", commands[i]);
        assert_contains(overview.out, row);
        g_auto(Finished) help = expect_status(0, AIL(commands[i], "--help"));
        g_autofree char *usage = g_strdup_printf("ail %s [OPTION...]", commands[i]);
        assert_contains(help.out, usage);
        expect_documented(manual.out, help.out);
    }
    expect_message(0, "--stats", AIL("help", "eval"));
}

static void the_version_is_the_newest_in_the_changelog(void **state) {
    (void)state;
    g_auto(Finished) run = expect_status(0, AIL("--version"));
    assert_true(g_str_has_prefix(run.out, "ail "));
    g_autofree char *changelog = read_file(AIL_SOURCE_DIR "/CHANGELOG.md");
    assert_true(g_str_has_prefix(strstr(changelog, "\n## ") + strlen("\n## "), run.out + strlen("ail ")));
}

static void a_mistyped_command_gets_a_suggestion(void **state) {
    (void)state;
    expect_message(2, "did you mean `ail eval`?", AIL("evla", "x.ail"));
    expect_message(2, "did you mean `ail check`?", AIL("chek"));
    expect_message(2, "did you mean `ail aot`?", AIL("build"));
    expect_message(2, "unknown command `xyzzy`", AIL("xyzzy"));
}

static void wrong_usage_exits_with_2_and_names_the_cause(void **state) {
    (void)state;
    expect_message(2, "Commands:", ARGV(AIL_BINARY));
    expect_message(2, "no file", AIL("eval"));
    expect_message(2, "--bogus", AIL("eval", "--bogus", "x.ail"));
    expect_message(2, "go after `--`", AIL("eval", "x.ail", "extra"));
    expect_message(2, "-O takes", AIL("eval", "-O7", "x.ail"));
    expect_message(2, "--heap takes", AIL("eval", "--heap=big", "x.ail"));
    expect_message(2, "--trace-rc takes", AIL("eval", "--trace-rc=first", "x.ail"));
    expect_message(2, "--emit takes", AIL("aot", "--emit=wasm", "x.ail"));
    expect_message(2, "--run", AIL("aot", "--run", "-o", "x", "x.ail"));
    expect_message(2, "need --run", AIL("aot", "x.ail", "--", "argument"));
    expect_message(2, "--after takes one of lower, ", AIL("mir", "--after=nothing", "x.ail"));
    expect_message(2, "--shard", AIL("diff", "--shard", "3/2", "x.ail"));
    expect_message(2, "--shard", AIL("diff", "--shard", "0/2", "x.ail"));
    expect_message(2, "--timeout", AIL("diff", "--timeout", "nan", "x.ail"));
    expect_message(2, "-j takes", AIL("diff", "-j0", "x.ail"));
    expect_message(2, "named like a source", AIL("diff", "--junit", "x.ail", "y.ail"));
}

static void words_after_the_separator_reach_the_program_unchanged(void **state) {
    (void)state;
    write_main("args.ail", "(app print (do io/args))");
    const char *printed = "[\"--help\", \"-O0\", \"\", \"--\", \"é\"]\n";
    expect_message(0, printed, AIL("eval", "args.ail", "--", "--help", "-O0", "", "--", "é"));
    expect_message(0, printed, AIL("aot", "args.ail", "--run", "--", "--help", "-O0", "", "--", "é"));
    expect_message(0, "[\"a\"]\n", AIL("eval", "--", "args.ail", "a"));
}

static void imports_are_found_in_each_included_folder(void **state) {
    (void)state;
    write_file("lib/answer.ail", "(module answer (const value (type (con Int)) (body 42)))");
    write_file("user.ail",
               "(module user (import answer) (fn main (type (fn-type (params) (ret (con Unit)) (effects IO)))"
               " (params) (body (app print answer.value))))");
    expect_message(1, "answer", AIL("eval", "user.ail"));
    expect_message(0, "42\n", AIL("eval", "-I", "nowhere", "-Ilib", "user.ail"));
    expect_message(0, "ok ", AIL("diff", "-I", "lib", "user.ail"));
}

static void a_bare_trace_option_does_not_take_the_file_for_its_value(void **state) {
    (void)state;
    write_main("trace.ail", "(for i (app range 2 4) (app print (app str_repeat \"ab\" i)))");
    g_auto(Finished) all = expect_status(0, AIL("eval", "--trace-rc", "trace.ail"));
    assert_contains(all.err, "alloc #1 Str");
    g_auto(Finished) native = expect_status(0, AIL("aot", "--run", "--trace-rc", "trace.ail"));
    assert_string_equal(native.err, all.err);
    g_auto(Finished) one = expect_status(0, AIL("eval", "--trace-rc=2", "trace.ail"));
    assert_contains(one.err, "alloc #2 Str");
    assert_null(strstr(one.err, "#1"));
}

static void mir_from_any_stage_runs(void **state) {
    (void)state;
    write_main("stages.ail", "(app print (app str_words \"a b\"))");
    static const char *const stages[] = {"--after=lower", "--after=cons", "--after=linger",
                                         "--after=count", "-O0",          "-O2"};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        g_auto(Finished) printed = expect_status(0, AIL("mir", stages[i], "stages.ail"));
        write_file("stages.mir", printed.out);
        expect_message(0, "[\"a\", \"b\"]\n", AIL("eval", "stages.mir"));
    }
}

static void unverified_mir_runs_on_the_debug_heap(void **state) {
    (void)state;
    write_leaking_mir("leak.mir");
    g_auto(Finished) refused = expect_status(103, AIL("eval", "leak.mir"));
    assert_string_equal(refused.out, "");
    g_auto(Finished) run = expect_status(103, AIL("eval", "--no-verify", "leak.mir"));
    assert_string_equal(run.out, "ab\nabab\nababab\n");
    assert_contains(run.err, "leaking.ail:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_and_every_option_is_documented),
        cmocka_unit_test(the_version_is_the_newest_in_the_changelog),
        cmocka_unit_test(a_mistyped_command_gets_a_suggestion),
        cmocka_unit_test(wrong_usage_exits_with_2_and_names_the_cause),
        cmocka_unit_test(words_after_the_separator_reach_the_program_unchanged),
        cmocka_unit_test(imports_are_found_in_each_included_folder),
        cmocka_unit_test(a_bare_trace_option_does_not_take_the_file_for_its_value),
        cmocka_unit_test(mir_from_any_stage_runs),
        cmocka_unit_test(unverified_mir_runs_on_the_debug_heap),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
