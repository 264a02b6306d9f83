/* Each warning is given where it is true and nowhere else, and its edit leaves a valid program. */
#include "tests/frontend/checking.h"

#include <string.h>

#define TEST(body) "(test \"t\" " body ")"
#define PRIVATE_FN(name, body) FN(name " (private)", FN_TYPE("", INT), "", body)
#define OPTION "(con Option " INT ")"
#define MATCH(type, cases) FN("f", FN_TYPE(type, INT), "x", "(match x " cases ")")
#define IO_FN(name, body) FN(name, EFFECT_TYPE("", UNIT, "IO"), "", body)

static const Diagnostics *warnings_of(Program *program) {
    assert_no_error(program->errors);
    program_add_warnings(program);
    return program->errors;
}

static void assert_quiet(const char *declarations) {
    assert_no_error(warnings_of(check_declarations(declarations)));
}

/* After the one warning's edit, if `result` is given, the text holds that and there is no warning. */
static const Diagnostic *assert_warned(const char *declarations, ErrorCode code, const char *marked,
                                       const char *result) {
    const Diagnostic *warning =
        assert_one_error(warnings_of(check_declarations(declarations)), code, marked, "");
    assert_int_equal(warning->severity, DIAGNOSTIC_WARNING);
    assert_int_equal(warning->edits.count > 0, result != NULL);
    if (!result) return warning;
    if (!strstr(edited(warning), result)) fail_msg("no `%s` in: %s", result, edited(warning));
    assert_no_error(warnings_of(check_file(edited(warning))));
    return warning;
}

static void an_import_is_used_by_any_name_that_goes_through_it(G_GNUC_UNUSED void **state) {
    provide_file("m.ail", MODULE("m", " (data D (ctor C)) (class K (param a) (method k " FN_TYPE(
                                          "a", INT) "))"
                                                    " (alias A " INT ") (const c (type " INT ") (body 1))"));
    assert_quiet("(import m)" TEST("(app print m.c)"));
    assert_quiet("(import m (as n))" TEST("(let _ n.C)"));
    assert_quiet("(import m) (alias B (con m.A))");
    assert_quiet("(import m)" FN("f", FORALL("a", "(where (m.K a))" FN_TYPE("a", INT)), "_", "1"));
    assert_quiet("(import m) (data E (ctor E)) (instance m.K (con E) (method k (params _) (body 1)))");
    assert_quiet("(import m (as _m))");
    assert_true(assert_warned("(import m)", ERROR_UNUSED_IMPORT, "m)", "(module t)")->is_certain);
    assert_warned("; why\n  (import m)", ERROR_UNUSED_IMPORT, "m)", "; why\n)");
    assert_warned("\n (import m)\n (import m (as n))" TEST("(let _ n.C)"), ERROR_UNUSED_IMPORT, "m)",
                  "\n (import m (as");
    assert_false(assert_warned("(import m ; why\n)", ERROR_UNUSED_IMPORT, "m ;", "t)")->is_certain);
}

static void every_kind_of_binder_must_be_read(G_GNUC_UNUSED void **state) {
    assert_warned(TEST("(let x 1) (let x 2) (app print x)"), ERROR_UNUSED_VARIABLE, "x 1", "(let _x 1)");
    assert_warned(TEST("(for i (list 1) (app print 1))"), ERROR_UNUSED_VARIABLE, "i (", "(for _i");
    assert_warned(TEST("(loop (i " INT " 0) (app print 1))"), ERROR_UNUSED_VARIABLE, "i (", "(_i ");
    assert_warned(TEST("(var v 1)"), ERROR_UNUSED_VARIABLE, "v 1", "(var _v 1)");
    assert_warned(TEST("(var v 1) (assign v 2)"), ERROR_UNUSED_VARIABLE, "v 1", NULL);
    assert_warned(MATCH(OPTION, "(case (as all None) 1) (case _ 2)"), ERROR_UNUSED_VARIABLE, "all",
                  "(as _all");
    assert_warned(FN("f", FN_TYPE(INT, INT), "n", "1"), ERROR_UNUSED_PARAMETER, "n)", "(params _n)");
    assert_warned(TEST("(app (lam (params (n " INT ")) (body unit)) 1)"), ERROR_UNUSED_PARAMETER, "n (",
                  "(_n ");
    assert_quiet(TEST("(let _x 1) (let y 1) (var v 1) (update v + (app (lam (params) (body y))))"));
}

