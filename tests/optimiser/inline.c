/* Inlining, specialisation on closures, and unrolling. */
#include "tests/optimiser/optimised.h"

static void a_known_closure_is_applied_without_being_made(G_GNUC_UNUSED void **state) {
    assert_optimised("inline",
                     FN("(%x int) (%y int)", "int", "(%c = new adder %x) (%r = apply %c %y) (return %r)"),
                     FN("(%x int) (%y int)", "int", "(%r = wrap_add %y %x) (return %r)"));
}

static void a_panic_in_inlined_code_goes_to_the_handler_of_the_call(G_GNUC_UNUSED void **state) {
    assert_optimised(
        "inline",
        "(fn grow (params (%x int)) (results int) panics (%r = int_add %x 1) (return %r))" FN(
            "(%x int)", "int", "(%r = call grow %x (unwind h)) (jump ok) ok: (return %r) h: (return 0)"),
        "(fn grow (params (%x int)) (results int) panics (%r = int_add %x 1) (return %r))" FN(
            "(%x int)", "int", "(%r = int_add %x 1 (unwind h)) (jump ok) ok: (return %r) h: (return 0)"));
}

static void an_inlined_tail_call_comes_back(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "inline", "(fn pass (params (%c Fn)) (results int) (tail-apply %c 0))" PANICKING_FN(
                      "(%c Fn)", "int", "(%r = call pass %c) (%s = wrap_add %r 1) (return %s)"));
    assert_int_equal(count_of(f, MIR_APPLY), 1);
    assert_int_equal(count_of(f, MIR_TAIL_APPLY), 0);
    assert_int_equal(count_prim(f, PRIM_WRAP_ADD), 1);
}

static void a_recursive_function_is_copied_for_a_known_closure(G_GNUC_UNUSED void **state) {
    const MirProgram *program =
        optimised("specialise", "(fn map (params (%c Chain) (%g Fn)) (results Chain)"
                                "(switch %c (End a) (else b)) a: (return End)"
                                "b: (%x = field Link 0 %c) (%t = field Link 1 %c) (%y = apply %g %x)"
                                "(%u = call map %t %g) (%r = new Link %y %u) (return %r))" FN(
                                    "(%c Chain) (%x int)", "Chain",
                                    "(%g = new adder %x) (%r = call map %c %g) (return %r)"));
    const MirFunction *copy = function_named(program, "map<adder>");
    assert_int_equal(count_of(copy, MIR_APPLY), 0);
    assert_int_equal(count_of(copy, MIR_NEW), 1); /* the Link */
    assert_int_equal(count_of(function_named(program, "f"), MIR_NEW), 0);
}

static void but_not_one_that_keeps_the_closure(G_GNUC_UNUSED void **state) {
    assert_kept("specialise", "(fn keep (params (%g Fn)) (results Fn) (%y = apply %g 0) (return %g))" FN(
                                  "(%x int)", "Fn", "(%g = new adder %x) (%r = call keep %g) (return %r)"));
}

#define TREE_OF_CLOSURES                                                                                     \
    "(closure Node (params Node) (results int) (leaf leaf int) (inner f Node))"                              \
    "(fn leaf (params (%self Node)) (results int) (%n = field leaf 0 %self) (return %n))" FN(                \
        "(%self Node)", "int",                                                                               \
        "(%c = field inner 0 %self) (%n = apply %c)"                                                         \
        "(%l = new leaf %n) (%i = new inner %l) (mark \"made\" %i) (return %n)")

static void a_recursive_apply_tests_for_the_leaves_and_inlines_them(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function("dispatch inline-late", TREE_OF_CLOSURES);
    assert_int_equal(count_of(f, MIR_SWITCH), 1);
    assert_int_equal(count_of(f, MIR_APPLY), 1);
    assert_int_equal(count_of(f, MIR_CALL), 0);
    assert_int_equal(count_of(f, MIR_FIELD), 2);
}

static void a_small_recursion_is_unrolled_twice(G_GNUC_UNUSED void **state) {
    const MirFunction *f = optimised_function(
        "unroll",
        PANICKING_FN("(%c Chain)", "int",
                     "(switch %c (End a) (else b)) a: (return 0)"
                     "b: (%t = field Link 1 %c) (%n = call f %t) (%m = wrap_add %n 1) (return %m)"));
    assert_int_equal(count_of(f, MIR_CALL), 1);
    assert_int_equal(count_of(f, MIR_SWITCH), 4);
}

static void of_many_recursions_the_smallest_are_unrolled(G_GNUC_UNUSED void **state) {
    enum { RECURSIONS = 600, SMALLEST = 300 };
    g_autoptr(GString) text = g_string_new("(fn f (params (%c Chain)) (results)");
    for (int i = 0; i < RECURSIONS; i++) g_string_append_printf(text, "(%%n%d = call r%d %%c)", i, i);
    g_string_append(text, "(return))");
    for (int i = 0; i < RECURSIONS; i++)
        g_string_append_printf(
            text,
            "(fn r%d (params (%%c Chain)) (results int) (switch %%c (End a) (else b))"
            "a: (return 0) b: (%%t = field Link 1 %%c) (%%n = call r%d %%t) %s (return %%n))",
            i, i, i == SMALLEST ? "" : "(call use %n) (call use %n)");
    const MirProgram *program = optimised("unroll", text->str);
    assert_int_equal(count_of(function_named(program, "r300"), MIR_SWITCH), 2);
    assert_int_equal(count_of(function_named(program, "r301"), MIR_SWITCH), 1);
}

static void a_ring_of_functions_is_not_copied_into_each(G_GNUC_UNUSED void **state) {
    enum { RING = 60, MOST_COPIES = 150 }; /* without a limit, some hold over 400 */
    g_autoptr(GString) text = g_string_new("(fn f (params (%c Chain)) (results int) (tail-call r0 %c))");
    for (int i = 0; i < RING; i++)
        g_string_append_printf(
            text,
            "(fn r%d (params (%%c Chain)) (results int) (switch %%c (End a) (else b)) a: (return %d)"
            "b: (%%n = field Link 0 %%c) (%%t = field Link 1 %%c) (switch %%n (0 x) (else y))"
            "x: (tail-call r%d %%t) y: (tail-call r%d %%t))",
            i, i, (i + 1) % RING, (i + 7) % RING);
    const MirProgram *program = optimised("inline", text->str);
    EACH (i, program->functions)
        assert_in_range(count_of(program->functions.items[i], MIR_RETURN), 0, MOST_COPIES);
}

int test_inline(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_closure_is_applied_without_being_made),
        cmocka_unit_test(a_panic_in_inlined_code_goes_to_the_handler_of_the_call),
        cmocka_unit_test(an_inlined_tail_call_comes_back),
        cmocka_unit_test(a_recursive_function_is_copied_for_a_known_closure),
        cmocka_unit_test(but_not_one_that_keeps_the_closure),
        cmocka_unit_test(a_recursive_apply_tests_for_the_leaves_and_inlines_them),
        cmocka_unit_test(a_small_recursion_is_unrolled_twice),
        cmocka_unit_test(of_many_recursions_the_smallest_are_unrolled),
        cmocka_unit_test(a_ring_of_functions_is_not_copied_into_each),
    };
    return cmocka_run_group_tests_name("inline", tests, NULL, forget_texts);
}
