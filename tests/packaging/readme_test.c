/* The README's commands work as they are written, in its own order, in a fresh copy of the sources. */
#include "tests/support.h"

/* `scripts/test` would run this test again, and nothing may be installed on the machine. The build is not
 * optimised, which halves its time. */
static const char preamble[] =
    "set -e\n"
    "export HOME=$PWD/home CMAKE_BUILD_TYPE=Debug\n"
    "scripts/test() { test -x scripts/test; }\n"
    "sudo() { test \"$1 $2\" = 'apt install' && dpkg-deb -x \"$3\" \"$HOME/root\"; }\n"
    "mkdir clone\n"
    "tar -C \"$1\" --exclude='./build*' --exclude=./.git -c . | tar -C clone -x\n"
    "cd clone\n";

/* Each block of shell commands, and for the program that the reader is told to save, a command that saves it.
 */
static char *commands_of(const char *readme) {
    GString *script = g_string_new(preamble);
    g_autoptr(GRegex) block =
        g_regex_new("(?:Save this as `([^`]+)`:\\s+```ail|```sh)\n(.*?)```", G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(block, readme, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *file = g_match_info_fetch(match, 1), *text = g_match_info_fetch(match, 2);
        if (*file)
            g_string_append_printf(script, "cat >%s <<'END'\n%sEND\n", file, text);
        else
            g_string_append(script, text);
    }
    return g_string_free(script, FALSE);
}

static void the_readme_works_from_top_to_bottom(void **state) {
    (void)state;
    g_autofree char *readme = read_file(AIL_SOURCE_DIR "/README.md");
    g_autofree char *script = commands_of(readme);
    write_file("readme.sh", script);
    g_auto(Finished) run = expect_status(0, ARGV("bash", "readme.sh", AIL_SOURCE_DIR));
    assert_contains(run.out, "HELLO\nWORLD\nHELLO\nWORLD\nok   hello.ail");
    expect_message(0, "ail ", ARGV("home/.local/bin/ail", "--version"));
    assert_true(g_file_test("home/.local/share/man/man1/ail.1", G_FILE_TEST_IS_REGULAR));
    expect_message(0, "ail ", ARGV("home/root/usr/bin/ail", "--version"));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_readme_works_from_top_to_bottom)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