static void the_alternatives_of_an_or_bind_one_variable(G_GNUC_UNUSED void **state) {
    assert_quiet(MATCH("(con Result " INT INT ")", "(case (or (Ok n) (Err n)) n)"));
    assert_warned(MATCH("(con Result " INT INT ")", "(case (or (Ok n) (Err n)) 1)"), ERROR_UNUSED_VARIABLE,
                  "n) (Err", "(Ok _n) (Err _n)");
}

static void a_renamed_variable_hides_no_other(G_GNUC_UNUSED void **state) {
    assert_warned(TEST("(let _x 1) (let x 2) (app print _x)"), ERROR_UNUSED_VARIABLE, "x 2", "(let _ 2)");
    assert_warned(PRIVATE_FN("_x", "1") TEST("(let x 2) (app print (app _x))"), ERROR_UNUSED_VARIABLE, "x 2",
                  "(let _ 2)");
}

static void a_var_that_is_never_assigned_becomes_a_let(G_GNUC_UNUSED void **state) {
    assert_warned(TEST("(var v 1) (app print v)"), ERROR_UNASSIGNED_VAR, "v 1", "(let v 1)");
    assert_warned(TEST("(mut (var v " INT " 1) (app print v))"), ERROR_UNASSIGNED_VAR, "v (",
                  "(seq (let v (the " INT " 1))");
    assert_warned(TEST("(mut (var v (list 1)) (var i 0) (assign (at v i) 2) (app print v))"),
                  ERROR_UNASSIGNED_VAR, "i 0", "(mut (var v (list 1)) (let i 0)");
}

static void a_private_declaration_must_be_reached_from_a_public_one(G_GNUC_UNUSED void **state) {
    assert_false(
        assert_warned(PRIVATE_FN("f", "(app f)"), ERROR_UNUSED_DECLARATION, "f (", "t \n)")->is_certain);
    assert_warned("(data D (private) (ctor C (con D)))", ERROR_UNUSED_DECLARATION, "D (", "t)");
    assert_int_equal(
        warnings_of(check_declarations(PRIVATE_FN("f", "(app g)") PRIVATE_FN("g", "(app f)")))->list.count,
        2);
    assert_quiet(PRIVATE_FN("f", "1") PRIVATE_FN("g", "(app f)") "(test \"t\" (app print (app g)))");
    assert_quiet(PRIVATE_FN("f", "1") PRIVATE_FN("_g", "(app f)"));
    assert_quiet("(data D (private) (ctor C)) (alias A (private) " INT
                 ")" TEST("(let _ C) (let _ (the (con A) 1))"));
    assert_quiet("(class K (private) (param a) (method k " FN_TYPE(
        "a", INT) "))"
                  "(instance K " INT " (method k (params _) (body (app f))))" PRIVATE_FN("f", "1"));
    assert_quiet(FN("main (private)", FN_TYPE("", UNIT), "", "unit"));
}

static void a_case_is_unreachable_if_those_before_it_take_all_its_values(G_GNUC_UNUSED void **state) {
    assert_warned(MATCH(OPTION, "(case _ 1) (case None 2)"), ERROR_UNREACHABLE_CASE, "None", "(case _ 1))");
    assert_warned(MATCH(OPTION, "(case (Some _) 1) (case None 2) (case _ 3)"), ERROR_UNREACHABLE_CASE, "_ 3",
                  "2))");
    assert_warned(MATCH(STR, "(case (or \"a\" \"b\") 1) (case \"b\" (when true) 2) (case _ 3)"),
                  ERROR_UNREACHABLE_CASE, "\"b\" (when", "1) (case _");
    assert_warned(
        MATCH("(con Pair " BOOL BOOL ")",
              "(case (Pair true _) 1) (case (Pair _ true) 2) (case (Pair false true) 3) (case _ 4)"),
        ERROR_UNREACHABLE_CASE, "(Pair false", "2) (case _");
    assert_warned(TEST("(app print (cond (case true 1) (case false 2) (else 3)))"), ERROR_UNREACHABLE_CASE,
                  "false", "1) (else");
    assert_quiet(MATCH(OPTION, "(case _ (when true) 1) (case (Some 1) 2) (case (Some 2) 2) (case _ 3)"));
    assert_quiet(MATCH(STR, "(case \"a\\0b\" 1) (case \"a\\0c\" 2) (case \"a\" 2) (case _ 3)"));
    assert_quiet(
        MATCH("(con List " BOOL ")", "(case (list) 1) (case (list true) 2) (case (list _) 3) (case _ 4)"));
}

