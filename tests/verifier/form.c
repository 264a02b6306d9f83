/* MIR that an engine could not run is refused when it is read. */
#include "tests/verifier/texts.h"

#define PARAMS "(%n int) (borrow %s Str) (borrow %c Chain) (borrow %l Strs) (borrow %b Box)"
#define REFUSED(body, message) assert_malformed(PANICKING_FN(PARAMS, "", body " (unreachable)"), message)

static void a_block_ends_in_its_one_terminator(G_GNUC_UNUSED void **state) {
    assert_malformed(FN("", "", ""), "does not end in a terminator");
    REFUSED("(write_line %s) next:", "does not end in a terminator");
    REFUSED("(return)", "follows the block's terminator");
    REFUSED("(return) lost:", "nothing leads to this block");
}

static void only_a_jump_passes_values(G_GNUC_UNUSED void **state) {
    REFUSED("(switch %n (else a)) (a: (%x int))", "only a `jump` may go to a block with parameters");
    REFUSED("(exit 1 (unwind a)) (return) (a: (%x int))", "only a `jump`");
    REFUSED("(retain %s (unwind a)) (return) a:", "may have an unwind edge");
    REFUSED("(jump a) (a: (%x int))", "takes 1 argument, not 0");
    REFUSED("(jump a 1.5) (a: (%x int))", "`1.5` has type `float`, but `int` is expected");
}

static void a_definition_dominates_its_uses(G_GNUC_UNUSED void **state) {
    REFUSED("(exit %x) (%x = wrap_add 1 2)", "`%x` is not defined on every path");
    REFUSED("(%x = wrap_add 1 %x)", "`%x` is not defined on every path");
    REFUSED("(switch %n (0 a) (else b)) a: (%x = wrap_add 1 2) (jump b) b: (exit %x)", "`%x` is not defined");
    REFUSED("(jump a %c End) (a: (borrow %x Chain) (borrow %y Chain from %x))", "`%x` is not defined");
    assert_sound(FN("", "int", "(jump a) b: (return %x) a: (%x = wrap_add 1 2) (jump b)"));
}

static void an_unwind_edge_sees_only_what_came_before_it(G_GNUC_UNUSED void **state) {
    assert_sound(
        FN("", "int", "(%x = wrap_add 1 2) (%y = int_add %x 2 (unwind a)) (return %y) a: (return %x)"));
    REFUSED("(%x = int_add 1 2 (unwind a)) (return) a: (exit %x)", "`%x` is not defined");
    REFUSED("(catch (unwind a)) (%x = wrap_add 1 2) (catch (unwind a)) (return) a: (exit %x)",
            "`%x` is not defined");
}

static void primitives_and_calls_follow_their_signatures(G_GNUC_UNUSED void **state) {
    REFUSED("(%x = int_add 1)", "takes 2 arguments, not 1");
    REFUSED("(str_len %s)", "gives 1 result, not 0");
    REFUSED("(%x = str_len %n)", "`%n` has type `int`, but `Str` is expected");
    REFUSED("(%x = list_len %s)", "a List is expected");
    REFUSED("(%x = map_len %l)", "a Map is expected");
    REFUSED("(%x = str_join Numbers %s)", "is not a List of Str");
    REFUSED("(%x = list_concat Numbers %l)", "`Ints` is expected");
    REFUSED("(call look %c)", "`Str` is expected");
    REFUSED("(%x = call look %s)", "gives 0 results, not 1");
    REFUSED("(apply %s)", "a closure is expected");
    REFUSED("(%x = apply)", "needs a closure");
    REFUSED("(tail-call risky \"\") a:", "results of a tail call must be those of its caller");
    REFUSED("(return 1) a:", "takes 0 arguments, not 1");
}

static void objects_follow_their_layouts(G_GNUC_UNUSED void **state) {
    REFUSED("(%x = new Link %s)", "takes 2 arguments, not 1");
    REFUSED("(%x = new Link %s %s)", "`Chain` is expected");
    REFUSED("(%x = new End)", "`End` is an immediate");
    REFUSED("(%x = new Texts %s)", "does not work on a `Strs`");
    REFUSED("(%x = new Never)", "has no function");
    REFUSED("(%x = field Link 2 %c)", "`Link` has no field 2");
    REFUSED("(%x = field Link 0 %l)", "`Chain` is expected");
    REFUSED("(%x = field Boxed 0 %b)", "does not work on a `Box`");
    REFUSED("(%x = swap Boxed 0 %b 1)", "`Str` is expected");
    REFUSED("(%x = element Texts 0 %l %s)", "`int` is expected");
    REFUSED("(%x %y %z = take Texts 0 %l 0)", "`Texts` has no field 1");
    REFUSED("(%x = store Texts 0 %l 0 7)", "`Str` is expected");
    REFUSED("(%x = open Leaf 0 %c)", "only a reference field can be a hole");
    REFUSED("(%x = link %c 0 %c)", "`hole` is expected");
    REFUSED("(%x = swap-global cache 1)", "`Str` is expected");
    REFUSED("(retain %n)", "a reference is expected");
}

static void an_unpack_keeps_distinct_fields_of_its_object(G_GNUC_UNUSED void **state) {
    REFUSED("(unpack Link %c %s)", "`%s` is kept, but is not a `field`");
    REFUSED("(%t = field Link 1 %c) (%h = field Link 0 %t) (unpack Link %c %h)",
            "`%h` is kept, but is not a `field`");
    REFUSED("(%x = field Leaf 0 %c) (unpack Leaf %c %x)", "is not a reference");
    REFUSED("(%x = field Link 0 %c) (%y = field Link 0 %c) (unpack Link %c %x %y)", "a field is kept twice");
}

