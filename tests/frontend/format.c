/* Formatting gives one layout whatever the input's, keeps every token and comment, and is idempotent. */
#include "frontend/syntax/format.h"
#include "base/scanner.h"
#include "tests/frontend/checking.h"

#include <string.h>

static const Source *source_of(const char *text) {
    return source_from_text(test_arena(), "t.ail", text, strlen(text));
}

static const char *format_once(const char *text) {
    Diagnostics *errors = diagnostics_new(test_arena());
    const char *result = format_source(test_arena(), source_of(text), errors);
    assert_no_error(errors);
    return result;
}

/* The text's tokens with the given space between them, and literals by their values. */
static const char *tokens_of(const char *text, const char *space, bool with_comments) {
    Scanner scanner = scanner_new(test_arena(), source_span(source_of(text)), diagnostics_new(test_arena()));
    g_autoptr(GString) tokens = g_string_new(NULL);
    Sexp token;
    for (TokenKind kind; (kind = scanner_next(&scanner, &token)) != TOKEN_END;
         g_string_append(tokens, space)) {
        if (token.kind == SEXP_STR)
            sexp_append_str(tokens, token.text, token.count);
        else if (kind != TOKEN_COMMENT || with_comments)
            g_string_append(tokens, g_strchomp(span_text(test_arena(), token.span)));
    }
    return arena_string(test_arena(), tokens->str, tokens->len);
}

static const char *formatted(const char *text) {
    const char *result = format_once(text);
    assert_string_equal(format_once(result), result);
    assert_string_equal(tokens_of(result, "\n", true), tokens_of(text, "\n", true));
    return result;
}

static const char canonical[] = "(module t\n"
                                "  (import a)\n"
                                "  (import b (as c))\n"
                                "\n"
                                "  (data Tree (vars a)\n"
                                "    (ctor Leaf)\n"
                                "    (ctor Node a))\n"
                                "\n"
                                "  (fn f\n"
                                "    (type (fn-type (params (con Int)) (ret (con Int))))\n"
                                "    (params n)\n"
                                "    (body\n"
                                "      (let g (lam (params x) (body 0xFF_FF)))\n"
                                "      (match n\n"
                                "        (case 0 (when true) (if true 1 2))\n"
                                "        (case _\n"
                                "          (for c \"é\" unit)\n"
                                "          3)))))\n";

static void a_broken_var_or_update_keeps_its_subject_on_the_first_line(G_GNUC_UNUSED void **state) {
    const char *text = "(module t\n"
                       "  (test \"t\"\n"
                       "    (var n\n"
                       "      (seq\n"
                       "        unit\n"
                       "        1))\n"
                       "    (update (at m k 0) +\n"
                       "      (seq\n"
                       "        unit\n"
                       "        1))))\n";
    assert_string_equal(formatted(tokens_of(text, " ", false)), text);
}

static void any_spacing_gives_the_same_layout(G_GNUC_UNUSED void **state) {
    assert_string_equal(formatted(tokens_of(canonical, " ", false)), canonical);
    assert_string_equal(formatted(tokens_of(canonical, "\t\r\n ", false)), canonical);
    assert_string_equal(formatted(arena_printf(test_arena(), "\xEF\xBB\xBF%s", canonical)), canonical);
}

static void one_blank_line_stays_between_the_terms_of_a_block_and_nowhere_else(G_GNUC_UNUSED void **state) {
    const char *text = "(module t\n"
                       "  (test \"t\"\n"
                       "    (let x 1)\n"
                       "\n"
                       "    (match x\n"
                       "      (case 0 (when true)\n"
                       "        unit\n"
                       "\n"
                       "        unit)\n"
                       "      (case _ (app print x)))))\n";
    assert_string_equal(formatted(tokens_of(text, "\r\n\t\r\n\n", false)), text);
    const char *commented = "(module t\n"
                            "  (test \"t\"\n"
                            "    unit ; first\n"
                            "\n"
                            "    ; second\n"
                            "    unit\n"
                            "    ; loose\n"
                            "\n"
                            "    unit))\n";
    assert_string_equal(formatted(commented), commented);
}

static void a_broken_call_keeps_a_first_argument_that_fits(G_GNUC_UNUSED void **state) {
    const char *text = "(module t\n"
                       "  (test \"t\"\n"
                       "    (app f (app g 1)\n"
                       "      2\n"
                       "      (do io/h\n"
                       "        (seq\n"
                       "          unit\n"
                       "          3)\n"
                       "        4))))\n";
    assert_string_equal(formatted(tokens_of(text, " ", false)), text);
}

