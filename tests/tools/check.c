/* `ail check` reports each error once, for a person or as JSON, and names the cause of a bad file. */
#include "tests/support.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <stdbool.h>
#include <string.h>

static void a_valid_module_gives_no_output(G_GNUC_UNUSED void **state) {
    write_file("library.ail", "(module library)");
    g_auto(Finished) run = expect_status(0, AIL("check", "--json", "library.ail"));
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, "");
}

static void json_gives_one_object_an_error_with_its_span_and_edits(G_GNUC_UNUSED void **state) {
    write_file("\"é\xFF.ail", "(module m\n(test \"é\" (not true)\n(app pritn 1)))");
    g_auto(Finished) run = expect_status(1, AIL("check", "--json", "\"é\xFF.ail"));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(run.out), "\n", -1);
    assert_int_equal(g_strv_length(lines), 3); /* the third is that `not`'s value is discarded */
    json_auto_t *first = json_loads(lines[0], 0, NULL);
    json_auto_t *wanted = json_loads(
        "{\"code\": \"missing-app\", \"severity\": \"error\", \"message\": \"the call of `not` needs `app`\","
        " \"file\": \"\\\"é\\ufffd.ail\", \"help\": \"write `(app not ...)`\", \"notes\": [],"
        " \"span\": {\"start\": 21, \"end\": 31, \"line\": 2, \"column\": 11, \"end_line\": 2, "
        "\"end_column\": 21},"
        " \"edits\": [{\"text\": \"app \", \"span\": {\"start\": 22, \"end\": 22, \"line\": 2, \"column\": "
        "12,"
        " \"end_line\": 2, \"end_column\": 12}}]}",
        0, NULL);
    if (!json_equal(first, wanted)) fail_msg("%s", lines[0]);
    assert_string_equal(run.err, "");
}

static void an_error_in_a_shared_module_is_reported_once(G_GNUC_UNUSED void **state) {
    write_file("project/one.ail", "(module one (import shared))");
    write_file("project/two.ail", "(module two (import shared))");
    write_file("vendor/shared.ail", "(module shared (alias A (con Nowhere)))");
    g_auto(Finished) run = expect_status(1, AIL("check", "-I", "vendor", "project", "./vendor"));
    assert_true(g_str_has_prefix(run.err, "vendor/shared.ail:1:30: error: unknown type `Nowhere`\n"));
    assert_ptr_equal(strstr(run.err, "error:"), g_strrstr(run.err, "error:"));
}

static void errors_that_need_specialisation_are_reported_too(G_GNUC_UNUSED void **state) {
    write_file("constant.ail", "(module constant (const c (type (con Int)) (body c)))");
    expect_message(1, "\"recursive-const\"", AIL("check", "--json", "constant.ail"));
}

static void a_bad_file_gets_a_message_with_its_cause(G_GNUC_UNUSED void **state) {
    write_file("empty.ail", "");
    write_file("wide.ail", "\xFF\xFE(");
    assert_true(g_file_set_contents("binary.ail", "\177ELF\2\1\0\0", 8, NULL));
    write_file("importer/main.ail", "(module main (import folder))");
    assert_int_equal(g_mkdir("importer/folder.ail", S_IRWXU), 0);
    expect_message(1, "empty.ail:1:1: error: the file is empty", AIL("check", "empty.ail"));
    expect_message(1, "UTF-16", AIL("check", "wide.ail"));
    expect_message(1, "the file is binary", AIL("check", "binary.ail"));
    expect_message(1, "absent.ail: error: cannot read the file: No such file", AIL("check", "absent.ail"));
    expect_message(1, "main.ail:1:22: error: importer/folder.ail: cannot read the file: it is a folder",
                   AIL("check", "importer/main.ail"));
    expect_message(1, "no source file in the folder", AIL("check", "importer/folder.ail"));
    expect_message(1, "larger than the limit", AIL("check", "/dev/zero"));
}

/* `script` gives the command a terminal. */
static bool is_coloured_on_a_terminal(const char *setting) {
    g_autofree char *binary = g_shell_quote(AIL_BINARY),
                    *command = g_strconcat(binary, " check wrong.ail", NULL);
    g_auto(Finished) run =
        expect_status(1, ARGV("env", "TERM=xterm", setting, "script", "-qec", command, "/dev/null"));
    assert_contains(run.out, "unknown name");
    return strchr(run.out, '\033') != NULL;
}

static void colour_is_for_a_terminal_unless_it_is_refused(G_GNUC_UNUSED void **state) {
    write_main("wrong.ail", "nowhere");
    assert_true(is_coloured_on_a_terminal("NO_COLOR="));
    assert_false(is_coloured_on_a_terminal("NO_COLOR=1"));
    g_auto(Finished) run = expect_status(1, AIL("check", "wrong.ail"));
    assert_null(strchr(run.err, '\033'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_valid_module_gives_no_output),
        cmocka_unit_test(json_gives_one_object_an_error_with_its_span_and_edits),
        cmocka_unit_test(an_error_in_a_shared_module_is_reported_once),
        cmocka_unit_test(errors_that_need_specialisation_are_reported_too),
        cmocka_unit_test(a_bad_file_gets_a_message_with_its_cause),
        cmocka_unit_test(colour_is_for_a_terminal_unless_it_is_refused),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
