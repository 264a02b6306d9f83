/* The oracle's preparation keeps the MIR's meaning, and its reports on sound programs are right. */
#include "tests/oracle/programs.h"

#include <string.h>

static const char say[] =
    "(fn say (params (%n int)) (results) (%s = str_push_int \"\" %n) (%t = str_push %s 32)"
    " (write_out %t) (release %t) (return))";

/* The fast heap runs fused nodes, and the debug heap runs each instruction by itself. */
static void expect_output(const char *body, const char *functions, const char *output) {
    g_autofree char *all = g_strconcat(say, functions, NULL);
    write_mir(body, all);
    g_auto(Finished) fast = expect_status(0, AIL("eval", "--stats", "prog.mir"));
    g_auto(Finished) debug = expect_status(0, AIL("eval", "--stats", "--heap=debug", "prog.mir"));
    assert_string_equal(fast.out, output);
    assert_string_equal(debug.out, output);
    assert_string_equal(fast.err, debug.err);
}

static void a_jump_passes_all_its_arguments_at_once(void **state) {
    (void)state;
    expect_output("(jump turn 0 1 2 3 4 5 6 7 8)"
                  "(turn: (%i int) (%a int) (%b int) (%c int) (%d int) (%e int) (%f int) (%g int) (%h int))"
                  "(call say %a) (%j = wrap_add %i 1) (switch %j (10 done) (else more))"
                  "more: (jump turn %j %b %c %d %e %f %g %h %a) done:",
                  "", "1 2 3 4 5 6 7 8 1 2 ");
}

static void a_parameter_outlives_the_value_that_replaces_it(void **state) {
    (void)state;
    expect_output("(jump turn 0) (turn: (%i int)) (%j = wrap_add %i 1) (call say %i)"
                  "(switch %j (3 done) (else more)) more: (jump turn %j) done: (call say %i)",
                  "", "0 1 2 2 ");
}

static void a_loop_counts_to_its_bound_however_the_test_is_written(void **state) {
    (void)state;
    static const char *const tests[] = {
        "(%go = int_lt %i 6) (switch %go (0 done) (else more))",
        "(%go = int_lt %i %n) (switch %go (1 more) (else done))",
        "(%stop = int_le %n %i) (switch %stop (0 more) (else done))",
        "(%last = wrap_sub %n 1) (%go = int_le %i %last) (switch %go (0 done) (else more))"};
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        g_autofree char *body =
            g_strconcat("(%n = wrap_add 3 3) (jump turn 0) (turn: (%i int))", tests[i],
                        "more: (call say %i) (%j = wrap_add %i 2) (jump turn %j) done: (call say %i)", NULL);
        expect_output(body, "", "0 2 4 6 ");
    }
}

static void a_checked_read_quotes_its_index_and_the_length(void **state) {
    (void)state;
    write_mir("(%room = list_extend Ints) (%l = store Ints 0 %room 0 7) (%i = wrap_add 0 1)"
              "(%n = list_len %l) (check_index %i %n (unwind out)) (%x = element Ints 0 %l %i)"
              "(jump done) out: (release %l) (unwind) done: (release %l) (check_depth %x)",
              "");
    expect_message(101, "panic: index 1 out of range for length 1\n", AIL("eval", "prog.mir"));
}

static void a_panic_leaves_what_its_cleanup_reads(void **state) {
    (void)state;
    expect_output("(%big = wrap_add 9223372036854775806 1) (%sum = int_add %big 1 (unwind caught))"
                  "(call say %sum) (return) caught: (catch) (call say %big)",
                  "", "9223372036854775807 ");
}

static void a_tail_call_may_need_a_larger_frame_than_its_caller(void **state) {
    (void)state;
    expect_output(
        "(%x %y = call small 1 2) (call say %x) (call say %y)",
        "(fn small (params (%a int) (%b int)) (results int int) (tail-call large %b %a 3 4 5 6 7 8 %a))"
        "(fn large (params (%a int) (%b int) (%c int) (%d int) (%e int) (%f int) (%g int) (%h int)"
        " (%i int)) (results int int) (%sum = wrap_add %h %i) (return %a %sum))",
        "2 9 ");
}

static void dense_and_sparse_switches_find_their_arms(void **state) {
    (void)state;
    expect_output(
        "(call dense -2) (call dense -1) (call dense 0) (call dense 1) (call dense 2) (call dense 3)"
        "(call sparse -9223372036854775808) (call sparse 5) (call sparse 6) (call sparse "
        "9223372036854775807)",
        "(fn dense (params (%n int)) (results) (switch %n (2 c) (-1 a) (1 b) (else d))"
        " a: (tail-call say 1) b: (tail-call say 2) c: (tail-call say 3) d: (tail-call say 0))"
        "(fn sparse (params (%n int)) (results)"
        " (switch %n (9223372036854775807 c) (-9223372036854775808 a) (5 b) (else d))"
        " a: (tail-call say 1) b: (tail-call say 2) c: (tail-call say 3) d: (tail-call say 0))",
        "0 1 0 2 3 0 1 2 0 3 ");
}

static void narrow_fields_leave_their_neighbours_alone(void **state) {
    (void)state;
    expect_output("(%p = new Packed 255 4294967295 1 -1) (%a = field Packed 0 %p) (%b = field Packed 1 %p)"
                  "(%c = field Packed 2 %p) (%d = field Packed 3 %p) (release %p)"
                  "(call say %a) (call say %b) (call say %c) (call say %d)",
                  "(data Packed (Packed u8 u32 u8 int))", "255 4294967295 1 -1 ");
}

