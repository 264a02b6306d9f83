/* The shapes on which a verifier goes quadratic or overflows its stack. In each, one fault is still found. */
#include "tests/verifier/texts.h"

enum { SIZE = 20000 };

/* Any `release` among so many must be there. */
static void check_with_and_without(GString *text, const char *release, const char *message) {
    assert_string_equal(fault_of(read_whole(with_preamble(text->str))), "");
    assert_int_equal(g_string_replace(text, release, "", 0), 1);
    assert_unsound(text->str, message);
}

static void many_live_references_share_one_chain_of_cleanups(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = g_string_new("(fn f (params) (results) panics");
    for (int i = 1; i <= SIZE; i++)
        g_string_append_printf(text, "(%%s%d = call risky \"\" (unwind c%d))", i, i - 1);
    g_string_append_printf(text, "(exit 0 (unwind c%d)) (unreachable) c0: (unwind)", SIZE);
    for (int i = 1; i <= SIZE; i++)
        g_string_append_printf(text, "c%d: (release %%s%d) (jump c%d)", i, i, i - 1);
    check_with_and_without(g_string_append_c(text, ')'), "(release %s777)", "`%s777` holds 1 count");
}

static void a_long_chain_of_lenders_unwinds_to_one_block(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = g_string_new("(fn f (params (own %c0 Chain)) (results) panics");
    for (int i = 1; i <= SIZE; i++)
        g_string_append_printf(text, "(%%c%d = field Link 1 %%c%d) (catch (unwind out))", i, i - 1);
    g_string_append_printf(text, "(call both %%c0 \"\") (return) out: (release %%c0) (unwind))");
    check_with_and_without(text, "(release %c0)", "`%c0` leaks");
}

static void a_wide_switch_meets_in_one_block(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) text = g_string_new("(fn f (params (%n int) (own %s Str)) (results) (switch %n");
    for (int i = 1; i <= SIZE; i++) g_string_append_printf(text, "(%d a%d)", i, i);
    g_string_append(text, "(else other)) other: (release %s) (jump end) end: (return)");
    for (int i = 1; i <= SIZE; i++) g_string_append_printf(text, "a%d: (call eat %%s) (jump end)", i);
    check_with_and_without(g_string_append_c(text, ')'), "(release %s)", "error: `%s` ");
}

int test_large(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_live_references_share_one_chain_of_cleanups),
        cmocka_unit_test(a_long_chain_of_lenders_unwinds_to_one_block),
        cmocka_unit_test(a_wide_switch_meets_in_one_block),
    };
    return cmocka_run_group_tests_name("large", tests, NULL, forget_texts);
}
