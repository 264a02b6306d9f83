/* Names, their four spaces, and modules. */
#include "tests/frontend/checking.h"

#define LIBRARY                                                                                              \
    MODULE("lib", "(data Open (ctor Open (field n " INT ")))"                                                \
                  "(data Shut (private) (ctor Shut (field n " INT ")))"                                      \
                  "(const secret (private) (type " INT ") (body 1))"                                         \
                  "(const shut (type (con Shut)) (body (app Shut secret)))"                                  \
                  "(const answer (type " INT ") (body 42))")

static void a_misspelt_name_is_mended_in_every_space(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(let total 1) (app print totl)"), ERROR_UNKNOWN_NAME, "totl", "did you mean `total`");
    assert_mended(MAIN("(app pritn 1)"), ERROR_UNKNOWN_NAME, "pritn", "`print`");
    assert_mended(MAIN("(app print (app Soem 1))"), ERROR_UNKNOWN_NAME, "Soem", "`Some`");
    assert_mended("(alias A (con Flaot))", ERROR_UNKNOWN_NAME, "Flaot", "`Float`");
    assert_mended(FN("f", FORALL("a", "(where (Shwo a)) " FN_TYPE("a", STR)), "x", "(str x)"),
                  ERROR_UNKNOWN_NAME, "Shwo", "`Show`");
    assert_mended(FN("f", EFFECT_TYPE("", UNIT, "io"), "", "(app print 1)"), ERROR_UNKNOWN_NAME, "io",
                  "`IO`");
    assert_mended(MAIN("(do io/print_st \"\")"), ERROR_UNKNOWN_NAME, "io/", "`io/print_str`");
    assert_mended(MAIN("(app print (get (app Pair 1 2) fts))"), ERROR_FIELD, "fts", "`fst`");
}

static void a_name_from_another_language_is_translated(G_GNUC_UNUSED void **state) {
    assert_mended(MAIN("(app print (app <= 1 2))"), ERROR_UNKNOWN_NAME, "<=", "`le`");
    assert_mended("(alias A (con String))", ERROR_UNKNOWN_NAME, "String", "`Str`");
    assert_mended(MAIN("(let p (app Pair 1 2)) (app print p.fst)"), ERROR_UNKNOWN_NAME, "p.fst",
                  "(get p fst)");
}

static void operations_and_functions_do_not_mix(G_GNUC_UNUSED void **state) {
    assert_refused(MAIN("(app io/print_str \"\")"), ERROR_UNKNOWN_NAME, "io/", "(do io/print_str");
    assert_refused(MAIN("(do print 1)"), ERROR_UNKNOWN_NAME, "print", "(app print");
}

static void a_name_is_defined_once_in_its_own_space(G_GNUC_UNUSED void **state) {
    assert_accepted("(data A (ctor A)) (class A (param a) (method a " FN_TYPE("a", INT) "))");
    assert_refused("(data A (ctor X)) (alias A " INT ")", ERROR_DUPLICATE_NAME, "A (con", "type `A`");
    assert_refused("(data A (ctor X)) (data B (ctor X " INT "))", ERROR_DUPLICATE_NAME, "X (con",
                   "constructor `X`");
    assert_refused("(data A (ctor X (field n " INT ") (field n " STR ")))", ERROR_DUPLICATE_NAME,
                   "n (con Str", "field `n`");
    assert_refused("(data A (vars a a) (ctor X))", ERROR_DUPLICATE_NAME, "a)", "variable `a`");
    assert_refused(FN("f", FN_TYPE(INT INT, INT), "n n", "n"), ERROR_DUPLICATE_NAME, "n)", "bound twice");
    assert_accepted(FN("f", FN_TYPE(INT INT, INT), "_ _", "0"));
}

static void a_local_lasts_to_the_end_of_its_block(G_GNUC_UNUSED void **state) {
    assert_accepted(MAIN("(let x 1) (seq (let x \"s\") (do io/print_str x)) (app print (app + x 1))"));
    assert_refused(MAIN("(let go (lam (params) (body (app go))))"), ERROR_UNKNOWN_NAME, "go))",
                   "does not see its own name");
    assert_refused(MAIN("(seq (let inner 1)) (app print inner)"), ERROR_UNKNOWN_NAME, "inner)", "");
    assert_refused(MAIN("(let str_len 1) (app print (app str_len \"\"))"), ERROR_TYPE_MISMATCH, "str_len \"",
                   "another name");
}

static void shadowing_the_prelude_leaves_its_own_uses_alone(G_GNUC_UNUSED void **state) {
    assert_accepted("(data Pair (ctor Pair)) (const print (type " INT
                    ") (body 1))" MAIN("(for entry (app map_new) (get entry fst))"));
    assert_refused("(data Option (ctor None))" MAIN("(let _ (the (con Option) (app parse_int \"\")))"),
                   ERROR_TYPE_MISMATCH, "(app parse", "(con prelude.Option (con Int))");
}

