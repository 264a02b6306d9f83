/* An error shows its place and its marked line, and a source's bytes cannot drive the terminal. */
#include "base/limits.h"
#include "base/spelling.h"
#include "tests/frontend/checking.h"

#include <string.h>

static Diagnostics *mark(const char *text, const char *word) {
    Source *source = source_from_text(test_arena(), "t.ail", text, strlen(text));
    uint32_t start = strstr(text, word) - text;
    Diagnostics *errors = diagnostics_new(test_arena());
    diag_error(errors, ERROR_SYNTAX, span_within(source_span(source), start, start + strlen(word)), "wrong");
    return errors;
}

static void an_error_shows_its_line_its_notes_and_its_help(G_GNUC_UNUSED void **state) {
    Diagnostics *errors = mark("one\r\ntwo three\r\n", "three");
    Diagnostic *error = errors->list.items[0];
    diag_note(error, source_span(error->span.source), "from here");
    diag_help(error, "mend it");
    assert_string_equal(printed(errors), "t.ail:2:5: error: wrong\n"
                                         "    2 | two three\n"
                                         "      |     ^^^^^\n"
                                         "t.ail:1:1: note: from here\n"
                                         "    1 | one\n"
                                         "      | ^^^\n"
                                         "help: mend it\n");
}

static void marks_line_up_under_tabs_and_wide_characters(G_GNUC_UNUSED void **state) {
    assert_non_null(
        strstr(printed(mark("\t日é 本", "本")), "1:5: error: wrong\n    1 | \t日é 本\n      | \t    ^^\n"));
}

static void a_long_line_is_cut_around_the_span(G_GNUC_UNUSED void **state) {
    g_autofree char *padding = g_strnfill(10000, ' ');
    const char *text = printed(mark(arena_printf(test_arena(), "%sword%s", padding, padding), "word"));
    assert_in_range(strlen(text), 1, 500);
    assert_non_null(strstr(text, "1:10001: error"));
    assert_non_null(strstr(text, "word"));
}

static void escape_sequences_come_only_from_colour(G_GNUC_UNUSED void **state) {
    const Diagnostics *errors = check_declarations(MAIN("x\033[2J"))->errors;
    assert_int_equal(errors->list.count, 1);
    assert_null(strchr(printed(errors), '\033'));
    g_autoptr(GString) coloured = g_string_new(NULL);
    diagnostics_append(coloured, errors, true);
    assert_non_null(strstr(coloured->str, "\033[1;31merror:"));
    assert_null(strstr(coloured->str, "\033[2J"));
}

static void independent_errors_all_come_in_source_order(G_GNUC_UNUSED void **state) {
    const Diagnostics *errors =
        check_declarations(FN("f", FN_TYPE("", INT), "", "(app print 1) (app + 1 \"a\")")
                               FN("g", FN_TYPE("Int", INT), "n", "(app + (neg n) m)"))
            ->errors;
    const ErrorCode codes[] = {ERROR_EFFECT, ERROR_TYPE_MISMATCH, ERROR_MISSING_CON, ERROR_MISSING_APP,
                               ERROR_UNKNOWN_NAME};
    assert_int_equal(errors->list.count, G_N_ELEMENTS(codes));
    EACH (i, errors->list) assert_int_equal(errors->list.items[i]->code, codes[i]);
}

static void an_error_has_no_followers(G_GNUC_UNUSED void **state) {
    assert_refused(MAIN("(let x (app nothing_like_it 1)) (for y x (app print (app + (get y a) (try y))))"),
                   ERROR_UNKNOWN_NAME, "nothing", "");
    assert_refused(FN("f", FN_TYPE("(con Nope)", INT), "x", "(match x (case (Some y) (app + y y)))")
                       MAIN("(app print (app f (list)))"),
                   ERROR_UNKNOWN_NAME, "Nope", "");
    assert_refused("(import absent)" MAIN("(app print (app absent.f absent.C))"), ERROR_IMPORT, "absent", "");
    assert_refused(MAIN("(app print (app + (app parse_int \"\") 1))"), ERROR_MISSING_INSTANCE, "+",
                   "take the value out");
    assert_refused("(data D (cotr C))" MAIN("(app print C)"), ERROR_SYNTAX, "(cotr", "did you mean `ctor`");
    assert_refused("(fnn f)" MAIN("(app f)"), ERROR_SYNTAX, "(fnn", "did you mean `fn`");
    assert_refused(MAIN("(let (x y) 1) (app print x)"), ERROR_SYNTAX, "(x y)", "a pattern");
}

static void a_flood_of_errors_is_cut_off_and_says_so(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i <= LIMIT_ERRORS; i++) g_string_append(names, "zz ");
    const Diagnostics *errors =
        check_declarations(arena_printf(test_arena(), "(test \"t\" %s)", names->str))->errors;
    assert_int_equal(errors->list.count, LIMIT_ERRORS);
    assert_non_null(strstr(printed(errors), "only the first 1000 errors"));
}

static void the_nearest_spelling_wins_and_a_far_one_is_not_offered(G_GNUC_UNUSED void **state) {
    Spelling spelling = {.word = "lenght"};
    spelling_offer(&spelling, "width");
    assert_null(spelling.best);
    spelling_offer(&spelling, "height");
    spelling_offer(&spelling, "length");
    spelling_offer(&spelling, "lengths");
    assert_string_equal(spelling.best, "length");
}

static void every_error_code_is_documented(G_GNUC_UNUSED void **state) {
    const Source *page = source_read(test_arena(), AIL_SOURCE_DIR "/docs/errors.md", NULL);
    assert_non_null(page);
    for (ErrorCode code = 0; code < ERROR_CODE_COUNT; code++)
        if (!strstr(page->text, arena_printf(test_arena(), "| `%s` |", error_code_name(code))))
            fail_msg("%s", error_code_name(code));
}

int test_diagnostics(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_shows_its_line_its_notes_and_its_help),
        cmocka_unit_test(marks_line_up_under_tabs_and_wide_characters),
        cmocka_unit_test(a_long_line_is_cut_around_the_span),
        cmocka_unit_test(escape_sequences_come_only_from_colour),
        cmocka_unit_test(independent_errors_all_come_in_source_order),
        cmocka_unit_test(an_error_has_no_followers),
        cmocka_unit_test(a_flood_of_errors_is_cut_off_and_says_so),
        cmocka_unit_test(the_nearest_spelling_wins_and_a_far_one_is_not_offered),
        cmocka_unit_test(every_error_code_is_documented),
    };
    return cmocka_run_group_tests_name("diagnostics", tests, NULL, forget_programs);
}
