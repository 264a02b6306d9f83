/* Kernels, choices and prefetches are made where they should be, and change no result. */
#include "tests/support.h"

#include <stdbool.h>
#include <string.h>

#define VECTORS (AIL_SOURCE_DIR "/tests/aot/vectors.ail")

/* The optimised IR of a `main` in which `xs` is a List of Int and `n` its length. */
static Finished translate(const char *code) {
    g_autofree char *body =
        g_strconcat("(var xs (for-yield word (do io/args) (app unwrap (app parse_int word))))"
                    " (let n (app list_len xs)) ",
                    code, NULL);
    write_main("program.ail", body);
    return expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", "program.ail"));
}

static bool translation_has(const char *code, const char *part) {
    g_auto(Finished) ir = translate(code);
    return strstr(ir.out, part) != NULL;
}

static void a_chain_of_iterators_gets_a_kernel(G_GNUC_UNUSED void **state) {
    assert_true(
        translation_has("(app print (app count (app filter (app zip (app iter xs) (app skip (app iter xs) 1))"
                        " (lam (params (Pair a b)) (body (app gt (app - b a) n))))))",
                        "@ail.kernel"));
}

static void a_sum_of_floats_keeps_its_order(G_GNUC_UNUSED void **state) {
    assert_false(translation_has(
        "(var sum 0.0) (for x xs (update sum + (app int_to_float x))) (app print sum)", "@ail.kernel"));
}

static void kernels_agree_with_the_oracle(G_GNUC_UNUSED void **state) {
    g_auto(Finished) ir = expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", VECTORS));
    g_auto(GStrv) parts = g_regex_split_simple("^define .*@ail\\.kernel", ir.out, G_REGEX_MULTILINE, 0);
    assert_in_range(g_strv_length(parts) - 1, 7, 30); /* at least one for each function under test */
    expect_message(0, "ok ", AIL("diff", VECTORS));
}

static void a_processor_without_avx2_gives_the_same(G_GNUC_UNUSED void **state) {
    g_auto(Finished) built = expect_status(0, AIL("aot", "-o", "program", VECTORS));
    g_auto(Finished) with = expect_status(0, ARGV("./program"));
    g_auto(Finished) without =
        expect_status(0, ARGV("env", "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2", "./program"));
    assert_contains(with.out, "overflow");
    assert_true(g_str_equal(with.out, without.out));
}

static void an_order_on_two_keys_needs_no_branch(G_GNUC_UNUSED void **state) {
    assert_true(
        translation_has("(app print (app list_sort (for-yield x xs (app Pair x n))))", "!unpredictable"));
}

static void only_a_walk_down_a_tree_is_prefetched(G_GNUC_UNUSED void **state) {
    assert_true(translation_has("(var i 1) (while (app lt i n) (assign i (app + (app * i 2) (if (app lt (at "
                                "xs i) n) 1 0)))) (app print i)",
                                "@llvm.prefetch"));
    assert_false(translation_has(
        "(var i 1) (while (app lt i n) (update i + (if (app lt (at xs i) n) 1 2))) (app print i)",
        "@llvm.prefetch"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_iterators_gets_a_kernel),
        cmocka_unit_test(a_sum_of_floats_keeps_its_order),
        cmocka_unit_test(kernels_agree_with_the_oracle),
        cmocka_unit_test(a_processor_without_avx2_gives_the_same),
        cmocka_unit_test(an_order_on_two_keys_needs_no_branch),
        cmocka_unit_test(only_a_walk_down_a_tree_is_prefetched),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
