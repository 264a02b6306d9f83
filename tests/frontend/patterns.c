/* Patterns fit their subject, and a `match` that misses a value names one. */
#include "tests/frontend/checking.h"

#include <string.h>

#define MATCH(type, cases) FN("f", FN_TYPE(type, INT), "x", "(match x " cases ")")

static void assert_misses(const char *declarations, const char *pattern) {
    assert_refused(declarations, ERROR_NOT_EXHAUSTIVE, "(match",
                   arena_printf(test_arena(), "misses `%s`", pattern));
}

static void the_missing_pattern_is_named(G_GNUC_UNUSED void **state) {
    assert_misses(MATCH(BOOL, "(case true 0)"), "false");
    assert_misses(MATCH(INT, "(case 0 0) (case 1 0)"), "_");
    assert_misses(MATCH("(con Ordering)", "(case (or LT GT) 0)"), "EQ");
    assert_misses(MATCH("(con Option (con Option " INT "))", "(case None 0) (case (Some None) 0)"),
                  "(Some (Some _))");
    assert_misses(MATCH("(con Pair " BOOL BOOL ")", "(case (Pair true _) 0) (case (Pair _ false) 0)"),
                  "(Pair false true)");
    assert_misses(MATCH("(con List " INT ")", "(case (list) 0) (case (list _) 0) (case (list _ _ _) 0)"),
                  "(list _ _)");
    assert_misses(MATCH("(con List " INT ")", "(case (list _) 0)"), "(list)");
    assert_misses(MATCH(BOOL, "(case true 0) (case _ (when true) 0)"), "false");
}

static void complete_cases_need_no_wildcard(G_GNUC_UNUSED void **state) {
    assert_accepted(MATCH(UNIT, "(case unit 0)"));
    assert_accepted(
        MATCH("(con Result " BOOL STR ")", "(case (Ok (or true false)) 0) (case (Err (or \"\" _)) 0)"));
    assert_accepted(
        MAIN("(let (Pair (Pair a _) (or true false)) (app Pair (app Pair 1 2) true)) (app print a)"));
}

enum { COLUMNS = 4, VALUES = 1 << COLUMNS, MOST_ROWS = 10, TRIALS = 200 };

/* The values, as a bit set, that a row of `true`, `false` and `_` matches. */
static uint32_t values_matched(const char *row) {
    g_auto(GStrv) cells = g_strsplit_set(row, " )`", -1);
    uint32_t values = 0;
    for (uint32_t value = 0; value < VALUES; value++) {
        bool fits = true;
        for (int i = 0; i < COLUMNS; i++)
            fits &= cells[i][0] == '_' || (cells[i][0] == 't') == (value >> i & 1);
        values |= (uint32_t)fits << value;
    }
    return values;
}

static void coverage_agrees_with_trying_every_value(G_GNUC_UNUSED void **state) {
    static const char *const cells[] = {"true ", "false ", "_ ", "_ "};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int exhaustive = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GString) cases = g_string_new(NULL);
        uint32_t covered = 0;
        for (int rows = g_rand_int_range(random, 1, MOST_ROWS); rows > 0; rows--) {
            size_t start = g_string_append(cases, "(case (Row ")->len;
            for (int i = 0; i < COLUMNS; i++)
                g_string_append(cases, cells[g_rand_int_range(random, 0, G_N_ELEMENTS(cells))]);
            covered |= values_matched(g_string_append(cases, ") 0)")->str + start);
        }
        const Diagnostics *errors = check_declarations(arena_printf(test_arena(),
                                                                    "(data Row (ctor Row " BOOL BOOL BOOL BOOL
                                                                    "))" MATCH("(con Row)", "%s"),
                                                                    cases->str))
                                        ->errors;
        assert_int_equal(errors->list.count, covered != (1U << VALUES) - 1);
        if (errors->list.count == 0)
            exhaustive++;
        else
            assert_int_equal(
                values_matched(strstr(errors->list.items[0]->message, "(Row ") + strlen("(Row ")) & covered,
                0);
    }
    assert_in_range(exhaustive, TRIALS / 10, TRIALS - TRIALS / 10);
}

static void binders_take_only_patterns_that_always_fit(G_GNUC_UNUSED void **state) {
    assert_refused(MAIN("(let (Some _) None)"), ERROR_NOT_EXHAUSTIVE, "(Some", "`let`");
    assert_refused(MAIN("(for (list _) (list) unit)"), ERROR_NOT_EXHAUSTIVE, "(list _", "`for`");
    assert_refused(MAIN("(let _ (lam (params (Ok x)) (body x)))"), ERROR_NOT_EXHAUSTIVE, "(Ok", "(Err _)");
}

