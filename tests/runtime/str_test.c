/* Strs agree with libc and GLib, at every length where a fast path changes. */
#include "tests/runtime/fixture.h"

#include <inttypes.h>
#include <math.h>

static void a_str_gets_the_smallest_class_that_holds_it(void **state) {
    (void)state;
    for (int64_t length = 0; length < 20000; length++) {
        RtStr *text = rt_str_new(length);
        assert_true(rt_str_room(text) >= 0);
        assert_true(rt_str_size(text->object.layout - 1) < sizeof(RtStr) + (size_t)length);
        rt_release(&text->object);
    }
}

static void appending_is_in_place_unless_shared(void **state) {
    (void)state;
    RtStr *text = rt_str_clone(STR("ab"));
    int64_t allocs = rt_counters.events[RT_ALLOC];
    for (int i = 0; i < 100000; i++) text = rt_str_concat(text, rt_char_to_str('a' + i % 26));
    assert_int_equal(rt_counters.events[RT_ALLOC], allocs);
    rt_retain(&text->object);
    RtStr *longer = rt_str_concat(text, text);
    assert_int_equal(text->length, 100002);
    assert_memory_equal(longer->bytes + text->length, text->bytes, text->length);
    rt_release(&longer->object);
    rt_release(&text->object);
}

static void every_byte_counts_in_equality_order_and_hash(void **state) {
    (void)state;
    const char bytes[] = "abcdefghijklmnopqrstuvwxyz";
    for (size_t length = 1; length < sizeof bytes; length++) {
        const RtStr *text = borrowed_str(bytes, length);
        RtStr *same = rt_str_clone(text);
        assert_true(rt_str_eq(text, same) && rt_str_order(text, same) == 0);
        assert_int_equal(rt_hash_str(1, text), rt_hash_str(1, same));
        assert_true(rt_str_order(borrowed_str(bytes, length - 1), text) < 0);
        rt_release(&same->object);
        for (size_t at = 0; at < length; at++) {
            RtStr *higher = borrowed_str(bytes, length);
            higher->bytes[at] = '\xff';
            assert_false(rt_str_eq(text, higher));
            assert_true(rt_str_order(borrowed_str(bytes, sizeof bytes), higher) < 0 &&
                        rt_str_order(higher, text) > 0);
            assert_int_not_equal(rt_hash_str(1, text), rt_hash_str(1, higher));
        }
    }
}

static void expect_decimal(int64_t n) {
    g_autofree char *expected = g_strdup_printf("%" PRId64, n);
    RtStr *text = rt_str_push_int(STR(""), n);
    assert_int_equal(rt_parse_int_or(text, 7), n);
    assert_int_equal(rt_int_width(n), text->length);
    expect_str(text, expected);
}

static void ints_show_and_parse_at_every_width(void **state) {
    (void)state;
    expect_decimal(INT64_MIN);
    expect_decimal(INT64_MAX);
    for (int64_t n = 0; n < 10000; n++) expect_decimal(n * 10001);
    for (uint64_t power = 1; power <= INT64_MAX; power *= 10) {
        expect_decimal((int64_t)power);
        expect_decimal((int64_t)power - 1);
        expect_decimal(-(int64_t)power);
        expect_decimal(1 - (int64_t)power);
    }
    expect_str(rt_int_to_hex(0), "0");
    expect_str(rt_int_to_hex(-2), "fffffffffffffffe");
}

static void only_the_stated_grammar_parses_as_a_number(void **state) {
    (void)state;
    const char *const neither[] = {"",   "-",  " 1",  "1 ",  "1_0", "0x1", "inf",   "nan",        ".5",
                                   "1.", "1e", "1e+", "--1", "1:",  "1/",  "1\xb1", "1234567\xca"};
    for (size_t i = 0; i < G_N_ELEMENTS(neither); i++) {
        const RtStr *text = borrowed_str(neither[i], strlen(neither[i]));
        assert_int_equal(rt_parse_int_or(text, 7), 7);
        assert_true(isnan(rt_parse_float_or_nan(text)));
    }
    assert_int_equal(rt_parse_int_or(STR("9223372036854775808"), 7), 7);
    assert_int_equal(rt_parse_int_or(STR("+012"), 7), 12);
    assert_true(rt_parse_float_or_nan(STR("-2.5E+2")) == -250);
}

static void utf8_is_valid_exactly_when_glib_says_so(void **state) {
    (void)state;
    const char edges[] = "a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5\xff";
    const size_t base = sizeof edges - 1;
    RtStr *text = STR("....");
    for (size_t n = 0; n < base * base * base * base; n++) {
        for (size_t i = 0, rest = n; i < 4; i++, rest /= base) text->bytes[i] = edges[rest % base];
        bool is_valid = g_utf8_validate_len(text->bytes, 4, NULL);
        assert_int_equal(rt_str_is_utf8(text), is_valid);
        if (!is_valid) continue;
        RtStr *first = rt_char_to_str(rt_str_char_at(text, 0));
        assert_int_equal(rt_str_char_at(text, 0), g_utf8_get_char(text->bytes));
        assert_true(rt_str_has_at(text, first, 0) && first->length == rt_str_next(text, 0));
        rt_release(&first->object);
    }
    assert_int_equal(rt_str_char_count(STR("eight by é and some more é")), 26);
    assert_int_equal(rt_str_char_count(STR("\xf0\x9f\x98")), 3);
}

