/* Each ownership rule accepts a program that keeps it, and rejects the nearest one that does not. */
#include "tests/verifier/texts.h"

#define OWN_S "(own %s Str)"
#define OWN_C "(own %c Chain)"
#define HEAD "(%h = field Link 0 %c)"

static void an_owned_reference_is_consumed_exactly_once(G_GNUC_UNUSED void **state) {
    assert_sound(FN(OWN_S, "", "(retain %s) (call eat %s) (release %s) (return)"));
    assert_unsound(FN(OWN_S, "", "(return)"), "`%s` leaks");
    assert_unsound(FN(OWN_S, "Str", "(retain %s) (return %s)"), "`%s` leaks");
    assert_unsound(FN("", "", "(%t = int_to_hex 1) (return)"), "`%t` leaks");
    assert_unsound(FN(OWN_S, "", "(call eat %s) (release %s) (return)"), "`%s` is consumed again");
    assert_unsound(FN(OWN_S, "Str Str", "(return %s %s)"), "`%s` is consumed again");
}

static void nothing_is_used_after_its_last_count(G_GNUC_UNUSED void **state) {
    assert_unsound(FN(OWN_S, "", "(release %s) (call look %s) (return)"),
                   "`%s` is used after its last count");
    assert_unsound(FN(OWN_S, "Str", "(release %s) (retain %s) (return %s)"), "`%s` is used after");
    assert_unsound(FN(OWN_C, "", "(release %c) (switch %c (else a)) a: (return)"), "`%c` is used after");
}

static void what_is_lent_is_retained_before_it_is_consumed(G_GNUC_UNUSED void **state) {
    assert_sound(FN("(borrow %s Str)", "Str", "(retain %s) (return %s)"));
    assert_unsound(FN("(borrow %s Str)", "Str", "(return %s)"), "`%s` is consumed, but it is only lent");
    assert_unsound(FN("", "Str", "(%g = global cache) (return %g)"), "`%g` is consumed, but it is only lent");
    assert_unsound(FN("(borrow %c Chain)", "", "(unpack Link %c) (return)"), "only lent");
    assert_unsound(FN(OWN_C, "Str", HEAD "(release %c) (return %h)"),
                   "`%h` is consumed, but it is only lent");
}

static void constants_need_no_counts(G_GNUC_UNUSED void **state) {
    assert_sound(
        FN("", "Str Chain Strs Str", "(release \"a\") (retain End) (return \"b\" End Texts (null Str))"));
}

static void a_field_lasts_as_long_as_any_of_its_lenders(G_GNUC_UNUSED void **state) {
    assert_sound(FN(OWN_C, "",
                    "(%t = field Link 1 %c) (%h = field Link 0 %t) (retain %t) (release %c)"
                    "(call look %h) (release %t) (return)"));
    assert_unsound(FN(OWN_C, "",
                      "(%t = field Link 1 %c) (%h = field Link 0 %t) (call look %h) (release %c)"
                      "(call look %h) (return)"),
                   "`%h` is used after its lender is gone");
    assert_unsound(FN("(own %l Strs)", "Strs",
                      "(%e = element Texts 0 %l 0) (%m = list_reverse %l) (call look %e) (return %m)"),
                   "`%e` is used after its lender is gone");
}

static void a_lent_argument_outlasts_what_the_call_consumes(G_GNUC_UNUSED void **state) {
    assert_sound(FN(OWN_C, "", HEAD "(retain %h) (call both %c %h) (release %h) (return)"));
    assert_unsound(FN(OWN_C, "", HEAD "(call both %c %h) (return)"),
                   "`%h` is lent to an instruction that also");
    assert_unsound(FN(OWN_S, "Str", "(%t = str_concat %s %s) (return %t)"), "`%s` is lent to an instruction");
    assert_unsound(FN("(own %a Action)", "", "(%s = field Act 0 %a) (apply %a %s) (return)"), "`%s` is lent");
}

static void the_edges_into_a_block_agree(G_GNUC_UNUSED void **state) {
    assert_sound(
        FN(OWN_S "(%n int)", "",
           "(switch %n (0 a) (else b)) a: (release %s) (jump c) b: (call eat %s) (jump c) c: (return)"));
    assert_unsound(
        FN(OWN_S "(%n int)", "",
           "(switch %n (0 a) (else b)) a: (release %s) (jump c) b: (jump c) c: (release %s) (return)"),
        "`%s` holds 0 counts on this edge, but 1 on another");
    assert_unsound(FN(OWN_S, "", "(jump top) top: (retain %s) (jump top)"),
                   "`%s` holds 2 counts on this edge");
}

