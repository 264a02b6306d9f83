/* The forms in which `ail diff` reports to people and to tools. */
#include "tests/support.h"

#include <fcntl.h>
#include <jansson.h>
#include <pty.h>
#include <string.h>
#include <unistd.h>

#define ODD_NAME "odd <&\"]]>\x01\n\xff.ail"

static void write_failing_program(void) {
    write_main(ODD_NAME, "(app print \"<a>&\\u{1}\\u{FFFF}\")");
    write_file("odd <&\"]]>\x01\n\xff.stdout", "\xff\n");
}

static void json_is_one_object_a_line(void **state) {
    (void)state;
    write_main("good.ail", "(do io/exit 3)");
    write_failing_program();
    g_auto(Finished) run = expect_status(1, AIL("diff", "--json", "good.ail", ODD_NAME));
    g_auto(GStrv) lines = g_strsplit(run.out, "\n", 0);
    assert_int_equal(g_strv_length(lines), 3); /* two, and what follows the last newline */
    json_auto_t *good = json_loads(lines[0], 0, NULL);
    assert_true(json_is_true(json_object_get(good, "ok")));
    assert_int_equal(json_integer_value(json_object_get(good, "status")), 3);
    json_auto_t *bad = json_loads(lines[1], 0, NULL);
    assert_string_equal(json_string_value(json_object_get(bad, "kind")), "expected-stdout");
    assert_string_equal(json_string_value(json_object_get(bad, "file")), "odd <&\"]]>\x01\n\uFFFD.ail");
}

static void junit_is_well_formed_whatever_the_text(void **state) {
    (void)state;
    write_main("good.ail", "unit");
    write_failing_program();
    write_main("refused.ail", "(app print \uFFFF)");
    g_auto(Finished) run =
        expect_status(1, AIL("diff", "--junit", "out/report.xml", "good.ail", ODD_NAME, "refused.ail"));
    expect_message(0, "3 2 3 2 expected-stdout",
                   ARGV("xmllint", "--xpath",
                        "concat(//@tests, ' ', //@failures, ' ', count(//testcase), ' ', count(//failure), ' "
                        "', //failure/@type)",
                        "out/report.xml"));
    expect_message(1, "cannot make the folder good.ail",
                   AIL("diff", "--junit", "good.ail/report.xml", "good.ail"));
}

static void shards_cover_every_program_once(void **state) {
    (void)state;
    write_main("shards/a.ail", "unit");
    write_main("shards/b.ail", "unit");
    write_main("shards/c.ail", "unit");
    g_auto(Finished) first = expect_status(0, AIL("diff", "-O0", "--shard", "1/2", "shards"));
    assert_string_equal(
        first.out,
        "ok   shards/a.ail  allocs=0 frees=0 live=0\nok   shards/c.ail  allocs=0 frees=0 live=0\n");
    g_auto(Finished) second = expect_status(0, AIL("diff", "-O0", "--shard", "2/2", "shards"));
    assert_string_equal(second.out, "ok   shards/b.ail  allocs=0 frees=0 live=0\n");
    expect_message(1, "no program ran", AIL("diff", "--shard", "4/4", "shards"));
}

static char *shown_on_a_terminal(const char *arguments) {
    int screen = 0, terminal = 0;
    assert_int_equal(openpty(&screen, &terminal, NULL, NULL, NULL), 0);
    g_autofree char *command = g_strdup_printf("TERM=xterm \"$0\" diff %s 2>&1", arguments);
    GPid diff = process_start(ARGV("sh", "-c", command, AIL_BINARY), open("/dev/null", O_RDONLY | O_CLOEXEC),
                              terminal);
    GString *shown = g_string_new(NULL);
    for (char byte; read(screen, &byte, 1) == 1;) g_string_append_c(shown, byte);
    g_auto(Finished) run = process_wait(diff);
    close(screen);
    return g_string_free(shown, FALSE);
}

static void a_terminal_gets_a_progress_line_with_the_current_step(void **state) {
    (void)state;
    write_main("good.ail", "unit");
    g_autofree char *quick = shown_on_a_terminal("good.ail");
    assert_contains(quick, "\r[0/1] 0 failed");
    assert_contains(quick, "\r\033[K1 program: 1 ok, 0 failed");
    write_main("spin.ail", "(while true unit)");
    g_autofree char *slow = shown_on_a_terminal("--timeout 1 spin.ail");
    assert_contains(slow, "[0/1] 0 failed  spin.ail: running oracle -O0 (");
}

static void junit_has_distinct_names_and_the_summary_in_the_body(void **state) {
    (void)state;
    write_file("twins.ail",
               "(module twins (test \"same\" unit) (test \"same (2)\" unit) (test \"same\" (do io/exit 3)))");
    g_auto(Finished) run = expect_status(1, AIL("test", "--junit", "twins.xml", "twins.ail"));
    expect_message(
        0, "same|same (2)|same (3)|the test ended with status 3\n",
        ARGV(
            "xmllint", "--xpath",
            "concat(//testcase[1]/@name, '|', //testcase[2]/@name, '|', //testcase[3]/@name, '|', //failure)",
            "twins.xml"));
}

static void kept_files_have_names_that_uploads_accept(void **state) {
    (void)state;
    write_main("a:b?.ail", "(app print (do io/write_file \".x<\\n>\" \"kept\"))");
    write_file("a:b?.stdout", "");
    expect_message(1, "kept in kept/1-a%3Ab%3F\n", AIL("diff", "--keep", "kept", "a:b?.ail"));
    expect_message(0, "/%2Ex%3C%0A%3E\n", ARGV("find", "kept", "-type", "f"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_one_object_a_line),
        cmocka_unit_test(junit_is_well_formed_whatever_the_text),
        cmocka_unit_test(shards_cover_every_program_once),
        cmocka_unit_test(a_terminal_gets_a_progress_line_with_the_current_step),
        cmocka_unit_test(junit_has_distinct_names_and_the_summary_in_the_body),
        cmocka_unit_test(kept_files_have_names_that_uploads_accept),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