/* 2,000 variables across 2,000 blocks are more than liveness will follow. */
static void variables_that_cross_very_many_blocks_keep_their_values(void **state) {
    (void)state;
    enum { COUNT = 2000 };
    g_autoptr(GString) body = g_string_new("(%sum0 = wrap_add 0 0)");
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(body, "(%%v%d = wrap_add %d 1) (jump b%d) b%d:\n", i, i, i, i);
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(body, "(%%sum%d = wrap_add %%sum%d %%v%d)\n", i + 1, i, i);
    g_string_append_printf(body, "(call say %%sum%d)", COUNT);
    expect_output(body->str, "", "2001000 ");
}

static void a_loop_of_empty_blocks_can_be_prepared(void **state) {
    (void)state;
    expect_output("(switch 1 (0 spin) (else done)) spin: (jump again) again: (jump spin) done: (call say 1)",
                  "", "1 ");
}

/* `ail diff` only runs the debug heap, whose guards keep most nodes from being fused. */
static void generated_programs_run_alike_on_both_heaps(void **state) {
    (void)state;
    g_auto(Finished) emitted =
        expect_status(0, AIL("fuzz", "--seed", "1", "--count", "30", "--emit", "made"));
    g_autoptr(GDir) folder = g_dir_open("made", 0, NULL);
    int compared = 0;
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".ail")) continue;
        g_autofree char *path = g_build_filename("made", name, NULL);
        g_auto(Finished) fast = process_run(AIL("eval", "--stats", path), "/dev/null");
        g_auto(Finished) debug = expect_status(fast.status, AIL("eval", "--stats", "--heap=debug", path));
        assert_contains(fast.err, " live=0 ");
        assert_int_equal(fast.out_length, debug.out_length);
        assert_memory_equal(fast.out, debug.out, fast.out_length);
        assert_string_equal(fast.err, debug.err);
        compared++;
    }
    assert_int_equal(compared, 30);
}

static void write_recursion(const char *depth) {
    g_autofree char *text =
        g_strdup_printf("(module deep\n"
                        "(fn down (type (fn-type (params (con Int)) (ret (con Int)))) (params n) (body\n"
                        "(if (app eq n 0) (app / 1 n)\n"
                        "(app / (app down (app - n 1)) n))))\n"
                        "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params) (body\n"
                        "(let _ (app catch_it)) (app print (app down %s))))\n"
                        "(fn catch_it (type (fn-type (params) (ret (con Bool)))) (params)\n"
                        "(body (app is_ok (catch (app down 50))))))",
                        depth);
    write_file("deep.ail", text);
}

static void a_panic_shows_its_own_calls_whether_or_not_they_were_inlined(void **state) {
    (void)state;
    write_recursion("2");
    for (const char *const *level = ARGV("-O0", "-O2"); *level; level++)
        expect_message(101,
                       "panic: division by zero\n  at deep.ail:3:18\ncall chain, innermost first:\n"
                       "  in down at deep.ail:3:18\n  in down at deep.ail:4:8\n  in down at deep.ail:4:8\n"
                       "  in main at deep.ail:6:35\nallocs=",
                       AIL("eval", *level, "--stats", "deep.ail"));
}

static void the_chain_of_a_million_calls_keeps_both_ends(void **state) {
    (void)state;
    write_recursion("1000000");
    g_auto(Finished) run = expect_status(101, AIL("eval", "deep.ail"));
    assert_contains(run.err, "\n  ... 999986 more\n"); /* of 1,000,002, with 16 shown */
    assert_true(g_str_has_suffix(run.err, "  in down at deep.ail:4:8\n  in main at deep.ail:6:35\n"));
}

static void the_profile_points_at_an_accidental_copy(void **state) {
    (void)state;
    write_main("copy.ail", "(mut (var xs (con List (con Int)) (app list_repeat 0 1000))\n"
                           "  (for i (app range 0 100) (let old xs)\n"
                           "    (assign xs (app list_set xs i 1))\n"
                           "    (app assert (app ne old xs))))");
    for (const char *const *heap = ARGV("--heap=fast", "--heap=debug"); *heap; heap++) {
        g_auto(Finished) run = expect_status(0, AIL("eval", "--profile", *heap, "copy.ail"));
        const char *copies = strstr(run.err, "copies of shared values:");
        assert_non_null(copies);
        assert_contains(copies, " 100  copy.ail:4 in main\n");
        assert_in_range(number_after(copies, "line\n", 0), 800000, 900000); /* 100 times 1,000 Ints */
        assert_true(strstr(run.err, "copy.ail:4") < strstr(run.err, "copy.ail:2"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_passes_all_its_arguments_at_once),
        cmocka_unit_test(a_parameter_outlives_the_value_that_replaces_it),
        cmocka_unit_test(a_loop_counts_to_its_bound_however_the_test_is_written),
        cmocka_unit_test(a_checked_read_quotes_its_index_and_the_length),
        cmocka_unit_test(a_panic_leaves_what_its_cleanup_reads),
        cmocka_unit_test(a_tail_call_may_need_a_larger_frame_than_its_caller),
        cmocka_unit_test(dense_and_sparse_switches_find_their_arms),
        cmocka_unit_test(narrow_fields_leave_their_neighbours_alone),
        cmocka_unit_test(variables_that_cross_very_many_blocks_keep_their_values),
        cmocka_unit_test(a_loop_of_empty_blocks_can_be_prepared),
        cmocka_unit_test(generated_programs_run_alike_on_both_heaps),
        cmocka_unit_test(a_panic_shows_its_own_calls_whether_or_not_they_were_inlined),
        cmocka_unit_test(the_chain_of_a_million_calls_keeps_both_ends),
        cmocka_unit_test(the_profile_points_at_an_accidental_copy),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
