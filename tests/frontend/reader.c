/* The reader gives each literal its exact value and place, and names the cause when a text cannot be read. */
#include "base/sexp.h"
#include "tests/frontend/checking.h"

#include <string.h>

static Diagnostics *read_bytes(const char *text, size_t length, SexpFile **file) {
    Diagnostics *errors = diagnostics_new(test_arena());
    *file = sexp_read(test_arena(), source_from_text(test_arena(), "t.ail", text, length), errors);
    return errors;
}

static SexpFile *read_valid(const char *text) {
    SexpFile *file;
    assert_no_error(read_bytes(text, strlen(text), &file));
    return file;
}

static const Sexp *read_atom(const char *text, SexpKind kind) {
    const Sexp *top = &read_valid(text)->top;
    assert_int_equal(top->count, 1);
    assert_int_equal(top->items->kind, kind);
    return top->items;
}

static void assert_bad_literal(const char *text, const char *marked, const char *words) {
    SexpFile *file;
    assert_one_error(read_bytes(text, strlen(text), &file), ERROR_BAD_LITERAL, marked, words);
}

static void assert_bad_encoding(const char *bytes, size_t length, const char *words) {
    SexpFile *file;
    assert_one_error(read_bytes(bytes, length, &file), ERROR_ENCODING, "", words);
    assert_true(file->abandoned);
}

static void ints_reach_both_ends_of_their_range(G_GNUC_UNUSED void **state) {
    assert_int_equal(read_atom("1_000_000", SEXP_INT)->integer, 1000000);
    assert_int_equal(read_atom("9223372036854775807", SEXP_INT)->integer, INT64_MAX);
    assert_int_equal(read_atom("-9223372036854775808", SEXP_INT)->integer, INT64_MIN);
    assert_int_equal(read_atom("0xffff_FFFF_ffff_ffff", SEXP_INT)->integer, -1);
    assert_int_equal(read_atom("-0x8000000000000000", SEXP_INT)->integer, INT64_MIN);
    assert_int_equal(read_atom("0x1e5", SEXP_INT)->integer, 0x1e5);
    assert_bad_literal("9223372036854775808", "9", "does not fit");
    assert_bad_literal("-9223372036854775809", "-", "does not fit");
    assert_bad_literal("-0x8000000000000001", "-", "does not fit");
    assert_bad_literal("0x10000000000000000", "0", "does not fit");
}

static void a_float_has_a_digit_on_both_sides_of_its_point(G_GNUC_UNUSED void **state) {
    assert_true(read_atom("-2.5e-3", SEXP_FLOAT)->real == -2.5e-3);
    assert_true(read_atom("1e9", SEXP_FLOAT)->real == 1e9);
    read_atom(".5", SEXP_NAME);
    read_atom("-", SEXP_NAME);
    assert_bad_literal("1.", "1", "not a number");
    assert_bad_literal("1e", "1", "not a number");
    assert_bad_literal("1_", "1", "not a number");
    assert_bad_literal("2nd", "2", "cannot start with a digit");
}

static void escapes_and_line_breaks_are_decoded(G_GNUC_UNUSED void **state) {
    const char decoded[] = "\n\t\r\0\\\"'\xF0\x9F\x98\x80;\n";
    const Sexp *text = read_atom("\"\\n\\t\\r\\0\\\\\\\"\\'\\u{1F600};\r\n\"", SEXP_STR);
    assert_int_equal(text->count, sizeof decoded - 1);
    assert_memory_equal(text->text, decoded, sizeof decoded);
    assert_int_equal(read_atom("'é'", SEXP_CHAR)->integer, 0xE9);
    assert_int_equal(read_atom("'('", SEXP_CHAR)->integer, '(');
    assert_int_equal(read_atom("'\"'", SEXP_CHAR)->integer, '"');
}