static void comments_stay_where_they_are(G_GNUC_UNUSED void **state) {
    const char *text = "#!/usr/bin/env ail\n"
                       "; header\n"
                       "\n"
                       "(module t ; name\n"
                       "  ; first\n"
                       "  (alias A (con Int)) ; trailing\n"
                       "\n"
                       "  ; section\n"
                       "\n"
                       "  (test \"t\"\n"
                       "    (app print\n"
                       "      ; argument\n"
                       "      1 ; last\n"
                       "    )))\n"
                       "; end\n";
    assert_string_equal(formatted(text), text);
}

static void a_comment_may_stand_between_any_two_tokens(G_GNUC_UNUSED void **state) {
    formatted(tokens_of(canonical, " ; after  \r\n", false));
    formatted(tokens_of(canonical, "\n\n; (own \" line\n\n", false));
}

static void line_breaks_in_literals_keep_their_meaning(G_GNUC_UNUSED void **state) {
    const char *result = formatted("(module t (test \"t\" (str \"a\r\n  b\r\r\nc\r\" \" \n \")))");
    assert_null(strchr(result, '\r'));
}

static void long_runs_of_atoms_fill_their_lines(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = g_string_new("(module t (test \"t\" (list");
    for (int i = 0; i < 100; i++) g_string_append(text, " 1000");
    g_auto(GStrv) lines = g_strsplit(formatted(g_string_append(text, ")))")->str), "\n", -1);
    assert_int_equal(g_strv_length(lines), 3 + 5 + 1); /* three heads, 23 numbers to a line, and the end */
    for (char **line = lines; *line; line++) assert_in_range(strlen(*line), 0, 120);
}

static void deep_nesting_does_not_square_the_size(G_GNUC_UNUSED void **state) {
    enum { DEPTH = 5000, BYTES_PER_LEVEL = 100 };
    g_autoptr(GString) text = g_string_new("(module t (test \"t\" ");
    for (int i = 0; i < DEPTH; i++) g_string_append(text, "(let x 1 ");
    g_string_append(text, "unit");
    for (int i = 0; i < DEPTH + 2; i++) g_string_append_c(text, ')');
    assert_in_range(strlen(formatted(text->str)), 1, DEPTH * BYTES_PER_LEVEL);
}

static void a_text_that_does_not_parse_is_not_formatted(G_GNUC_UNUSED void **state) {
    Diagnostics *errors = diagnostics_new(test_arena());
    assert_null(format_source(test_arena(), source_of("(module t (test \"t\" (if)))"), errors));
    assert_one_error(errors, ERROR_SYNTAX, "(if", "too few");
}

static void format_acceptance_program(const char *path, G_GNUC_UNUSED void *context) {
    const char *text = source_read(test_arena(), path, NULL)->text;
    formatted(text);
    const char *one_line = tokens_of(text, " ", false);
    assert_string_equal(formatted(one_line), formatted(tokens_of(one_line, "\n", false)));
}

static void the_acceptance_programs_keep_their_tokens(G_GNUC_UNUSED void **state) {
    each_acceptance_program(format_acceptance_program, NULL);
}

static void a_synopsis_leaves_out_docs_and_bodies(G_GNUC_UNUSED void **state) {
    const Program *program =
        check_declarations("(fn f (doc \"d\") (type " FN_TYPE("(own " STR ")", INT) ") (params s) (body 0))");
    g_autoptr(GString) text = g_string_new(NULL);
    format_synopsis(text, program->entry->decls.items[0]);
    assert_string_equal(text->str,
                        "(fn f\n  (type (fn-type (params (own (con Str))) (ret (con Int))))\n  (params s))");
}

int test_format(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_var_or_update_keeps_its_subject_on_the_first_line),
        cmocka_unit_test(any_spacing_gives_the_same_layout),
        cmocka_unit_test(one_blank_line_stays_between_the_terms_of_a_block_and_nowhere_else),
        cmocka_unit_test(a_broken_call_keeps_a_first_argument_that_fits),
        cmocka_unit_test(comments_stay_where_they_are),
        cmocka_unit_test(a_comment_may_stand_between_any_two_tokens),
        cmocka_unit_test(line_breaks_in_literals_keep_their_meaning),
        cmocka_unit_test(long_runs_of_atoms_fill_their_lines),
        cmocka_unit_test(deep_nesting_does_not_square_the_size),
        cmocka_unit_test(a_text_that_does_not_parse_is_not_formatted),
        cmocka_unit_test(the_acceptance_programs_keep_their_tokens),
        cmocka_unit_test(a_synopsis_leaves_out_docs_and_bodies),
    };
    return cmocka_run_group_tests_name("format", tests, NULL, forget_programs);
}
