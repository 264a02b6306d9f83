/* With the verifier off, each kind of ownership mistake ends in a report that leads to its cause. */
#include "tests/oracle/programs.h"

#include <string.h>

#define UNVERIFIED AIL("eval", "--no-verify", "prog.mir")

static void expect_fault(const char *body, const char *report) {
    write_mir(body, "");
    expect_message(103, report, UNVERIFIED);
}

static void a_use_after_release_shows_all_three_places_and_the_calls(void **state) {
    (void)state;
    write_mir("(%s = str_clone \"text\")\n(write_line %s)\n(release %s)\n(call show %s)",
              "(fn show (params (borrow %t Str)) (results)\n  (write_line %t) (return))");
    g_auto(Finished) run = expect_status(103, UNVERIFIED);
    assert_string_equal(run.out, "text\n");
    assert_string_equal(run.err, "error: use after release of Str #1\n"
                                 "prog.mir:6:1: note: used here\n"
                                 "    6 | (call show %s)\n"
                                 "      | ^^^^^^^^^^^^^^\n"
                                 "prog.mir:3:1: note: allocated here\n"
                                 "    3 | (%s = str_clone \"text\")\n"
                                 "      | ^^^^^^^^^^^^^^^^^^^^^^^\n"
                                 "prog.mir:5:1: note: released here\n"
                                 "    5 | (release %s)\n"
                                 "      | ^^^^^^^^^^^^\n"
                                 "call chain, innermost first:\n"
                                 "  in main at prog.mir:6:1\n"
                                 "help: `--trace-rc=1` logs every retain and release of object #1\n");
}

static void a_double_release_in_a_callee_names_its_callers(void **state) {
    (void)state;
    write_mir("(%c = new Link 1 Nil)\n(call drop %c)",
              "(fn drop (params (own %c Chain)) (results)\n(release %c)\n(release %c) (return))");
    g_auto(Finished) run = expect_status(103, UNVERIFIED);
    assert_contains(run.err, "error: double release of Link #1\nprog.mir:8:1: note: released again here");
    assert_contains(run.err, "  in drop at prog.mir:8:1\n  in main at prog.mir:4:1\n");
}

static void a_stale_child_is_caught_when_its_holder_is_freed(void **state) {
    (void)state;
    expect_fault("(%a = new Link 1 Nil) (%b = new Link 2 %a) (release %a)\n(release %b)",
                 "double release of Link #1\nprog.mir:4:1: note: released again here, through an object");
}

static void one_count_for_two_fields_is_a_double_release(void **state) {
    (void)state;
    expect_fault("(%s = str_clone \"x\") (%two = new Both %s %s) (release %two)", "double release of Str #1");
}

#define LIST_WITH_A_STALE_STR                                                                                \
    "(%s = str_clone \"x\") (%room = list_extend Strs) (%l = store Strs 0 %room 0 %s) (release %s)\n"

static void a_stale_element_is_caught_inside_the_runtime(void **state) {
    (void)state;
    expect_fault(LIST_WITH_A_STALE_STR "(%copy = list_cut %l 0 1)", "use after release of Str #1");
    expect_fault(LIST_WITH_A_STALE_STR "(%joined = str_join %l \"\")", "use after release of Str #1");
}

static void a_reference_to_where_a_str_was_before_it_grew_is_stale(void **state) {
    (void)state;
    expect_fault("(%s = str_clone \"x\") (%t = str_reserve %s 1000) (write_line %s)",
                 "use after release of Str #1");
}

static void a_reused_cell_does_not_pass_for_the_old_object(void **state) {
    (void)state;
    expect_fault(
        "(%a = new Link 1 Nil)\n(%t = unpack Link %a)\n(%b = reuse Link 2 Nil %t) (%n = field Link 0 %a)",
        "prog.mir:4:1: note: released here");
}

static void a_token_serves_once(void **state) {
    (void)state;
    expect_fault("(%a = new Link 1 Nil) (%t = unpack Link %a) (%b = reuse Link 2 Nil %t) (release %t)",
                 "double release of Link #1");
}

static void a_write_to_a_shared_or_static_object_is_caught(void **state) {
    (void)state;
    expect_fault("(%l = list_extend Ints) (retain %l) (%m = store Ints 0 %l 0 7)",
                 "in-place write to shared Ints #1, which has 2 references");
    expect_fault("(%l = list_extend Ints) (retain %l) (%m = list_shorten %l)",
                 "in-place write to shared Ints #1");
    expect_fault("(%m = store Ints 0 Ints 0 7)", "in-place write to static Ints");
    expect_fault("(%hole = open Link 1 $one)", "in-place write to static Link");
}

static void a_hole_in_a_released_object_is_stale(void **state) {
    (void)state;
    expect_fault("(%a = new Link 1 Nil) (%hole = open Link 1 %a) (release %a) (%r = link $one %hole Nil)",
                 "use after release of Link #1");
}

