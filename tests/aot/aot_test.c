/* What only the native engine has to get right: its conventions, its stack, its outputs and its tools. */
#include "tests/support.h"

#include <string.h>

#define PROGRAM(name) (AIL_SOURCE_DIR "/tests/aot/" name ".ail")
#define UNDER_MEMORY_CAP(program) ARGV("prlimit", "--as=200000000", program)

static const char *const levels[] = {"-O0", "-O2"};

static void succeed(const char *const *argv) {
    Finished run = expect_status(0, argv);
    finished_clear(&run);
}

/* The cap leaves a stack of 32 MiB, which 20 million frames would overflow. */
static void tail_calls_of_any_shape_keep_the_stack_flat(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        succeed(AIL("aot", levels[i], PROGRAM("tail_calls")));
        g_auto(Finished) run = expect_status(101, UNDER_MEMORY_CAP("./tail_calls"));
        assert_string_equal(run.out, "Three(1, 2.5, \"n0\")\nErr(\"negative\")\n");
        assert_contains(run.err, "panic: negative\n");
    }
}

/* LLVM 19 unbalances the stack here if any of the arguments go on it. */
static void tail_calls_with_few_and_with_many_arguments_mix(void **state) {
    (void)state;
    expect_message(0, "ok", AIL("diff", PROGRAM("uneven_tail_calls")));
}

/* Ten rounds fit under the cap only if each is freed. */
static void a_release_build_frees_any_depth_in_bounded_stack(void **state) {
    (void)state;
    succeed(AIL("aot", PROGRAM("deep_release")));
    expect_message(0, "false\nfalse\n", UNDER_MEMORY_CAP("./deep_release"));
}

static void exhausted_memory_ends_with_a_message_after_the_output(void **state) {
    (void)state;
    write_main("hog.ail",
               "(app print \"before\")"
               "(mut (var text (con Str) \"ab\")"
               "  (while (app gt (app str_len text) 0) (assign text (app str_concat text text))))");
    succeed(AIL("aot", "hog.ail"));
    g_auto(Finished) run = expect_status(102, UNDER_MEMORY_CAP("./hog"));
    assert_string_equal(run.out, "before\n");
    assert_contains(run.err, "out of memory");
}

static void gdb_breaks_on_a_line_and_names_the_callers(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        succeed(AIL("aot", "-g", levels[i], PROGRAM("lines")));
        g_auto(Finished) run = expect_status(0, ARGV("gdb", "-nx", "-batch", "-ex", "break lines.ail:5",
                                                     "-ex", "run", "-ex", "backtrace", "./lines"));
        assert_true(g_regex_match_simple("#0 .*count_down \\(.*\\) at .*lines.ail:5\n"
                                         "(#\\d .*count_down \\(.*\\) at .*lines.ail:6\n){2}"
                                         "#3 .*main \\(\\) at .*lines.ail:11\n",
                                         run.out, 0, 0));
    }
}

static void an_object_file_links_with_libm_alone(void **state) {
    (void)state;
    succeed(AIL("aot", "--emit=obj", PROGRAM("lines")));
    succeed(ARGV(AIL_C_COMPILER, "lines.o", "-lm", "-o", "linked"));
    expect_message(0, "bottom\n0\n1\n2\ndone\n", ARGV("./linked"));
    g_auto(Finished) libraries = expect_status(0, ARGV("ldd", "./linked"));
    assert_null(strstr(libraries.out, "LLVM"));
}

static void the_fast_paths_are_inlined(void **state) {
    (void)state;
    g_auto(Finished) run = expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", PROGRAM("deep_release")));
    assert_contains(run.out, "@rt_free_cells");
    assert_false(g_regex_match_simple("^define .*@rt_|@rt_counters", run.out, G_REGEX_MULTILINE, 0));
}

static void twin_arms_run_without_a_branch_and_panic_at_their_own_sites(void **state) {
    (void)state;
    g_auto(Finished) ir = expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", PROGRAM("twins")));
    const char *const functions[] = {"merge", "main"}; /* `find` is inlined */
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        g_autofree char *pattern = g_strdup_printf(
            "^define [^\n]*@ail.%s\\((?:(?!\n}).)*= select i1 %%\\d+, ptr [^\n]*!unpredictable",
            functions[i]);
        assert_true(g_regex_match_simple(pattern, ir.out, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0));
    }
    expect_message(0, "ok", AIL("diff", PROGRAM("twins")));
    expect_message(101, "twins.ail:37:48", AIL("aot", "--run", PROGRAM("twins")));
    expect_message(101, "twins.ail:38:48", AIL("aot", "--run", PROGRAM("twins"), "--", "second"));
}

