/* The installed tree and the Debian package work wherever they are put. */
#include "tests/support.h"

#include <stdio.h>

static void expect_working(const char *ail) {
    write_main("hello.ail", "(app print (app list_sort (list 2 1)))");
    expect_message(0, "[1, 2]\n", ARGV(ail, "eval", "hello.ail"));
    expect_message(0, "[1, 2]\n", ARGV(ail, "aot", "--run", "hello.ail"));
    expect_message(0, "ok ", ARGV(ail, "diff", "--all", "hello.ail"));
}

static void the_installed_tree_can_be_moved(void **state) {
    (void)state;
    g_auto(Finished) installed =
        expect_status(0, ARGV(CMAKE, "--install", AIL_BUILD_DIR, "--prefix", "first"));
    assert_int_equal(rename("first", "moved here"), 0);
    expect_working("moved here/bin/ail");
    g_auto(Finished) built = expect_status(0, ARGV("moved here/bin/ail", "aot", "-g", "-O0", "hello.ail"));
    expect_message(0, "/moved here/share/gdb/auto-load/ail.py",
                   ARGV("gdb", "-nx", "-batch", "-ex", "info auto-load python-scripts", "./hello"));
    g_autofree char *manual = read_file("moved here/share/man/man1/ail.1");
    assert_contains(manual, "\n.SS ail diff [OPTION...] PATH...");
    assert_contains(manual, "\n.TP\n.B \\-\\-junit=FILE\nAlso write");
}

static void the_package_names_what_it_loads_and_runs(void **state) {
    (void)state;
    g_auto(Finished) packed =
        expect_status(0, ARGV(CPACK, "--config", AIL_BUILD_DIR "/CPackConfig.cmake", "-B", "package"));
    g_auto(Finished) depends = expect_status(
        0, ARGV("sh", "-c", "dpkg-deb -x package/*.deb root && dpkg-deb -f package/*.deb Depends"));
    static const char *const packages[] = {"libllvm",    "clang-",     "libclang-rt-",
                                           "libglib2.0", "libjansson", "libgc1"};
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) assert_contains(depends.out, packages[i]);
    expect_working("root/usr/bin/ail");
    assert_true(g_file_test("root/usr/share/bash-completion/completions/ail", G_FILE_TEST_EXISTS));
}

/* The last of the words is the one being completed. */
static void expect_completion(const char *words, const char *expected) {
    static const char script[] =
        "source \"$1\"; read -ra COMP_WORDS <<<\"ail $2\"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
        "_ail \"$0\" \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo -n \"${COMPREPLY[*]}\"";
    g_auto(Finished) run =
        expect_status(0, ARGV("bash", "-c", script, AIL_BINARY, AIL_SOURCE_DIR "/packaging/ail.bash", words));
    assert_string_equal(run.out, expected);
}

static void bash_completes_commands_options_and_values(void **state) {
    (void)state;
    expect_completion("d", "diff doc");
    expect_completion("diff --j", "--jobs --json --junit");
    expect_completion("aot --emit =", "llvm asm obj");
    expect_completion("eval --heap = d", "debug");
    expect_completion("eval prog", ""); /* left to bash, which completes file names */
}

static void set_up_names_what_is_missing_where_it_cannot_install(void **state) {
    (void)state;
    expect_message(1, "run this again: cmake libgc-dev\n",
                   ARGV("bash", "-c", "source \"$0\"; PATH=/nonexistent; require cmake libgc-dev",
                        AIL_SOURCE_DIR "/scripts/setup.sh"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_installed_tree_can_be_moved),
        cmocka_unit_test(the_package_names_what_it_loads_and_runs),
        cmocka_unit_test(bash_completes_commands_options_and_values),
        cmocka_unit_test(set_up_names_what_is_missing_where_it_cannot_install),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
