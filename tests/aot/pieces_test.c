/* A large function is cut into pieces, which are optimised, stay small, and do what the whole would. */
#include "driver/compile.h"
#include "driver/native.h"
#include "tests/shapes.h"
#include "tests/support.h"

#include <string.h>
#include <unistd.h>

#define CONFORMANCE(name) (AIL_SOURCE_DIR "/tests/conformance/" name ".ail")

RtOptions rt_options; /* of the runtime that the optimiser folds constants with */

static Finished run_finely_cut(const char *path, AotOptions options) {
    Arena *arena = arena_new();
    Compiled compiled = compile(arena, &(CompileOptions){.source = {.path = path}, .level = LEVEL_O2});
    options.cuts_finely = true;
    options.runtime.stats_fd = STDERR_FILENO;
    assert_true(native_build(compiled.mir, &options, "program", NULL));
    arena_free(arena);
    return process_run(ARGV("./program"), "/dev/null");
}

static void assert_cutting_changes_nothing(const char *path) {
    g_auto(Finished) oracle = expect_status(0, AIL("eval", "--stats", path));
    g_auto(Finished) counted = run_finely_cut(path, (AotOptions){.runtime.counts = true});
    assert_string_equal(counted.out, oracle.out);
    assert_string_equal(counted.err, oracle.err);
    g_auto(Finished) release = run_finely_cut(path, (AotOptions){.llvm_level = 2});
    assert_string_equal(release.out, oracle.out);
    assert_contains(release.err, "live=0\n");
}

static void jumps_and_panics_cross_pieces(void **state) {
    (void)state;
    assert_cutting_changes_nothing(CONFORMANCE("unwind/jumps_through_catch"));
    assert_cutting_changes_nothing(CONFORMANCE("unwind/panic_during_iteration"));
}

/* Twelve Strs and a Float are too many for registers. A return, a panic and two tail calls each end the
 * frame. */
static void each_way_out_of_a_function_ends_its_frame(void **state) {
    (void)state;
    write_shape(
        FN_OF_K("(con Str)",
                "(let half (app / (app int_to_float k) 2.0)) [(let s# (str k #))]"
                "(match (app % k 23) [(case # (if (app eq k 0) (app panic s#) (str s# half)))]"
                "  (case 20 (tail-app f (app - k 2))) (case 18 (tail-app g (str [s# ])))"
                "  (case _ (str half (app f (app + k 1)) [s# ])))") "(fn g (type (fn-type (params (con Str)) "
                                                                    "(ret (con Str)))) (params s)"
                                                                    "  (body (tail-app f (app % (app str_len "
                                                                    "s) 11))))",
        "(app print (catch (app f k))) (app print (app f 17))", 12);
    assert_cutting_changes_nothing("shape.ail");
}

#define WIDE_RECURSION                                                                                       \
    FN_OF_K("(con Int)",                                                                                     \
            "(if (app eq k 0) 0 (match (app % k 512)"                                                        \
            "  [(case # (let s (str k #)) (if (app eq s \"\") (app panic s))"                                \
            "     (app % (app + (app str_len s) (app f (app - k 1))) (app + # 7)))] (case _ 0)))")

/* The cap leaves a stack of 128 MB. */
static void a_million_calls_of_a_wide_function_fit_the_stack(void **state) {
    (void)state;
    write_shape(WIDE_RECURSION, "(if (app eq k 0) (app print (app f 1000000)))", 512);
    g_auto(Finished) oracle = expect_status(0, AIL("eval", "shape.ail"));
    expect_message(0, "", AIL("aot", "shape.ail"));
    expect_message(0, oracle.out, ARGV("prlimit", "--as=512000000", "./shape"));
    expect_message(0, oracle.out, AIL("aot", "-O0", "--run", "shape.ail"));
}

/* Frames are not on the stack, and a thousand words each would take 8 GB long before the stack was full. */
static void endless_recursion_with_large_frames_runs_out_of_stack(void **state) {
    (void)state;
    write_shape(FN_OF_K("(con Int)",
                        "[(let v# (app % (app bit_xor k #) (app + # 3)))] (let sum (app f (app + k 1)))"
                        "[(let sum (app bit_xor (app + sum 1) v#))] sum"),
                "(app print (app f k))", 1500);
    expect_message(0, "", AIL("aot", "-O0", "shape.ail"));
    expect_message(102, "out of stack", ARGV("prlimit", "--as=512000000", "./shape"));
}

static size_t longest_function(const char *ir) {
    size_t longest = 0;
    for (const char *at = strstr(ir, "\ndefine "); at; at = strstr(at + 1, "\ndefine "))
        longest = MAX(longest, (size_t)(strstr(at, "\n}\n") - at));
    return longest;
}

/* Only LLVM's optimiser marks a call as `tail`, and the loop has the program's one multiplication. */
static void the_loop_of_a_long_function_is_optimised_and_the_rest_is_not(void **state) {
    (void)state;
    g_autoptr(GString) body = g_string_new("(let k (app list_len (do io/args)))");
    for (int i = 0; i < 3000; i++) g_string_append_printf(body, "(app print (app + k %d))", i);
    g_string_append(body, "(for i (app range 0 k) (app print (app * i k)))");
    write_main("shape.ail", body->str);
    g_auto(Finished) run = expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", "shape.ail"));
    assert_contains(run.out, "optnone");
    assert_true(g_regex_match_simple("tail call .*@llvm.smul.with.overflow", run.out, 0, 0));
    assert_in_range(longest_function(run.out), 1, run.out_length / 10);
    expect_message(0, "\nail.main$1:", AIL("aot", "--emit=asm", "-o", "-", "shape.ail"));
}

/* The function is light enough to stay whole if it were wide, but LLVM would be slow on it as it is long. */
static void a_long_loop_is_cut_sooner_than_a_wide_one(void **state) {
    (void)state;
    write_shape("", "(var t k) [(assign t (app % (app + (app * t 31) #) 1009))] (app print t)", 600);
    g_auto(Finished) run = expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", "shape.ail"));
    assert_in_range(longest_function(run.out), 1, run.out_length / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_and_panics_cross_pieces),
        cmocka_unit_test(each_way_out_of_a_function_ends_its_frame),
        cmocka_unit_test(a_million_calls_of_a_wide_function_fit_the_stack),
        cmocka_unit_test(endless_recursion_with_large_frames_runs_out_of_stack),
        cmocka_unit_test(the_loop_of_a_long_function_is_optimised_and_the_rest_is_not),
        cmocka_unit_test(a_long_loop_is_cut_sooner_than_a_wide_one),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