static void equal_totals_do_not_hide_a_disagreement(G_GNUC_UNUSED void **state) {
    assert_unsound(FN(OWN_S "(own %t Str) (%n int)", "",
                      "(switch %n (0 a) (else b)) a: (release %s) (jump c) b: (release %t) (jump c) c: "
                      "(release %s) (return)"),
                   "on another to the same block");
}

static void a_loop_releases_what_it_supersedes(G_GNUC_UNUSED void **state) {
    assert_sound(
        FN(OWN_S, "", "(jump top %s) (top: (%x Str)) (%y = str_clone %x) (release %x) (jump top %y)"));
    assert_unsound(FN(OWN_S, "", "(jump top %s) (top: (%x Str)) (%y = str_clone %x) (jump top %y)"),
                   "`%x` holds 1 count");
}

static void a_panic_releases_exactly_what_is_live(G_GNUC_UNUSED void **state) {
#define RISK(edge, cleanup)                                                                                  \
    PANICKING_FN(OWN_S "(own %t Str)", "Str", "(%r = call risky %t" edge ") (release %s) (return %r)" cleanup)
    assert_sound(RISK("(unwind out)", "out: (release %s) (unwind)"));
    assert_unsound(RISK("", ""), "`%s` leaks: it still holds a count if this panics");
    assert_unsound(RISK("(unwind out)", "out: (unwind)"),
                   "`%s` leaks: it still holds a count when the function unwinds");
    assert_unsound(RISK("(unwind out)", "out: (release %s) (release %t) (unwind)"), "`%t` is consumed again");
    assert_unsound(PANICKING_FN(OWN_S, "",
                                "(check_index 0 1 (unwind out)) (release %s) (check_index 1 1 (unwind out))"
                                "(return) out: (release %s) (unwind)"),
                   "`%s` holds 0 counts on this edge");
}

static void code_that_never_runs_may_leave_counts(G_GNUC_UNUSED void **state) {
    assert_sound(FN(OWN_S "(%n int)", "",
                    "(switch %n (0 never) (else a)) a: (release %s) (jump never) never: (unreachable)"));
}

static void a_borrowed_block_parameter_is_lent_by_its_lender(G_GNUC_UNUSED void **state) {
#define WALK(lender, next, last)                                                                             \
    FN(OWN_C "(own %d Chain)", "",                                                                           \
       "(jump top %c) (top: (borrow %at Chain " lender "))"                                                  \
       "(switch %at (End done) (else more)) more: (%next = field Link 1 %at) (jump top " next ")"            \
       "done: (release %d) (release %c)" last "(return)")
    assert_sound(WALK("from %c", "%next", ""));
    assert_sound(WALK("from %c", "End", ""));
    assert_unsound(WALK("from %c", "%d", ""), "`%d` is lent to a block's parameter, but is not lent by");
    assert_unsound(WALK("", "%next", ""),
                   "`%c` is lent to a block's parameter, but is not usable throughout");
    assert_unsound(WALK("from %c", "%next", "(%h = field Link 0 %at)"),
                   "`%at` is used after its lender is gone");
}

static void a_token_is_reused_or_released_once(G_GNUC_UNUSED void **state) {
    assert_sound(FN(OWN_C, "Chain", "(%k = unpack Link %c) (%d = reuse Link \"\" End %k) (return %d)"));
    assert_sound(FN(OWN_C, "", "(%k = unpack Link %c) (release %k) (return)"));
    assert_unsound(FN(OWN_C, "", "(%k = unpack Link %c) (return)"), "`%k` leaks");
    assert_unsound(
        FN(OWN_C, "Chain", "(%k = unpack Link %c) (%d = reuse Link \"\" End %k) (release %k) (return %d)"),
        "`%k` is consumed again");
}

static void only_kept_fields_survive_an_unpack(G_GNUC_UNUSED void **state) {
    assert_sound(FN(OWN_C, "Str", HEAD "(unpack Link %c %h) (return %h)"));
    assert_unsound(FN(OWN_C, "", HEAD "(unpack Link %c %h) (return)"), "`%h` leaks");
    assert_unsound(FN(OWN_C, "", HEAD "(unpack Link %c) (call look %h) (return)"), "its lender is gone");
}