static void reading_through_an_uncounted_alias_is_reported_and_does_not_crash(void **state) {
    (void)state;
    expect_fault("(%room = list_extend Strs) (%l = store Strs 0 %room 0 \"x\") (%m %s = take Strs 0 %l 0)"
                 "(%gone = element Strs 0 %l 0) (write_line %gone)",
                 "use of a value that was moved out");
    expect_fault("(%l = list_extend Ints) (%m = list_shorten %l) (%n = element Ints 0 %l 0)",
                 "access past the last element of Ints #1");
    expect_fault("(%two = new Other 1 2) (%s = field Both 0 %two)",
                 "access as another constructor to Other #1");
}

static void unreachable_code_that_runs_is_reported(void **state) {
    (void)state;
    expect_fault("(switch 0 (0 never) (else after)) never:\n(unreachable) after:",
                 "unreachable code ran\nprog.mir:4:1: note: reached here");
}

static const char churn[] = "(fn churn (params (%n int)) (results) (jump again 0)"
                            " (again: (%i int)) (%c = new Link %i Nil) (release %c) (%j = wrap_add %i 1)"
                            " (%more = int_lt %j %n) (switch %more (0 done) (else repeat))"
                            " repeat: (jump again %j) done: (return))";

/* Half a million cells take several collections. */
static void a_stale_pointer_stays_stale_across_collections(void **state) {
    (void)state;
    static const char *const holders[] = {
        "(release %a) (call churn 500000) (retain %a)",
        "(%b = new Link 2 %a) (release %a) (call churn 500000) (release %b)",
        "(%old = swap-global saved %a) (release %a) (call churn 500000) (%b = global saved) (retain %b)"};
    for (size_t i = 0; i < G_N_ELEMENTS(holders); i++) {
        g_autofree char *body = g_strconcat("(%a = new Link 1 Nil) ", holders[i], NULL);
        write_mir(body, churn);
        expect_message(103, " of Link #1\n", UNVERIFIED);
    }
}

/* Five million cells would take 240 MB if none were collected. The program reads its own peak. */
static void short_lived_objects_take_bounded_memory(void **state) {
    (void)state;
    write_mir("(call churn 5000000) (%s = read_file \"/proc/self/status\") (write_out %s) (release %s)",
              churn);
    g_auto(Finished) run = expect_status(0, AIL("eval", "--heap=debug", "prog.mir"));
    assert_in_range(number_after(run.out, "VmHWM:", 0), 1, 100000);
}

static void leaks_are_grouped_by_site_with_the_largest_first(void **state) {
    (void)state;
    write_mir("(%s = str_clone \"x\")\n(call leak) (call leak) (call churn 500000) (call leak)",
              "(fn leak (params) (results)\n(%c = new Link 1 Nil) (return))");
    g_autofree char *text = read_file("prog.mir");
    g_autofree char *whole = g_strconcat(text, churn, NULL);
    write_file("prog.mir", whole);
    g_auto(Finished) run = expect_status(103, AIL("eval", "--no-verify", "--stats", "prog.mir"));
    assert_contains(
        run.err, "error: leak of 4 objects\nprog.mir:7:1: note: 3 Link (72 bytes, from #2) allocated here");
    assert_contains(run.err, "\nprog.mir:3:1: note: 1 Str (");
    assert_contains(strstr(run.err, "help:"), "\nallocs=500004 frees=500000 live=4 ");
}

static void a_leak_is_reported_on_the_fast_heap_too(void **state) {
    (void)state;
    write_mir("(%s = str_clone \"x\")", "");
    expect_message(103, "error: leak of 1 object\nhelp: `--heap=debug`",
                   AIL("eval", "--no-verify", "--heap=fast", "prog.mir"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_use_after_release_shows_all_three_places_and_the_calls),
        cmocka_unit_test(a_double_release_in_a_callee_names_its_callers),
        cmocka_unit_test(a_stale_child_is_caught_when_its_holder_is_freed),
        cmocka_unit_test(one_count_for_two_fields_is_a_double_release),
        cmocka_unit_test(a_stale_element_is_caught_inside_the_runtime),
        cmocka_unit_test(a_reference_to_where_a_str_was_before_it_grew_is_stale),
        cmocka_unit_test(a_reused_cell_does_not_pass_for_the_old_object),
        cmocka_unit_test(a_token_serves_once),
        cmocka_unit_test(a_write_to_a_shared_or_static_object_is_caught),
        cmocka_unit_test(a_hole_in_a_released_object_is_stale),
        cmocka_unit_test(reading_through_an_uncounted_alias_is_reported_and_does_not_crash),
        cmocka_unit_test(unreachable_code_that_runs_is_reported),
        cmocka_unit_test(a_stale_pointer_stays_stale_across_collections),
        cmocka_unit_test(short_lived_objects_take_bounded_memory),
        cmocka_unit_test(leaks_are_grouped_by_site_with_the_largest_first),
        cmocka_unit_test(a_leak_is_reported_on_the_fast_heap_too),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
