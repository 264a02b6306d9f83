/* Each beginner's mistake of syntax gets its own hint, and where there is an edit, it mends the program. */
#include "tests/frontend/checking.h"

static void a_call_without_app_is_mended(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(app print (not true))"), ERROR_MISSING_APP, "(not", "(app not ...)");
    assert_mended(MAIN("(app print (+ 1 2))"), ERROR_MISSING_APP, "(+", "(app + ...)");
    assert_mended(MAIN("(app print (Some 1))"), ERROR_MISSING_APP, "(Some", "(app Some ...)");
    assert_mended(MAIN("(io/print_str \"a\")"), ERROR_MISSING_APP, "(io/", "(do io/print_str ...)");
    assert_mended(MAIN("(app print (any (app range 0 1) (lam (params _) (body true))))"), ERROR_MISSING_APP,
                  "(any", "(app any");
}

static void a_wrong_head_word_is_not_taken_for_a_call(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(mtach 1 (case _ unit))"), ERROR_SYNTAX, "mtach", "did you mean `match`");
    assert_mended(MAIN("(let _ (lambda (params x) (body x)))"), ERROR_SYNTAX, "lambda", "did you mean `lam`");
    assert_refused(MAIN("(app if true unit)"), ERROR_UNKNOWN_NAME, "if", "head word");
}

static void a_type_without_con_is_mended(G_GNUC_UNUSED void **state) {
    assert_mended(FN("f", FN_TYPE("Int", INT), "n", "n"), ERROR_MISSING_CON, "Int", "(con Int)");
    assert_mended("(alias A (List " INT "))", ERROR_MISSING_CON, "(List", "(con List ...)");
    assert_mended("(alias A int)", ERROR_UNKNOWN_NAME, "int", "(con Int)");
    assert_mended("(alias A (vars a) (con a))", ERROR_BAD_SIGNATURE, "(con a)", "without `con`");
}

static void several_terms_in_a_loop_are_wrapped_in_seq(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(loop (i " INT " 0) (app print i) (recur i))"), ERROR_MISSING_SEQ, "(app print",
                  "(seq ...)");
    assert_mended(MAIN("(loop (i " INT " 0) (let j i) (recur j))"), ERROR_MISSING_SEQ, "(let j", "(seq ...)");
    assert_refused(MAIN("(if true unit unit (app print 1))"), ERROR_MISSING_SEQ, "(app print", "(seq ...)");
    assert_refused(MAIN("(loop (i " INT " 0))"), ERROR_SYNTAX, "(loop", "no term after");
    assert_refused(MAIN("(loop (i 0) (recur i))"), ERROR_SYNTAX, "(i 0)", "(name TYPE TERM)");
}

static void clauses_in_the_wrong_order_are_sorted(G_GNUC_UNUSED void **state) {
    assert_mended("(fn f (params) (type " FN_TYPE("", INT) ") (body 1))", ERROR_CLAUSE_ORDER, "(type",
                  "must come before the `(params");
    assert_mended("(const c (body 1) (type " INT ") (doc \"d\"))", ERROR_CLAUSE_ORDER, "(type",
                  "the order is");
    assert_mended("(alias A (fn-type (params) (effects IO) (ret " INT ")))", ERROR_CLAUSE_ORDER, "(ret",
                  "must come before");
    assert_mended("(data D (ctor C a) (vars a))", ERROR_CLAUSE_ORDER, "(vars", "must come before");
    assert_mended(MAIN("(cond (else unit) (case true unit))"), ERROR_CLAUSE_ORDER, "(case",
                  "must come before the `(else");
    assert_mended(MAIN("(app (lam (body unit) (params)))"), ERROR_CLAUSE_ORDER, "(params)",
                  "must come before");
}

static void a_missing_repeated_or_misspelt_clause_is_named(G_GNUC_UNUSED void **state) {
    assert_refused("(fn f (type " FN_TYPE("", INT) ") (body 1))", ERROR_SYNTAX, "(fn f", "no `(params");
    assert_refused("(const c (type " INT ") (body 1) (body 2))", ERROR_SYNTAX, "(body 2", "second");
    assert_mended("(const c (type " INT ") (boddy 1))", ERROR_SYNTAX, "(boddy", "did you mean `body`");
    assert_refused(MAIN("(cond (case true unit))"), ERROR_SYNTAX, "(cond", "no `(else");
    assert_refused(MAIN(""), ERROR_SYNTAX, "(body", "no block");
    assert_refused("(fn f (type " FN_TYPE("", INT) ") (builtin))", ERROR_SYNTAX, "(builtin",
                   "a clause of `fn`");
}

static void habits_from_other_languages_are_explained(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(let x " INT " 1) (app print x)"), ERROR_SYNTAX, INT, "(the TYPE TERM)");
    assert_mended(MAIN("(match 1 (case 0 unit) (else unit))"), ERROR_SYNTAX, "else", "(case _");
    assert_mended(MAIN("(match None (case (app Some _) unit) (case None unit))"), ERROR_SYNTAX, "(app Some",
                  "no `app`");
    assert_mended(MAIN("(match None (case (None) unit) (case _ unit))"), ERROR_BAD_PATTERN, "(None)",
                  "without parentheses");
    assert_refused(MAIN("(if true (var x 0)) (assign x 1)"), ERROR_SYNTAX, "(var", "(seq");
    assert_refused(MAIN("((params) (body unit))"), ERROR_SYNTAX, "((params", "head word");
    assert_mended("(data P (ctor P (x " INT ")))", ERROR_SYNTAX, "(x", "(field name TYPE)");
    assert_refused("(const c (type " INT ") (effects IO) (body 0))", ERROR_SYNTAX, "(effects",
                   "inside the `(fn-type");
    assert_refused(MAIN("(app print .5)"), ERROR_UNKNOWN_NAME, ".5", "both sides");
    assert_refused(MAIN("()"), ERROR_SYNTAX, "()", "`unit`");
    assert_refused(FN("f", FN_TYPE(INT, INT), "(n " INT ")", "n"), ERROR_SYNTAX, "(n", "plain names");
    assert_refused(MAIN("(app print (let x 1))"), ERROR_SYNTAX, "(let", "no block");
    assert_refused("(data shape (ctor C))", ERROR_SYNTAX, "shape", "capital letter");
}

static void head_words_can_name_variables(G_GNUC_UNUSED void **state) {
    assert_accepted(MAIN("(let type 1) (loop (list " INT " type) (app " INT " list) (app print app))"));
    assert_accepted(FN("f", FORALL("a", FN_TYPE("a", "a")), "x", "(loop (str a x) str)"));
    assert_accepted("(data R (ctor R (field list " INT ")))" MAIN("(app print (with (app R 1) (list 2)))"));
}

static void a_file_is_one_module(G_GNUC_UNUSED void **state) {
    assert_one_error(check_file(MAIN("unit"))->errors, ERROR_SYNTAX, "(fn main", "(module name");
    assert_one_error(check_file("(modul t" MAIN("unit") ")")->errors, ERROR_SYNTAX, "(modul", "(module name");
    assert_one_error(check_file("(module a) (module b)")->errors, ERROR_SYNTAX, "(module b", "one module");
}

int test_syntax(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_without_app_is_mended),
        cmocka_unit_test(a_wrong_head_word_is_not_taken_for_a_call),
        cmocka_unit_test(a_type_without_con_is_mended),
        cmocka_unit_test(several_terms_in_a_loop_are_wrapped_in_seq),
        cmocka_unit_test(clauses_in_the_wrong_order_are_sorted),
        cmocka_unit_test(a_missing_repeated_or_misspelt_clause_is_named),
        cmocka_unit_test(habits_from_other_languages_are_explained),
        cmocka_unit_test(head_words_can_name_variables),
        cmocka_unit_test(a_file_is_one_module),
    };
    return cmocka_run_group_tests_name("syntax", tests, NULL, forget_programs);
}
