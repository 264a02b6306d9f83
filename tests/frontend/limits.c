/* Programs far larger than a person writes are accepted; past a limit comes one error, not a crash or a wait.
 */
#include "base/limits.h"
#include "tests/frontend/checking.h"

/* The piece `count` times, with its number for `#` and the next number for `@`. */
static const char *repeat(const char *piece, int count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        for (const char *at = piece; *at; at++) {
            if (*at == '#' || *at == '@')
                g_string_append_printf(text, "%d", i + (*at == '@'));
            else
                g_string_append_c(text, *at);
        }
    }
    return arena_string(test_arena(), text->str, text->len);
}

#define FILLED(...) arena_printf(test_arena(), __VA_ARGS__)

static void long_blocks_and_wide_matches_are_accepted(G_GNUC_UNUSED void **state) {
    assert_accepted(FILLED(MAIN("(let x0 0) %s"), repeat("(let x@ x#)", 100000)));
    assert_accepted(FILLED("(data D %s)" MAIN("(match C0 %s)"), repeat("(ctor C#)", 10000),
                           repeat("(case C# unit)", 10000)));
}

static void nesting_is_accepted_up_to_its_limit(G_GNUC_UNUSED void **state) {
    int depth = LIMIT_NESTING - 3; /* inside `module`, `fn` and `body` */
    assert_accepted(FILLED(MAIN("%s unit %s"), repeat("(let x 1 ", depth), repeat(")", depth)));
    assert_refused(FILLED(MAIN("%s (list) %s"), repeat("(let x 1 ", depth), repeat(")", depth)), ERROR_LIMIT,
                   "(list", "20000");
}

static void a_type_that_doubles_is_refused(G_GNUC_UNUSED void **state) {
    assert_refused(
        FILLED(MAIN("(let x0 None) %s (app print x100)"), repeat("(let x@ (app Pair x# x#))", 100)),
        ERROR_LIMIT, "", "larger than");
    assert_refused(FILLED(MAIN("(let x0 0) %s (app print x100)"), repeat("(let x@ (app Pair x# x#))", 100)),
                   ERROR_LIMIT, "", "larger than");
    assert_refused(FILLED("(alias A0 " INT ") %s", repeat("(alias A@ (con Pair (con A#) (con A#)))", 100)),
                   ERROR_LIMIT, "(con Pair", "larger than");
    assert_refused(FILLED(MAIN("(let _ (lam (params %s) (body %s)))"), repeat("x# ", 101),
                          repeat("(let _ (list x# (app Pair x@ x@)))", 100)),
                   ERROR_LIMIT, "", "larger than");
}

static void long_chains_of_declarations_are_followed_or_refused(G_GNUC_UNUSED void **state) {
    assert_accepted(FILLED(
        "%s (data D5000 (vars a) (ctor End a))" FN("f", FN_TYPE("(con D0 " INT ")", STR), "d", "(str d)"),
        repeat("(data D# (vars a) (ctor C# (con D@ a)))", 5000)));
    assert_refused(FILLED("%s (alias A30000 " INT ")", repeat("(alias A# (con A@))", 30000)), ERROR_LIMIT, "",
                   "aliases nest");
}

/* Every choice in every column must be tried before the last column decides. */
/* Each case but the last says that a column equals its twin, so each value of the first half leaves
 * another set of cases. The last covers everything, but only at the last column. */
static void patterns_that_take_exponential_time_are_refused(G_GNUC_UNUSED void **state) {
    enum { HALF = 40 };
    g_autoptr(GString) cases = g_string_new(NULL);
    for (int i = 0; i < 2 * HALF; i++) {
        const char *half =
            FILLED("%s %s %s", repeat("_ ", i / 2), i % 2 ? "true" : "false", repeat("_ ", HALF - 1 - i / 2));
        g_string_append_printf(cases, "(case (Row %s %s _) 0)", half, half);
    }
    g_string_append_printf(cases, "(case (Row %s (or true false)) 0)", repeat("_ ", 2 * HALF));
    assert_refused(FILLED("(data Row (ctor Row %s))" FN("f", FN_TYPE("(con Row)", INT), "r", "(match r %s)"),
                          repeat(BOOL, 2 * HALF + 1), cases->str),
                   ERROR_LIMIT, "(match", "(case _ ...)");
}

static void a_declaration_has_a_limited_number_of_variables(G_GNUC_UNUSED void **state) {
    assert_accepted(FILLED("(data D (vars %s) (ctor D a0))", repeat("a# ", LIMIT_TYPE_VARIABLES)));
    assert_refused(FILLED("(data D (vars %s) (ctor D a0))", repeat("a# ", LIMIT_TYPE_VARIABLES + 1)),
                   ERROR_LIMIT, "(vars", "256");
}

int test_limits(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_blocks_and_wide_matches_are_accepted),
        cmocka_unit_test(nesting_is_accepted_up_to_its_limit),
        cmocka_unit_test(a_type_that_doubles_is_refused),
        cmocka_unit_test(long_chains_of_declarations_are_followed_or_refused),
        cmocka_unit_test(patterns_that_take_exponential_time_are_refused),
        cmocka_unit_test(a_declaration_has_a_limited_number_of_variables),
    };
    return cmocka_run_group_tests_name("limits", tests, NULL, forget_programs);
}