/* LLVM would turn this into exp2(3 * x), which differs in the last digits. */
static void library_functions_are_not_traded_for_others(void **state) {
    Outcome run =
        run_in_both_engines(*state, "(let x (app + 10.1 (app int_to_float (app list_len (do io/args)))))"
                                    "(app print (app float_repr (app pow 8.0 x)))");
    assert_int_equal(run.status, 0);
}

/* The long `main` is compiled apart from the loop, yet they share a const, a closure and a panic. */
static void the_two_parts_of_a_large_program_work_together(void **state) {
    (void)state;
    g_autoptr(GString) source =
        g_string_new("(module large"
                     "  (const base (type (con List (con Int))) (body (app collect (app range 1 4))))"
                     "  (fn spin (type (fn-type (params (con Int)) (ret (con Int)))) (params n)"
                     "    (body (if (app eq n 0) (app list_get base 2) (app * 2 (app spin (app - n 1))))))"
                     "  (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
                     "    (body (let steps (list spin (lam (params n) (body (app list_get base n)))))"
                     "      (mut (var total (con Int) (app list_len (do io/args)))");
    for (int i = 0; i < 3000; i++)
        g_string_append(source, "(assign total (app % (app + (app * total 31) 7) 1009))");
    g_string_append(source, "(for step steps (app print (catch (app step (app + 5 (app / total 1009))))))"
                            "(app print base) (app print (app spin 64))))))");
    write_file("large.ail", source->str);
    g_auto(Finished) run = expect_status(101, AIL("aot", "--run", "-g", "large.ail"));
    assert_string_equal(run.out, "Ok(96)\nErr(\"index 5 out of range for length 3\")\n[1, 2, 3]\n");
    assert_contains(run.err, "panic: integer overflow");
    expect_message(101, " live=0 ", AIL("aot", "--run", "--stats", "large.ail"));
}

static void a_missing_clang_is_named(void **state) {
    (void)state;
    expect_message(1, "nor clang is on PATH",
                   ARGV("env", "PATH=/nonexistent", AIL_BINARY, "aot", PROGRAM("lines")));
}

/* The loader finds this file by the library's soname, before the real one. */
static void an_unusable_llvm_is_named_and_only_native_builds_need_it(void **state) {
    (void)state;
    write_file("libraries/" AIL_LLVM_SONAME, "");
    g_auto(Finished) run =
        expect_status(1, ARGV("env", "LD_LIBRARY_PATH=libraries", AIL_BINARY, "aot", PROGRAM("lines")));
    assert_contains(run.err, "which native builds need (Debian: libllvm");
    assert_contains(run.err, AIL_LLVM_SONAME);
    expect_message(0, "done\n",
                   ARGV("env", "LD_LIBRARY_PATH=libraries", AIL_BINARY, "eval", PROGRAM("lines")));
}

static void gdb_walks_the_stack_of_a_build_without_debug_information(void **state) {
    (void)state;
    succeed(AIL("aot", PROGRAM("lines")));
    g_auto(Finished) run = expect_status(0, ARGV("gdb", "-nx", "-batch", "-ex", "break rt_write_line", "-ex",
                                                 "run", "-ex", "backtrace", "./lines"));
    assert_true(g_regex_match_simple("(#\\d .* in ail.count_down \\(\\)\n)+#\\d .* in ail.main.? \\(\\)\n",
                                     run.out, 0, 0));
    assert_null(strstr(run.out, "??"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tail_calls_of_any_shape_keep_the_stack_flat),
        cmocka_unit_test(tail_calls_with_few_and_with_many_arguments_mix),
        cmocka_unit_test(a_release_build_frees_any_depth_in_bounded_stack),
        cmocka_unit_test(exhausted_memory_ends_with_a_message_after_the_output),
        cmocka_unit_test(gdb_breaks_on_a_line_and_names_the_callers),
        cmocka_unit_test(an_object_file_links_with_libm_alone),
        cmocka_unit_test(the_fast_paths_are_inlined),
        cmocka_unit_test(twin_arms_run_without_a_branch_and_panic_at_their_own_sites),
        cmocka_unit_test(library_functions_are_not_traded_for_others),
        cmocka_unit_test(the_two_parts_of_a_large_program_work_together),
        cmocka_unit_test(a_missing_clang_is_named),
        cmocka_unit_test(an_unusable_llvm_is_named_and_only_native_builds_need_it),
        cmocka_unit_test(gdb_walks_the_stack_of_a_build_without_debug_information),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
