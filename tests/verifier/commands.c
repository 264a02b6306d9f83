/* The commands take MIR as text. */
#include "tests/verifier/texts.h"

static const char programs[] = AIL_SOURCE_DIR "/tests/verifier/programs";

static void hand_written_programs_run_alike_in_both_engines(G_GNUC_UNUSED void **state) {
    expect_message(0, "5 ok", AIL("diff", "-j1", programs));
}

static void a_fault_is_shown_in_the_text_with_its_cause_and_its_source(G_GNUC_UNUSED void **state) {
    write_file("bad.mir", "(mir counted) (origin 1 \"a.ail\" \"main\")\n"
                          "(fn main (params) (results) @1/1:1 (%s = int_to_hex 1)\n"
                          "(release %s)\n"
                          "(write_line %s) @6:7 (return))");
    expect_message(103, "bad.mir:4:1: error: `%s` is used after its last count is gone",
                   AIL("check", "bad.mir"));
    expect_message(103, "bad.mir:3:1: note: the count last changed here", AIL("eval", "bad.mir"));
    expect_message(103, "`main` at a.ail:6:7", AIL("aot", "bad.mir"));
    expect_message(103, "\"code\":\"bad-mir\"", AIL("check", "--json", "bad.mir"));
}

static void the_form_is_checked_even_without_the_verifier(G_GNUC_UNUSED void **state) {
    write_file("bad.mir", "(mir counted) (fn main (params) (results) (write_line 1) (return))");
    expect_message(1, "`Str` is expected", AIL("eval", "--no-verify", "bad.mir"));
}

int test_commands(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hand_written_programs_run_alike_in_both_engines),
        cmocka_unit_test(a_fault_is_shown_in_the_text_with_its_cause_and_its_source),
        cmocka_unit_test(the_form_is_checked_even_without_the_verifier),
    };
    return cmocka_run_group_tests_name("commands", tests, workspace_create, workspace_remove);
}