static void a_wrong_pattern_is_not_also_called_incomplete(G_GNUC_UNUSED void **state) {
    assert_refused(MATCH(INT, "(case (Some n) n)"), ERROR_TYPE_MISMATCH, "(Some",
                   "a pattern for `(con Int)`");
    assert_refused(MATCH("(con Option " INT ")", "(case Some 0)"), ERROR_ARGUMENT_COUNT, "Some",
                   "has 1 field");
    assert_refused(MATCH("(con Float)", "(case 1.5 0)"), ERROR_BAD_PATTERN, "1.5", "Float");
    assert_refused(MATCH("(con Pair " INT INT ")", "(case (Pair n n) n)"), ERROR_DUPLICATE_NAME, "n) n",
                   "bound twice");
}

#define EITHER "(con Result " INT INT ")"

static void alternatives_bind_the_same_names_once_at_the_same_types(G_GNUC_UNUSED void **state) {
    assert_accepted(MATCH(EITHER, "(case (or (Ok n) (Err (as n (or 1 _)))) n)"));
    assert_refused(MATCH(EITHER, "(case (or (Ok n) (Err _)) n)"), ERROR_BAD_PATTERN, "(Err", "not bind `n`");
    assert_refused(MATCH(EITHER, "(case (or (Ok _) (Err n)) n)"), ERROR_BAD_PATTERN, "(Ok", "not bind `n`");
    assert_refused(MATCH(EITHER, "(case (or (Ok _) (Err x)) x)"), ERROR_BAD_PATTERN, "(Ok", "not bind `x`");
    assert_refused(MATCH("(con Result " INT STR ")", "(case (or (Ok n) (Err n)) n)"), ERROR_TYPE_MISMATCH,
                   "n)) n", "in the first alternative");
    assert_refused(MATCH(EITHER, "(case (or (Ok n) (Err (as n n))) n)"), ERROR_DUPLICATE_NAME, "n))) n",
                   "twice");
    assert_refused(MATCH(EITHER, "(case (or (Ok (as n n)) (Err n)) n)"), ERROR_DUPLICATE_NAME, "n)) (Err",
                   "twice");
}

static void an_as_pattern_covers_what_its_pattern_does(G_GNUC_UNUSED void **state) {
    assert_misses(MATCH(BOOL, "(case (as b true) 0)"), "false");
    assert_accepted(MAIN("(let _ (lam (params (as p (Pair a _))) (body (app Pair p a))))"));
    assert_accepted(MAIN("(let _ (lam (params (as " INT ")) (body as)))"));
}

/* The last cases each have `false` in one field, so only the first covers all `true`. */
static void an_or_in_every_field_does_not_multiply_the_search(G_GNUC_UNUSED void **state) {
    enum { FIELDS = 100 };
    static const char *const ors[] = {"(or None (Some true))", "(or _ _)",
                                      "(or (Some (or true _)) None (Some _))"};
    for (size_t kind = 0; kind < G_N_ELEMENTS(ors); kind++) {
        g_autoptr(GString) text = g_string_new("(data Row (ctor Row");
        for (int i = 0; i < FIELDS; i++) g_string_append(text, "(con Option " BOOL ")");
        g_string_append(text, ")) (fn f (type " FN_TYPE("(con Row)", INT) ") (params x) (body (match x");
        for (int row = -1; row < FIELDS; row++) {
            g_string_append(text, " (case (Row");
            for (int i = 0; i < FIELDS; i++)
                g_string_append_printf(text, " %s", row < 0 ? ors[kind] : (i == row ? "(Some false)" : "_"));
            g_string_append(text, ") 0)");
        }
        assert_accepted(g_string_append(text, ")))")->str);
    }
}

int test_patterns(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_missing_pattern_is_named),
        cmocka_unit_test(complete_cases_need_no_wildcard),
        cmocka_unit_test(coverage_agrees_with_trying_every_value),
        cmocka_unit_test(binders_take_only_patterns_that_always_fit),
        cmocka_unit_test(alternatives_bind_the_same_names_once_at_the_same_types),
        cmocka_unit_test(an_as_pattern_covers_what_its_pattern_does),
        cmocka_unit_test(an_or_in_every_field_does_not_multiply_the_search),
        cmocka_unit_test(a_wrong_pattern_is_not_also_called_incomplete),
    };
    return cmocka_run_group_tests_name("patterns", tests, NULL, forget_programs);
}