/* Cases over three Bools, against trying all eight values. */
static void unreachable_cases_are_those_that_no_value_selects(G_GNUC_UNUSED void **state) {
    static const char *const parts[] = {"false", "true", "_", "(or true false)"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 100; trial++) {
        g_autoptr(GString) cases = g_string_new(NULL);
        uint32_t taken = 0, unreachable = 0;
        for (int row = 0; row < 6; row++) {
            uint32_t bits = g_rand_int(random), fitting = 0xFF;
            bool is_guarded = (bits >> 8) % 4 == 0;
            g_string_append(cases, "(case (Triple");
            for (int column = 0; column < 3; column++, bits /= 4) {
                static const uint32_t where_true[] = {0xAA, 0xCC, 0xF0};
                if (bits % 4 < 2) fitting &= bits % 4 ? where_true[column] : ~where_true[column];
                g_string_append_printf(cases, " %s", parts[bits % 4]);
            }
            g_string_append(cases, is_guarded ? ") (when true) 1)" : ") 1)");
            unreachable += (fitting & ~taken) == 0;
            if (!is_guarded) taken |= fitting;
        }
        const char *text =
            arena_printf(test_arena(), MATCH("(con Triple " BOOL BOOL BOOL ")", "%s (case _ 0)"), cases->str);
        assert_int_equal(warnings_of(check_declarations(text))->list.count, unreachable + (taken == 0xFF));
    }
}

static void an_effect_is_needed_only_by_a_call_that_has_it(G_GNUC_UNUSED void **state) {
    assert_warned(IO_FN("f", "unit"), ERROR_UNUSED_EFFECT, "IO", "(ret " UNIT "))");
    assert_warned(IO_FN("f", "(app f)"), ERROR_UNUSED_EFFECT, "IO", "(ret " UNIT "))");
    assert_warned(IO_FN("f", "(let _ (lam (params) (body (app print 1))))"), ERROR_UNUSED_EFFECT, "IO",
                  "(ret " UNIT "))");
    assert_warned(FN("f", EFFECT_TYPE("", UNIT, "IO Mut"), "", "(app print 1)"), ERROR_UNUSED_EFFECT, "Mut",
                  "(effects IO)");
    assert_quiet(IO_FN("f", "(app for_each (app range 0 1) print)"));
    assert_quiet(IO_FN("f", "(let g (lam (params) (body (do io/flush)))) (app g)"));
    assert_quiet(IO_FN("f", "(var u unit) (update u print)"));
    assert_quiet(FN("f", FORALL("e", EFFECT_TYPE(EFFECT_TYPE("", UNIT, "e"), UNIT, "e")), "g", "(app g)"));
    assert_quiet(IO_FN("f", "unit") IO_FN("g", "(for h (list f g) (app h))"));
}

static void a_library_keeps_the_types_that_its_importers_see(G_GNUC_UNUSED void **state) {
    assert_false(assert_warned(IO_FN("f", "unit"), ERROR_UNUSED_EFFECT, "IO", "")->is_certain);
    assert_true(assert_warned(IO_FN("main", "unit"), ERROR_UNUSED_EFFECT, "IO", "")->is_certain);
}

static void a_program_with_an_error_gets_no_warning(G_GNUC_UNUSED void **state) {
    Program *program = check_declarations(TEST("(let total 1) (app print totl)"));
    program_add_warnings(program);
    assert_one_error(program->errors, ERROR_UNKNOWN_NAME, "totl", "total");
}

int test_warnings(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_is_used_by_any_name_that_goes_through_it),
        cmocka_unit_test(every_kind_of_binder_must_be_read),
        cmocka_unit_test(the_alternatives_of_an_or_bind_one_variable),
        cmocka_unit_test(a_renamed_variable_hides_no_other),
        cmocka_unit_test(a_var_that_is_never_assigned_becomes_a_let),
        cmocka_unit_test(a_private_declaration_must_be_reached_from_a_public_one),
        cmocka_unit_test(a_case_is_unreachable_if_those_before_it_take_all_its_values),
        cmocka_unit_test(unreachable_cases_are_those_that_no_value_selects),
        cmocka_unit_test(an_effect_is_needed_only_by_a_call_that_has_it),
        cmocka_unit_test(a_library_keeps_the_types_that_its_importers_see),
        cmocka_unit_test(a_program_with_an_error_gets_no_warning),
    };
    return cmocka_run_group_tests_name("warnings", tests, NULL, forget_programs);
}