static void imported_names_are_qualified_and_private_ones_hidden(G_GNUC_UNUSED void **state) {
    provide_file("lib.ail", LIBRARY);
    assert_accepted("(import lib (as l))" MAIN(
        "(let (l.Open n) (the (con l.Open) (app l.Open l.answer))) (app print l.shut)"));
    assert_mended("(import lib (as l))" MAIN("(app print answer)"), ERROR_UNKNOWN_NAME, "answer",
                  "`l.answer`");
    assert_mended("(import lib)" MAIN("(app print lib.anwser)"), ERROR_UNKNOWN_NAME, "lib.an",
                  "`lib.answer`");
    assert_refused(MAIN("(app print lib.answer)"), ERROR_UNKNOWN_NAME, "lib.", "(import lib)");
    assert_refused("(import lib)" MAIN("(app lib.print 1)"), ERROR_UNKNOWN_NAME, "lib.print", "");
    assert_refused("(import lib)" MAIN("(app print lib.secret)"), ERROR_PRIVATE_NAME, "lib.secret",
                   "private");
    assert_refused("(import lib)" MAIN("(let (lib.Shut _) lib.shut)"), ERROR_PRIVATE_NAME, "lib.Shut",
                   "private");
    assert_refused("(import lib)" MAIN("(app print (get lib.shut n))"), ERROR_PRIVATE_NAME, "n)", "private");
    assert_refused("(import lib (as l))" MAIN("(app l.Open 1)"), ERROR_TYPE_MISMATCH, "(app", "(con l.Open)");
}

static void a_module_is_sought_beside_its_importer_and_then_in_each_folder(G_GNUC_UNUSED void **state) {
    provide_file("first/a.ail", MODULE("a", "(import b) (const x (type " INT ") (body b.x))"));
    provide_file("second/a.ail", "never read");
    provide_file("first/b.ail", MODULE("b", "(const x (type " INT ") (body 1))"));
    provide_file("b.ail", MODULE("b", "(const x (type " STR ") (body \"\"))"));
    provide_file("second/c.ail", MODULE("c", "(import b)"));
    const Program *program =
        check_declarations("(import a) (import b) (import c)" MAIN("(do io/print_str b.x)"));
    assert_no_error(program->errors);
    assert_int_equal(program->modules.count, 5); /* first/b.ail is loaded once, and so is the other `b` */
}

static void a_path_is_searched_last_beside_the_entry_file(G_GNUC_UNUSED void **state) {
    provide_file("deep/down/user.ail", MODULE("user", "(import top/shared)"));
    provide_file("top/shared.ail", MODULE("shared", ""));
    const Program *program = check_declarations("(import deep/down/user) (import top/shared)");
    assert_no_error(program->errors);
    assert_int_equal(program->modules.count, 3);
}

static void std_never_means_a_folder(G_GNUC_UNUSED void **state) {
    provide_file("std/path.ail", "broken");
    provide_file("std/mine.ail", MODULE("mine", ""));
    assert_accepted("(import std/path)" MAIN("(app print (app path.join \"a\" \"b\"))"));
    assert_refused("(import std/mine)", ERROR_IMPORT, "std/mine", "always means the standard library");
}

static void a_bad_import_is_explained(G_GNUC_UNUSED void **state) {
    provide_file("ping.ail", MODULE("ping", "(import pong)"));
    provide_file("pong.ail", MODULE("pong", "(import ping)"));
    provide_file("misnamed.ail", MODULE("other", ""));
    provide_file("lib.ail", LIBRARY);
    assert_refused("(import ping)", ERROR_IMPORT, "ping)", "ping -> pong -> ping");
    assert_refused("(import misnamed)", ERROR_IMPORT, "misnamed", "declares the module `other`");
    assert_refused("(import ./lib)", ERROR_IMPORT, "./lib", "may be empty, `.` or `..`");
    assert_refused("(import /lib)", ERROR_IMPORT, "/lib", "may be empty");
    assert_refused("(import a//lib)", ERROR_IMPORT, "a//lib", "may be empty");
    assert_refused("(import lib.ail)", ERROR_IMPORT, "lib.ail", "without `.ail`");
    assert_refused("(import path)", ERROR_IMPORT, "path)", "`std/path`");
    provide_file("more/lib.ail", LIBRARY);
    assert_refused("(import lib) (import more/lib)", ERROR_DUPLICATE_NAME, "more/lib", "twice");
    assert_refused("(import lib) (import lib)", ERROR_DUPLICATE_NAME, "lib))", "twice");
}

static void main_takes_nothing_and_gives_unit(G_GNUC_UNUSED void **state) {
    assert_null(check_declarations("")->main);
    assert_refused(FN("main", FN_TYPE("", INT), "", "0"), ERROR_MAIN, "main", "Unit");
    assert_refused(FN("main", FN_TYPE(INT, UNIT), "n", "unit"), ERROR_MAIN, "main", "io/args");
}

int test_names(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_name_is_mended_in_every_space),
        cmocka_unit_test(a_name_from_another_language_is_translated),
        cmocka_unit_test(operations_and_functions_do_not_mix),
        cmocka_unit_test(a_name_is_defined_once_in_its_own_space),
        cmocka_unit_test(a_local_lasts_to_the_end_of_its_block),
        cmocka_unit_test(shadowing_the_prelude_leaves_its_own_uses_alone),
        cmocka_unit_test(imported_names_are_qualified_and_private_ones_hidden),
        cmocka_unit_test(a_module_is_sought_beside_its_importer_and_then_in_each_folder),
        cmocka_unit_test(a_path_is_searched_last_beside_the_entry_file),
        cmocka_unit_test(std_never_means_a_folder),
        cmocka_unit_test(a_bad_import_is_explained),
        cmocka_unit_test(main_takes_nothing_and_gives_unit),
    };
    return cmocka_run_group_tests_name("names", tests, NULL, forget_programs);
}