static void searching_agrees_with_memmem(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    char bytes[90];
    for (int round = 0; round < 20000; round++) {
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = "aaa`\xe1"[g_rand_int_range(random, 0, 5)];
        const RtStr *text = borrowed_str(bytes, g_rand_int(random) % sizeof bytes);
        const RtStr *pattern = borrowed_str(bytes + round % 50, g_rand_int(random) % (round % 2 ? 6 : 40));
        int64_t from = g_rand_int(random) % (text->length + 1);
        const char *found = memmem(text->bytes + from, text->length - from, pattern->bytes, pattern->length);
        assert_int_equal(rt_str_search(text, pattern, from), found ? found - text->bytes : -1);
    }
}

static void any_two_pieces_join_to_the_whole(void **state) {
    (void)state;
    const RtStr *letters = STR("abcdefghijklmnopqrstuvwxyz");
    for (int64_t end = 0; end <= letters->length; end++) {
        g_autofree char *whole = g_strndup(letters->bytes, end);
        for (int64_t middle = 0; middle <= end; middle++) {
            RtStr *right = rt_str_cut(letters, middle, end);
            expect_str(rt_str_concat(rt_str_cut(letters, 0, middle), right), whole);
            rt_release(&right->object);
        }
    }
}

static void expect_parts(RtList *parts, const char *joined) {
    expect_str(rt_str_join(parts, STR("|")), joined);
    rt_release(&parts->object);
}

static void splitting_keeps_what_each_rule_says(void **state) {
    (void)state;
    RtList empty = {.object.layout = LIST_OF_STR};
    expect_parts(rt_push_parts(&empty, STR("--ab---cd--"), STR("--")), "|ab|-cd|");
    expect_parts(rt_push_lines(&empty, STR("ab\r\n\ncd\r")), "ab||cd\r");
    expect_parts(rt_push_lines(&empty, STR("ab\n")), "ab");
    expect_parts(rt_push_words(&empty, STR("\v ab\t\fc ")), "ab|c");
}

static void splitting_and_replacing_agree_with_glib(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    RtList empty = {.object.layout = LIST_OF_STR};
    for (int round = 0; round < 5000; round++) {
        char bytes[140] = {0};
        int length = g_rand_int_range(random, 1, sizeof bytes), letters = g_rand_int_range(random, 1, 20);
        for (int i = 0; i < length; i++) bytes[i] = (char)('a' + g_rand_int_range(random, 0, letters));
        int width = g_rand_int_range(random, 1, round % 2 ? 3 : 40);
        g_autofree char *separator = g_strndup(bytes + g_rand_int_range(random, 0, length), width);
        g_auto(GStrv) parts = g_strsplit(bytes, separator, -1);
        g_autofree char *joined = g_strjoinv("|", parts);
        const RtStr *text = borrowed_str(bytes, length),
                    *pattern = borrowed_str(separator, strlen(separator));
        expect_parts(rt_push_parts(&empty, text, pattern), joined);
        expect_str(rt_str_substitute(text, pattern, STR("|")), joined);
    }
}

static void a_word_ends_at_any_white_space(void **state) {
    (void)state;
    RtStr *text = STR("a word that is longer than two vectors are");
    for (int64_t at = 0; at < text->length; at++) {
        for (int byte = 0; byte < 256; byte++) {
            memset(text->bytes, 'x', (size_t)text->length);
            text->bytes[at] = (char)byte;
            assert_int_equal(rt_word_end(text, 0), g_ascii_isspace(byte) || byte == '\v' ? at : text->length);
        }
    }
}

static void only_ascii_letters_change_case(void **state) {
    (void)state;
    char bytes[256] = {0};
    for (int i = 0; i < 255; i++) bytes[i] = (char)(i + 1);
    g_autofree char *upper = g_ascii_strup(bytes, -1), *lower = g_ascii_strdown(bytes, -1);
    expect_str(rt_str_upper(rt_str_from(bytes, 255)), upper);
    expect_str(rt_str_lower(rt_str_from(bytes, 255)), lower);
}

static void rewriting_handles_the_ends(void **state) {
    (void)state;
    expect_str(rt_str_substitute(STR("aaaba"), STR("aa"), STR("<aa>")), "<aa>aba");
    expect_str(rt_str_times(STR("abc"), 3), "abcabcabc");
    expect_str(rt_str_times(STR(""), INT64_MAX), "");
    expect_str(rt_str_trim(STR(" \n ")), "");
    expect_str(rt_str_upper(STR("`az{é")), "`AZ{é");
    expect_str(rt_str_push_quoted(STR("x"), STR("'\"\\\n"), '"'), "x\"'\\\"\\\\\\n\"");
}

int run_str_tests(void) {
    const struct CMUnitTest tests[] = {
        HEAP_TEST(a_str_gets_the_smallest_class_that_holds_it),
        HEAP_TEST(appending_is_in_place_unless_shared),
        HEAP_TEST(every_byte_counts_in_equality_order_and_hash),
        HEAP_TEST(ints_show_and_parse_at_every_width),
        HEAP_TEST(only_the_stated_grammar_parses_as_a_number),
        HEAP_TEST(utf8_is_valid_exactly_when_glib_says_so),
        HEAP_TEST(searching_agrees_with_memmem),
        HEAP_TEST(any_two_pieces_join_to_the_whole),
        HEAP_TEST(splitting_keeps_what_each_rule_says),
        HEAP_TEST(splitting_and_replacing_agree_with_glib),
        HEAP_TEST(a_word_ends_at_any_white_space),
        HEAP_TEST(only_ascii_letters_change_case),
        HEAP_TEST(rewriting_handles_the_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
