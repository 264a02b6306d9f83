/* Tail positions, jumps, and what a `lam` may reach. */
#include "tests/frontend/checking.h"

#define SPIN(body) FN("f", FN_TYPE("", BOOL), "", body)
#define COUNTER(block) MAIN("(mut (var n " INT " 0) " block ")")

static void assert_not_tail(const char *declarations) {
    assert_refused(declarations, ERROR_NOT_IN_TAIL_POSITION, "(tail-app",
                   "call marked `tail` is not in tail position");
}

static void tail_position_passes_through_each_listed_form(G_GNUC_UNUSED void **state) {
    assert_accepted(SPIN("(let _ 1 (seq (mut (var v " INT
                         " 0) (if true (tail-app f) (cond (case true (tail-app f))"
                         " (else (match 1 (case _ (loop (the " BOOL " (tail-app f)))))))))))"));
    assert_accepted(SPIN("(let _ (catch (lam (params) (body (tail-app f))))) true"));
}

static void nothing_else_is_in_tail_position(G_GNUC_UNUSED void **state) {
    assert_not_tail(SPIN("(and true (tail-app f))"));
    assert_not_tail(SPIN("(return (tail-app f))"));
    assert_not_tail(SPIN("(if (tail-app f) true false)"));
    assert_not_tail(SPIN("(app not (loop (tail-app f)))"));
    assert_not_tail(MAIN("(while true (tail-app main))"));
    assert_not_tail(MAIN("(let _ (tail-app main))"));
}

static void recur_belongs_in_the_tail_of_its_own_loop(G_GNUC_UNUSED void **state) {
    assert_accepted(MAIN("(app print (catch (loop (a " INT " 0) (loop (b " STR " \"\") (recur b)))))"));
    assert_refused(MAIN("(let _ (loop (catch (recur))))"), ERROR_NOT_IN_TAIL_POSITION, "(recur",
                   "tail position");
    assert_refused(MAIN("(loop (loop (i " INT " (recur)) unit))"), ERROR_NOT_IN_TAIL_POSITION, "(recur",
                   "tail position");
    assert_refused(MAIN("(loop (app (lam (params) (body (recur)))))"), ERROR_MISPLACED_JUMP, "(recur",
                   "cannot leave a `lam`");
    assert_refused(MAIN("(loop (i " INT " 0) (recur))"), ERROR_ARGUMENT_COUNT, "(recur", "has 1");
}

static void break_belongs_to_the_loop_whose_block_it_is_in(G_GNUC_UNUSED void **state) {
    assert_accepted(MAIN("(while true (let _ (catch (loop (if (break) (continue) 1)))))"));
    assert_accepted(MAIN("(for _ \"\" (while (break) unit))"));
    assert_refused(MAIN("(while (break) unit)"), ERROR_MISPLACED_JUMP, "(break", "not inside");
    assert_refused(MAIN("(loop (continue))"), ERROR_MISPLACED_JUMP, "(continue", "`recur`");
}

static void a_const_or_a_test_is_not_a_function_to_leave(G_GNUC_UNUSED void **state) {
    assert_refused("(const c (type " INT ") (body (return 1)))", ERROR_MISPLACED_JUMP, "(return", "`const`");
    assert_refused("(test \"t\" (try None))", ERROR_MISPLACED_JUMP, "(try", "`test`");
    assert_refused("(test \"t\" (tail-app print 1))", ERROR_MISPLACED_JUMP, "(tail-app", "`test`");
    assert_accepted("(const c (type " INT ") (body (app (lam (params) (body (return 1))))))");
}

static void try_returns_what_the_function_can(G_GNUC_UNUSED void **state) {
    assert_accepted(FN("f", FN_TYPE("(con Result " INT STR ")", "(con Result " BOOL STR ")"), "r",
                       "(app Ok (app eq (try r) 0))"));
    assert_refused(FN("f", FN_TYPE("", "(con Result " INT STR ")"), "", "(try None)"), ERROR_TYPE_MISMATCH,
                   "(try", "may return `(con Option _)`");
    assert_refused(MAIN("(try 1)"), ERROR_TYPE_MISMATCH, "1", "an Option or a Result");
}

static void a_lam_that_reads_a_var_is_told_to_copy_it(G_GNUC_UNUSED void **state) {
    assert_mended(COUNTER("(let _ (lam (params) (body (lam (params) (body (app + n n))))))"),
                  ERROR_CAPTURED_VAR, "n n", "copy it with `let`");
    assert_refused(COUNTER("(let _ (lam (params) (body (assign n (app + n 1)))))"), ERROR_CAPTURED_VAR,
                   "n (app", "cannot assign `n`");
    assert_accepted(MAIN("(app (lam (params) (body (mut (var n " INT " 0) (assign n n)))))"));
    assert_refused(COUNTER("(let n n) (assign n 1)"), ERROR_NOT_A_VAR, "n 1", "not a `var`");
}

int test_control(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tail_position_passes_through_each_listed_form),
        cmocka_unit_test(nothing_else_is_in_tail_position),
        cmocka_unit_test(recur_belongs_in_the_tail_of_its_own_loop),
        cmocka_unit_test(break_belongs_to_the_loop_whose_block_it_is_in),
        cmocka_unit_test(a_const_or_a_test_is_not_a_function_to_leave),
        cmocka_unit_test(try_returns_what_the_function_can),
        cmocka_unit_test(a_lam_that_reads_a_var_is_told_to_copy_it),
    };
    return cmocka_run_group_tests_name("control", tests, NULL, forget_programs);
}
