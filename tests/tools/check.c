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
        " \"file\": \"\\\"é\\ufffd.ail\", \"help\": \"write `(app not ...)`\", \"notes\": [], \"certain\": "
        "true,"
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

static void a_warning_fails_only_when_denied_and_only_check_gives_it(G_GNUC_UNUSED void **state) {
    write_main("idle.ail", "(let x 1) (app print 2)");
    expect_message(0, "idle.ail:2:6: warning: the variable `x` is never used", AIL("check", "idle.ail"));
    expect_message(0, "\"unused-variable\",\"severity\":\"warning\"", AIL("check", "--json", "idle.ail"));
    expect_message(1, "warning: ", AIL("check", "--deny-warnings", "idle.ail"));
    g_auto(Finished) run = expect_status(0, AIL("eval", "idle.ail"));
    assert_string_equal(run.err, "");
}

static void fix_mends_errors_and_then_warnings_in_one_step(G_GNUC_UNUSED void **state) {
    write_file("rough.ail",
               "(module rough (import std/path) ; kept\n"
               "(fn two (params n) (type (fn-type (params Int) (ret Float) (effects IO Mut))) (body 2))\n"
               "(fn main (type (fn-type (params) (ret Unit))) (params) (body\n"
               "(mut (var x (two 1)) ; also kept\n(print (match (Some x) (case (None) 0.0) (else x)))))))");
    g_auto(Finished) run = expect_status(0, AIL("check", "--fix", "--deny-warnings", "rough.ail"));
    assert_file_holds("rough.ail", "(module rough ; kept\n"
                                   "  (fn two\n"
                                   "    (type (fn-type (params (con Int)) (ret (con Float))))\n"
                                   "    (params _n)\n"
                                   "    (body 2.0))\n\n"
                                   "  (fn main\n"
                                   "    (type (fn-type (params) (ret (con Unit)) (effects IO)))\n"
                                   "    (params)\n"
                                   "    (body\n"
                                   "      (seq\n"
                                   "        (let x (app two 1)) ; also kept\n"
                                   "        (app print\n"
                                   "          (match (app Some x)\n"
                                   "            (case None 0.0)\n"
                                   "            (case _ x)))))))\n");
}

static void fix_leaves_guesses_and_reports_them(G_GNUC_UNUSED void **state) {
    static const char *const texts[] = {
        "(module m   (test \"t\" (app pritn 1)))",
        "(module m   (test \"t\" (let x 1) (app print (x))))",
        "(module m\n  (test \"t\"\n    (app print (and false (or false true))\n    unit))\n  ",
        "(module m   (import std/path ; why\n))",
        "(module m   (const c (private) (type (con Int)) (body 1)))",
        "(module m   (test \"t\" (match 1 (case _ unit) (case 1 unit))))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        write_file("guess.ail", texts[i]);
        expect_message(1, "guess.ail:", AIL("check", "--fix", "--deny-warnings", "guess.ail"));
        assert_file_holds("guess.ail", texts[i]);
    }
}

/* Generated programs are full of unused names, idle `var`s and spare effects. */
static void fix_keeps_what_generated_programs_do(G_GNUC_UNUSED void **state) {
    enum { PROGRAMS = 12 };
    g_autofree char *count = g_strdup_printf("--count=%d", PROGRAMS);
    expect_message(0, "", AIL("fuzz", "--seed=5", count, "--emit=before"));
    expect_message(0, "", AIL("fuzz", "--seed=5", count, "--emit=after"));
    expect_message(0, "\"certain\":true", AIL("check", "--json", "before"));
    g_auto(Finished) fixed = expect_status(0, AIL("check", "--fix", "--json", "after"));
    assert_null(strstr(fixed.out, "\"certain\":true"));
    for (int i = 0; i < PROGRAMS; i++) {
        g_autofree char *old_path = g_strdup_printf("before/fuzz_5_%d.ail", i),
                        *new_path = g_strdup_printf("after/fuzz_5_%d.ail", i);
        g_auto(Finished) before = process_run(AIL("eval", old_path), "/dev/null");
        g_auto(Finished) after = expect_status(before.status, AIL("eval", new_path));
        assert_string_equal(after.out, before.out);
    }
}

static void fix_mends_a_parenthesis_that_has_only_one_place(G_GNUC_UNUSED void **state) {
    static const char *const lines[] = {"(app print (app + 1 2)", "(app print (app + 1 2)))",
                                        "(print (+ 1 2)"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strdup_printf("(module m\n  (test \"t\"\n    %s\n    unit))\n", lines[i]);
        write_file("paren.ail", text);
        g_auto(Finished) run = expect_status(0, AIL("check", "--fix", "paren.ail"));
        assert_file_holds("paren.ail", "(module m\n  (test \"t\"\n    (app print (app + 1 2))\n    unit))\n");
    }
}

static void fix_rewrites_only_the_named_files_in_any_order(G_GNUC_UNUSED void **state) {
    static const char library[] = "(module b (const c (type Int) (body 1)))";
    write_file("both/a.ail", "(module a (import b))");
    write_file("both/b.ail", library);
    expect_message(1, "b.ail:1:", AIL("check", "--fix", "both/a.ail"));
    assert_file_holds("both/b.ail", library);
    g_auto(Finished) run = expect_status(0, AIL("check", "--fix", "both"));
    assert_file_holds("both/a.ail", "(module a)\n");
}

static void the_projects_own_programs_have_no_warning(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = process_run(
        AIL("check", "--deny-warnings", AIL_SOURCE_DIR "/std", AIL_SOURCE_DIR "/examples"), "/dev/null");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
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
        cmocka_unit_test(a_warning_fails_only_when_denied_and_only_check_gives_it),
        cmocka_unit_test(fix_mends_errors_and_then_warnings_in_one_step),
        cmocka_unit_test(fix_leaves_guesses_and_reports_them),
        cmocka_unit_test(fix_keeps_what_generated_programs_do),
        cmocka_unit_test(fix_mends_a_parenthesis_that_has_only_one_place),
        cmocka_unit_test(fix_rewrites_only_the_named_files_in_any_order),
        cmocka_unit_test(the_projects_own_programs_have_no_warning),
        cmocka_unit_test(colour_is_for_a_terminal_unless_it_is_refused),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