static void a_token_stays_in_its_variable(G_GNUC_UNUSED void **state) {
    REFUSED("(%k = unpack Link %c) (%x = reuse Leaf 1 %k)", "`%k` has 24 bytes, but a `Leaf` has 16");
    REFUSED("(%k = unpack Link %c) (retain %k)", "a reference is expected");
    REFUSED("(%k = unpack Link %c) (jump a %k) (a: (%j token))", "cannot be passed");
    REFUSED("(release (null token))", "cannot be a constant");
    assert_malformed(FN("(%k token)", "", "(return)"), "takes a token");
    assert_malformed(FN("", "token", "(unreachable)"), "returns a token");
    assert_malformed("(data D (C token))", "stores a token");
    assert_malformed("(global g hole)", "stores a hole");
}

static void a_switch_has_distinct_keys_of_its_type(G_GNUC_UNUSED void **state) {
    REFUSED("(switch %s (else a)) a:", "an int, data or a closure is expected");
    REFUSED("(switch %n (1 a) (2 a) (1 a) (else a)) a:", "two arms have the same key");
    REFUSED("(switch %c (-1 a) (else a)) a:", "is not a constructor of `Chain`");
    REFUSED("(switch %n (End a) (else a)) a:", "`End` is not a constructor of `int`");
}

static void a_function_that_can_panic_says_so(G_GNUC_UNUSED void **state) {
    assert_malformed(FN("", "", "(exit 1) (return)"), "is not marked `panics`");
    assert_malformed(FN("", "", "(unwind)"), "is not marked `panics`");
    assert_malformed(FN("", "Str", "(tail-call risky \"\")"), "is not marked `panics`");
}

static void a_closure_function_fits_its_type(G_GNUC_UNUSED void **state) {
#define CLOSURE "(closure C (params (own C) int) (results) (Lam f))"
    assert_sound(CLOSURE FN("(own %c C) (%n int)", "", "(release %c) (return)"));
    assert_malformed(CLOSURE FN("(own %c C)", "", "(unreachable)"), "another number of parameters");
    assert_malformed(CLOSURE FN("(own %c C) (%n float)", "", "(unreachable)"), "of another type");
    assert_malformed(CLOSURE FN("(borrow %c C) (%n int)", "", "(unreachable)"), "of another mode");
    assert_malformed(CLOSURE FN("(own %c C) (%n int)", "int", "(unreachable)"), "has other results");
    assert_malformed(CLOSURE PANICKING_FN("(own %c C) (%n int)", "", "(unreachable)"), "it may panic");
    assert_malformed("(closure C (params int) (results))", "must be the closure");
}

static void declarations_are_whole(G_GNUC_UNUSED void **state) {
    assert_malformed("(list L)", "exactly one layout");
    assert_malformed("(static $a Link \"\")", "has 2 fields, not 1");
    assert_malformed("(static $a Link 1 End)", "has type `int`, not `Str`");
    assert_malformed("(static $a Boxed \"\")", "cannot be a static object");
    assert_malformed("(data D (Holder Action)) (static $a Holder Never)" FN("", "D", "(return $a)"),
                     "has no function");
    assert_malformed(FN("(%s Str)", "", "(unreachable)"), "is neither `own` nor `borrow`");
    assert_contains(reading_error("(mir)"), "has no `main`");
    assert_contains(reading_error("(mir (main f))" FN("", "int", "(return 0)")),
                    "no parameters and no results");
}

static void uncounted_code_has_no_counts_and_no_locals(G_GNUC_UNUSED void **state) {
    assert_string_equal(
        fault_of(read_whole("(mir) (fn main (params) (results) (%s = int_to_hex 1) (exit 0) (return))")), "");
    assert_contains(reading_error("(mir) (fn main (params) (results) (retain \"\") (return))"),
                    "cannot have `retain`, which needs `counted`");
    assert_contains(
        reading_error("(mir) (fn main (params) (results) (jump a \"\") (a: (borrow %s Str)) (return))"),
        "only a `counted`");
    assert_contains(
        reading_error(
            "(mir) (data D (C Str)) (fn main (params) (results) (%d = new C \"\") (%s = field C 0 %d)"
            "(unpack C %d %s) (return))"),
        "only a `counted`");
    REFUSED("(write 0 %n)", "not in SSA form");
}

int test_form(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_ends_in_its_one_terminator),
        cmocka_unit_test(only_a_jump_passes_values),
        cmocka_unit_test(a_definition_dominates_its_uses),
        cmocka_unit_test(an_unwind_edge_sees_only_what_came_before_it),
        cmocka_unit_test(primitives_and_calls_follow_their_signatures),
        cmocka_unit_test(objects_follow_their_layouts),
        cmocka_unit_test(an_unpack_keeps_distinct_fields_of_its_object),
        cmocka_unit_test(a_token_stays_in_its_variable),
        cmocka_unit_test(a_switch_has_distinct_keys_of_its_type),
        cmocka_unit_test(a_function_that_can_panic_says_so),
        cmocka_unit_test(a_closure_function_fits_its_type),
        cmocka_unit_test(declarations_are_whole),
        cmocka_unit_test(uncounted_code_has_no_counts_and_no_locals),
    };
    return cmocka_run_group_tests_name("form", tests, NULL, forget_texts);
}
