/* A missing or extra `)` is reported once, near where it belongs, whatever the layout. */
#include "tests/frontend/checking.h"

#include <string.h>

/* `<` marks where a `)` is missing, and `>` is an extra one. The edit must give the text that was meant. */
static void assert_located(const char *marked) {
    g_autoptr(GString) broken = g_string_new(marked), meant = g_string_new(marked);
    g_string_replace(broken, "<", "", 0);
    g_string_replace(broken, ">", ")", 0);
    g_string_replace(meant, "<", ")", 0);
    g_string_replace(meant, ">", "", 0);
    ErrorCode code = strchr(marked, '<') ? ERROR_MISSING_PAREN : ERROR_EXTRA_PAREN;
    assert_string_equal(edited(assert_one_error(check_file(broken->str)->errors, code, "", "`)`")),
                        meant->str);
}

static void assert_located_in_body(const char *lines) {
    assert_located(
        arena_printf(test_arena(), "(module t\n  (test \"first\"\n%s)\n  (test \"second\" unit))\n", lines));
}

static void indentation_shows_the_line(G_GNUC_UNUSED void **state) {
    assert_located_in_body("    (app print (app + 1 2)<\n    (app print 3)");
    assert_located_in_body("    (app print (app + 1 2<< ; both\n    (app print 3)");
    assert_located_in_body("    (while true\n      (app print 1)<\n    (app print 3)");
    assert_located_in_body("    (while true\n      (app print 1)>\n      (break))");
    assert_located_in_body("    (app print 1)>\n    (app print 3)");
    assert_located_in_body("    (app print 1)>>\n    (app print 3)");
    assert_located_in_body("    (app print \"two\n(lines\"<\n    (app print ')')");
}

static void the_grammar_shows_the_place_within_a_line(G_GNUC_UNUSED void **state) {
    assert_located(
        MODULE("t", FN("f", "(fn-type (params (con Int)< (ret (con Int)))", "n", "n") MAIN("unit")));
    assert_located(
        MODULE("t", FN("f", "(fn-type (params (con Int))> (ret (con Int)))", "n", "n") MAIN("unit")));
}

static void the_ends_of_a_module_are_found(G_GNUC_UNUSED void **state) {
    assert_located("(module t\n  (test \"t\" unit)<\n\n; end\n");
    assert_located("(module t\n  (test \"t\" unit))>\n");
    assert_located("(module t>\n  (test \"t\" unit))\n");
    assert_located("(module t\n  (test \"t\" unit)>\n  (test \"u\" unit))");
    assert_located("(module t (test \"t\" unit)<");
}

static void other_layouts_work(G_GNUC_UNUSED void **state) {
    assert_located("(module t\r\n\t(test \"t\"\r\n\t\t(app print 1<\r\n\t\tunit))");
    assert_located("(module t\n  (test \"t\"\n    (while true\n      (app print 1<\n    )\n  )\n)\n");
    assert_located(
        "(module t\n(test \"flat\"\n(let a 1\n(let b 2\nunit)))\n(test \"t\"\n  (app print 1<\n  unit))");
}

static void mistakes_that_cancel_out_are_both_found_with_the_errors_between(G_GNUC_UNUSED void **state) {
    const Diagnostics *errors = check_file("(module t\n"
                                           "  (test \"a\"\n    (app print 1\n    unit)\n"
                                           "  (test \"b\" nowhere)\n"
                                           "  (test \"c\"\n    (app print 1))\n    unit))")
                                    ->errors;
    const uint32_t lines[] = {3, 5, 7};
    assert_int_equal(errors->list.count, G_N_ELEMENTS(lines));
    EACH (i, errors->list) assert_int_equal(errors->list.items[i]->span.line, lines[i]);
}

static const char sample[] = "(module sample\n"
                             "  (data Shape\n"
                             "    (ctor Square (con Int))\n"
                             "    (ctor Dot))\n"
                             "  (fn area\n"
                             "    (type (fn-type (params (con Shape)) (ret (con Int))))\n"
                             "    (params shape)\n"
                             "    (body\n"
                             "      (let scale (app + 1 2))\n"
                             "      (match shape\n"
                             "        (case (Square side) (app * side scale))\n"
                             "        (case Dot 0))))\n"
                             "  (const two (type (con Int)) (body 2)))\n";

static void dropping_or_doubling_any_paren_gives_one_error_on_its_line(G_GNUC_UNUSED void **state) {
    uint32_t line = 1;
    for (int at = 0; sample[at]; at++) {
        line += sample[at] == '\n';
        for (int copies = 0; sample[at] == ')' && copies <= 2; copies += 2) {
            const char *broken =
                arena_printf(test_arena(), "%.*s%.*s%s", at, sample, copies, "))", sample + at + 1);
            const Diagnostic *error = assert_one_error(
                check_file(broken)->errors, copies ? ERROR_EXTRA_PAREN : ERROR_MISSING_PAREN, "", "");
            if (error->span.line != line)
                fail_msg("line %u, not %u, in:\n%s", error->span.line, line, broken);
        }
    }
}

int test_parens(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indentation_shows_the_line),
        cmocka_unit_test(the_grammar_shows_the_place_within_a_line),
        cmocka_unit_test(the_ends_of_a_module_are_found),
        cmocka_unit_test(other_layouts_work),
        cmocka_unit_test(mistakes_that_cancel_out_are_both_found_with_the_errors_between),
        cmocka_unit_test(dropping_or_doubling_any_paren_gives_one_error_on_its_line),
    };
    return cmocka_run_group_tests_name("parens", tests, NULL, forget_programs);
}
