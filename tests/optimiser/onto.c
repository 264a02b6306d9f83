/* A Str is built on the end of another only if that one is private, and nothing else sees the first. */
#include "tests/optimiser/optimised.h"

#define NUMBER "(fn number (params (%n int)) (results Str) (%s = str_push_int \"#\" %n) (return %s))"
#define COUNTING_LOOP(exit)                                                                                  \
    "(h: (%i int) (%t Str)) (switch %i (0 done) (else more))"                                                \
    "more: (%j = wrap_sub %i 1) (%u = str_push_int %t %i) (jump h %j %u) done: " exit

static uint32_t calls_of_copies(const char *functions) {
    uint32_t count = 0;
    EACH_BLOCK (block, optimised_function("onto", functions))
        EACH_INSTR (instr, block)
            count += instr->op == MIR_CALL && g_str_has_suffix(instr->callee->name, "<onto>");
    return count;
}

/* The code comes after a private `%a` and a call that gives `%t`. */
#define AFTER_A_CALL(code)                                                                                   \
    NUMBER FN("(%x int) (%given Str)", "Str", "(%a = str_push_int \"\" %x) (%t = call number %x)" code)

static void a_callee_appends_to_a_private_str(G_GNUC_UNUSED void **state) {
    assert_int_equal(
        calls_of_copies(AFTER_A_CALL("(%b = str_concat %a \",\") (%c = str_concat %b %t) (return %c)")), 1);
}

static void but_not_to_one_that_may_have_another_holder(G_GNUC_UNUSED void **state) {
    assert_int_equal(calls_of_copies(AFTER_A_CALL("(%c = str_concat %given %t) (return %c)")), 0);
    assert_int_equal(calls_of_copies(AFTER_A_CALL("(write_line %a) (%c = str_concat %a %t) (return %c)")), 0);
}

static void nor_if_some_path_drops_the_result(G_GNUC_UNUSED void **state) {
    assert_int_equal(calls_of_copies(AFTER_A_CALL("(switch %x (0 no) (else yes)) no: (return %a)"
                                                  "yes: (%c = str_concat %a %t) (return %c)")),
                     0);
}

static void a_recursion_appends_to_a_literal_too(G_GNUC_UNUSED void **state) {
    assert_int_equal(
        calls_of_copies(FN("(%x int)", "Str",
                           "(switch %x (0 leaf) (else node)) leaf: (return \"x\")"
                           "node: (%y = wrap_sub %x 1) (%t = call f %y) (%a = str_concat \"(\" %t)"
                           "(%b = str_concat %a \")\") (return %b)")),
        1);
    assert_int_equal(calls_of_copies(NUMBER FN(
                         "(%x int)", "Str", "(%t = call number %x) (%a = str_concat \"(\" %t) (return %a)")),
                     0);
}

static void a_loop_starts_from_the_prefix(G_GNUC_UNUSED void **state) {
    assert_optimised("onto",
                     FN("(%x int)", "Str",
                        "(%a = str_push_int \"\" %x) (jump h %x \"\")" COUNTING_LOOP(
                            "(%b = str_concat %a \":\") (%c = str_concat %b %t) (return %c)")),
                     FN("(%x int)", "Str",
                        "(%a = str_push_int \"\" %x) (%b = str_concat %a \":\") (jump h %x %b)" COUNTING_LOOP(
                            "(return %t)")));
}

static void unless_its_str_is_seen_on_the_way(G_GNUC_UNUSED void **state) {
    assert_kept("onto", FN("(%x int)", "Str",
                           "(%a = str_push_int \"\" %x) (jump h %x \"\")" COUNTING_LOOP(
                               "(write_line %t) (%c = str_concat %a %t) (return %c)")));
}

int test_onto(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_callee_appends_to_a_private_str),
        cmocka_unit_test(but_not_to_one_that_may_have_another_holder),
        cmocka_unit_test(nor_if_some_path_drops_the_result),
        cmocka_unit_test(a_recursion_appends_to_a_literal_too),
        cmocka_unit_test(a_loop_starts_from_the_prefix),
        cmocka_unit_test(unless_its_str_is_seen_on_the_way),
    };
    return cmocka_run_group_tests_name("onto", tests, NULL, forget_texts);
}