static void a_tail_call_leaves_nothing_behind(G_GNUC_UNUSED void **state) {
    assert_sound(FN("(borrow %c Chain)", "", HEAD "(tail-call look %h)"));
    assert_sound(FN("(own %a Action)", "", "(tail-apply %a \"\")"));
    assert_unsound(FN(OWN_S, "", "(tail-call look %s)"), "`%s` leaks");
    assert_unsound(FN(OWN_C, "", HEAD "(tail-call both %c %h)"), "`%h` is lent to an instruction");
}

static void cells_and_globals_hand_over_their_old_content(G_GNUC_UNUSED void **state) {
    assert_sound(
        FN("(borrow %b Box)", "Str",
           "(%s = load Boxed 0 %b) (%t = swap Boxed 0 %b %s) (%u = swap-global cache %t) (return %u)"));
    assert_unsound(FN("(borrow %b Box)", "", "(%old = swap Boxed 0 %b \"\") (return)"), "`%old` leaks");
    assert_unsound(FN("", "", "(%old = swap-global cache (null Str)) (return)"), "`%old` leaks");
}

static void a_collection_is_written_only_when_it_may_be_unique(G_GNUC_UNUSED void **state) {
    assert_sound(
        FN("(own %l Strs)", "Strs", "(%m %e = take Texts 0 %l 0) (%n = store Texts 0 %m 0 %e) (return %n)"));
    assert_unsound(FN("(borrow %l Ints)", "Ints", "(retain %l) (%m = store Numbers 0 %l 0 1) (return %m)"),
                   "`%l` is written in place while it is shared");
}

static void a_link_consumes_the_root_and_the_value(G_GNUC_UNUSED void **state) {
#define LINK "(%d = new Link \"\" (null Chain)) (%next = open Link 1 %d) (%r = link %c %hole %d)"
    assert_sound(FN(OWN_C "(%hole hole)", "Chain", LINK "(return %r)"));
    assert_unsound(FN(OWN_C "(%hole hole)", "Chain", LINK "(release %d) (return %r)"),
                   "`%d` is consumed again");
}

static void a_fault_names_its_place_and_its_cause(G_GNUC_UNUSED void **state) {
    const char *text = "(mir counted) (origin 1 \"a.ail\" \"main\")\n"
                       "(fn main (params) (results) @1/1:1 (%s = int_to_hex 1) @2:3 (jump last)\n"
                       "  last: (release %s) @4:5 (write_line %s) @6:7 (return))";
    assert_string_equal(fault_of(read_whole(text)),
                        "a.ail:6:7: error: `%s` is used after its last count is gone\n"
                        "  in function main, block last\n"
                        "  at (write_line %s) from a.ail:6:7\n"
                        "  after (release %s) from a.ail:4:5\n");
}

int test_ownership(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_owned_reference_is_consumed_exactly_once),
        cmocka_unit_test(nothing_is_used_after_its_last_count),
        cmocka_unit_test(what_is_lent_is_retained_before_it_is_consumed),
        cmocka_unit_test(constants_need_no_counts),
        cmocka_unit_test(a_field_lasts_as_long_as_any_of_its_lenders),
        cmocka_unit_test(a_lent_argument_outlasts_what_the_call_consumes),
        cmocka_unit_test(the_edges_into_a_block_agree),
        cmocka_unit_test(equal_totals_do_not_hide_a_disagreement),
        cmocka_unit_test(a_loop_releases_what_it_supersedes),
        cmocka_unit_test(a_panic_releases_exactly_what_is_live),
        cmocka_unit_test(code_that_never_runs_may_leave_counts),
        cmocka_unit_test(a_borrowed_block_parameter_is_lent_by_its_lender),
        cmocka_unit_test(a_token_is_reused_or_released_once),
        cmocka_unit_test(only_kept_fields_survive_an_unpack),
        cmocka_unit_test(a_tail_call_leaves_nothing_behind),
        cmocka_unit_test(cells_and_globals_hand_over_their_old_content),
        cmocka_unit_test(a_collection_is_written_only_when_it_may_be_unique),
        cmocka_unit_test(a_link_consumes_the_root_and_the_value),
        cmocka_unit_test(a_fault_names_its_place_and_its_cause),
    };
    return cmocka_run_group_tests_name("ownership", tests, NULL, forget_texts);
}
