/* `ail aot` writes what was asked for, and destroys nothing. */
#include "tests/support.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void the_executable_is_named_for_the_source_and_needs_no_llvm(void **state) {
    (void)state;
    write_main("src/hello.ail", "(app print \"hello\")");
    g_auto(Finished) built = expect_status(0, AIL("aot", "src/hello.ail"));
    expect_message(0, "hello\n", ARGV("./hello"));
    g_auto(Finished) libraries = expect_status(0, ARGV("ldd", "hello"));
    assert_false(g_regex_match_simple("lib(?!c\\.so|m\\.so)\\S+ =>", libraries.out, 0, 0));
}

static void each_form_of_output_has_its_suffix(void **state) {
    (void)state;
    write_main("forms.ail", "(app print 1)");
    expect_message(0, "define ", AIL("aot", "--emit=llvm", "-o", "-", "forms.ail"));
    g_auto(Finished) assembly = expect_status(0, AIL("aot", "--emit=asm", "forms.ail"));
    expect_message(0, "main:", ARGV("cat", "forms.s"));
    g_auto(Finished) object = expect_status(0, AIL("aot", "--emit=obj", "forms.ail"));
    expect_message(0, "ELF", ARGV("head", "-c4", "forms.o"));
}

static void no_source_is_overwritten(void **state) {
    (void)state;
    write_main("script", "(app print 1)");
    write_file("module.ail", "(module module)");
    g_autofree char *source = read_file("script");
    assert_int_equal(symlink("script", "link"), 0);
    assert_int_equal(symlink("module.ail", "link-to-module"), 0);
    expect_message(1, "would overwrite", AIL("aot", "script"));
    expect_message(1, "would overwrite", AIL("aot", "script", "-o", "./link"));
    expect_message(1, "would overwrite", AIL("aot", "script", "-o", "module.ail"));
    expect_message(1, "would overwrite", AIL("aot", "script", "-o", "link-to-module"));
    assert_file_holds("script", source);
    assert_file_holds("module.ail", "(module module)");
}

static void a_failed_build_leaves_the_previous_output(void **state) {
    (void)state;
    write_file("previous", "the last good build");
    write_main("wrong.ail", "(app print nothing)");
    expect_message(1, "nothing", AIL("aot", "wrong.ail", "-o", "previous"));
    write_main("right.ail", "(app print 1)");
    expect_message(1, "clang",
                   ARGV("env", "PATH=/nonexistent", AIL_BINARY, "aot", "right.ail", "-o", "previous"));
    assert_file_holds("previous", "the last good build");
    g_auto(Finished) built = expect_status(0, AIL("aot", "right.ail", "-o", "previous"));
    expect_message(0, "1\n", ARGV("./previous"));
}

static void eval_needs_no_clang(void **state) {
    (void)state;
    write_main("alone.ail", "(app print 1)");
    expect_message(0, "1\n", ARGV("env", "PATH=/nonexistent", AIL_BINARY, "eval", "alone.ail"));
}

static void an_unwritable_output_is_named_with_its_cause(void **state) {
    (void)state;
    write_main("small.ail", "(app print 1)");
    expect_message(1, "cannot write no/such/folder", AIL("aot", "small.ail", "-o", "no/such/folder"));
    mkdir("taken", S_IRWXU);
    expect_message(1, "it is a folder", AIL("aot", "small.ail", "-o", "taken"));
}

static void running_exits_as_the_program_does_and_leaves_no_file(void **state) {
    (void)state;
    write_main("exits.ail", "(do io/exit 7)");
    mkdir("temporary", S_IRWXU);
    g_auto(Finished) run =
        expect_status(7, ARGV("env", "TMPDIR=temporary", AIL_BINARY, "aot", "--run", "exits.ail"));
    assert_int_equal(rmdir("temporary"), 0);
    assert_false(g_file_test("exits", G_FILE_TEST_EXISTS));
}

static void break_releases_the_unvisited_elements(void **state) {
    Outcome run = run_in_both_engines(*state, "(let words (app str_words \"one two three\"))"
                                              "(for word words"
                                              "  (app print word)"
                                              "  (break))");
    assert_string_equal(run.out, "one\n");
    assert_int_equal(run.allocs, 4); /* three words and their List */
    assert_int_equal(run.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_executable_is_named_for_the_source_and_needs_no_llvm),
        cmocka_unit_test(each_form_of_output_has_its_suffix),
        cmocka_unit_test(no_source_is_overwritten),
        cmocka_unit_test(a_failed_build_leaves_the_previous_output),
        cmocka_unit_test(eval_needs_no_clang),
        cmocka_unit_test(an_unwritable_output_is_named_with_its_cause),
        cmocka_unit_test(running_exits_as_the_program_does_and_leaves_no_file),
        cmocka_unit_test(break_releases_the_unvisited_elements),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