static void a_bad_escape_or_char_is_reported_once(G_GNUC_UNUSED void **state) {
    assert_bad_literal("\"a\\qb\"", "\\q", "invalid escape");
    assert_bad_literal("\"\\u{D800}\"", "\\u", "Unicode scalar");
    assert_bad_literal("\"\\u{110000}\"", "\\u", "Unicode scalar");
    assert_bad_literal("'\\q'", "\\q", "invalid escape");
    assert_bad_literal("(f 'abc' x)", "'abc", "exactly one character");
    assert_bad_literal("(f '')", "''", "exactly one character");
    assert_bad_literal("(f x')", "')", "exactly one character");
}

static void the_str_that_lacks_its_quote_is_blamed_not_the_last_one(G_GNUC_UNUSED void **state) {
    assert_bad_literal("(a \"fine\")\n(b \"open)\n(c \"x\\n\")\n(d \"y\")", "\"open", "no closing quote");
}

static void written_literals_read_back(G_GNUC_UNUSED void **state) {
    const char bytes[] = "\0\x01\n\"'\\é\x7f";
    g_autoptr(GString) text = g_string_new(NULL);
    sexp_append_str(text, bytes, sizeof bytes - 1);
    assert_memory_equal(read_atom(text->str, SEXP_STR)->text, bytes, sizeof bytes);
}

static void columns_count_characters_after_a_mark_a_shebang_and_crlf(G_GNUC_UNUSED void **state) {
    const SexpFile *file = read_valid("\xEF\xBB\xBF#!/bin/ail\r\n(\"日本\"\tx) ; last");
    Span name = file->top.items->items[1].span;
    assert_int_equal(name.line, 2);
    assert_int_equal(name.column, 7);
    assert_int_equal(file->comments.count, 2);
    assert_string_equal(span_text(test_arena(), file->comments.items[0]), "#!/bin/ail");
    assert_string_equal(span_text(test_arena(), file->comments.items[1]), "; last");
}

static void text_that_is_not_utf8_is_named_for_what_it_is(G_GNUC_UNUSED void **state) {
    assert_bad_encoding("\xFF\xFE(\0m\0", 6, "UTF-16, not");
    assert_bad_encoding("\0(\0m", 4, "UTF-16, not");
    assert_bad_encoding("\177ELF\2\1\1\0\0", 9, "binary, not");
    assert_bad_encoding("(caf\xE9)", 6, "0xE9");
}

static void a_file_that_cannot_be_read_gives_the_cause(G_GNUC_UNUSED void **state) {
    const char *const cases[][2] = {{AIL_SOURCE_DIR, "folder"},
                                    {AIL_SOURCE_DIR "/absent.ail", "No such file"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Program *program =
            program_check(test_arena(), &(CheckOptions){.path = cases[i][0]}, diagnostics_new(test_arena()));
        assert_null(program->entry);
        assert_one_error(program->errors, ERROR_UNREADABLE_FILE, "", cases[i][1]);
    }
    assert_one_error(check_file("; comment\r(module m)\r")->errors, ERROR_SYNTAX, "", "CR alone");
    assert_one_error(check_file("(\033[1;31mmodule\033[0m m)\n")->errors, ERROR_ENCODING, "\033[",
                     "colour codes");
    assert_one_error(check_file("")->errors, ERROR_SYNTAX, "", "empty");
}

int test_reader(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ints_reach_both_ends_of_their_range),
        cmocka_unit_test(a_float_has_a_digit_on_both_sides_of_its_point),
        cmocka_unit_test(escapes_and_line_breaks_are_decoded),
        cmocka_unit_test(a_bad_escape_or_char_is_reported_once),
        cmocka_unit_test(the_str_that_lacks_its_quote_is_blamed_not_the_last_one),
        cmocka_unit_test(written_literals_read_back),
        cmocka_unit_test(columns_count_characters_after_a_mark_a_shebang_and_crlf),
        cmocka_unit_test(text_that_is_not_utf8_is_named_for_what_it_is),
        cmocka_unit_test(a_file_that_cannot_be_read_gives_the_cause),
    };
    return cmocka_run_group_tests_name("reader", tests, NULL, forget_programs);
}
