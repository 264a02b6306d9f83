/* `ail reduce` keeps what matters, keeps the program well typed, and leaves its input alone. */
#include "tests/support.h"

#include <string.h>
#include <unistd.h>

static const char SHAPES[] =
    "; The comment goes too.\n"
    "(module shapes\n"
    "  (data Shape (ctor Dot) (ctor Box (con Int) (con Str)))\n"
    "  (fn label (type (fn-type (params (con Int) (con Shape)) (ret (con Str)))) (params times shape)\n"
    "    (body (match shape\n"
    "      (case Dot \"dot\")\n"
    "      (case (Box side name) (app str_repeat (app str_upper name) (app * side times))))))\n"
    "  (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)\n"
    "    (body\n"
    "      (for shape (list Dot (app Box 2 \"needle\"))\n"
    "        (app print (app label 3 shape)))\n"
    "      (app print \"done\"))))\n";

/* Accepts a program that prints the word in capitals. */
static const char PRINTS_NEEDLE[] = "sh -c '\"$0\" eval \"$1\" | grep -q NEEDLE' '" AIL_BINARY "'";

static void a_command_decides_what_is_kept(void **state) {
    (void)state;
    write_file("my shapes.ail", SHAPES);
    g_auto(Finished) run =
        expect_status(0, AIL("reduce", "my shapes.ail", "-o", "small.ail", "--test", PRINTS_NEEDLE));
    assert_file_holds("my shapes.ail", SHAPES);
    assert_file_holds("small.ail", "(module shapes\n"
                                   "  (fn main\n"
                                   "    (type (fn-type (params) (ret (con Unit)) (effects IO)))\n"
                                   "    (params)\n"
                                   "    (body (app print (app str_upper \"needle\")))))\n");
}

static void the_result_is_well_typed_whatever_the_command_accepts(void **state) {
    (void)state;
    write_file("shapes.ail", SHAPES);
    g_auto(Finished) run = expect_status(0, AIL("reduce", "shapes.ail", "--test", "grep -q str_upper"));
    assert_contains(run.out, "str_upper");
    assert_null(strstr(run.out, "Shape"));
    write_file("result.ail", run.out);
    g_auto(Finished) checked = expect_status(0, AIL("check", "result.ail"));
}

static void assert_reduced_in_few_tests(const char *program) {
    enum { MOST_TESTS = 200 };
    write_file("large.ail", program);
    write_file("tests", "");
    g_auto(Finished) run =
        expect_status(0, AIL("reduce", "large.ail", "--test",
                             "sh -c 'echo >> tests; \"$0\" eval \"$1\" | grep -q NEEDLE' '" AIL_BINARY "'"));
    assert_contains(run.out, "(body (app print (app str_upper \"needle\")))");
    g_autofree char *tests = read_file("tests");
    assert_in_range(strlen(tests), 1, MOST_TESTS);
}

#define MAIN "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
#define INT_TO_STR "(type (fn-type (params (con Int)) (ret (con Str)))) (params n)"
enum { LINKS = 500 };

static void a_long_chain_of_lets_is_cut_in_halves(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("(module m " MAIN "(body (let v0 0)");
    for (int i = 0; i < LINKS; i++)
        g_string_append_printf(text, "(let v%d (app + v%d 1)) (app print v%d)", i + 1, i, i);
    g_string_append_printf(text, "(if (app gt v%d 5) (app print (app str_upper \"needle\"))))))", LINKS);
    assert_reduced_in_few_tests(text->str);
}

static void a_long_chain_of_calls_is_cut_at_its_start(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("(module m (fn f0 " INT_TO_STR "(body \"\"))");
    for (int i = 0; i < LINKS; i++)
        g_string_append_printf(text,
                               "(fn f%d " INT_TO_STR
                               "(body (if (app eq n 400) (app str_upper \"needle\") (app f%d (app + n 1)))))",
                               i + 1, i);
    g_string_append_printf(text, MAIN "(body (app print (app f%d 0)))))", LINKS);
    assert_reduced_in_few_tests(text->str);
}

static void a_binder_may_be_named_like_a_form(void **state) {
    (void)state;
    write_main("names.ail", "(let f (lam (params (ctor (con Int))) (body ctor)))"
                            "(app print (loop (cond (con Int) 0) (app f cond)))");
    g_auto(Finished) run =
        expect_status(0, AIL("reduce", "names.ail", "--test",
                             "sh -c 'grep -q \"(cond (con\" $0 && grep -q \"(ctor (con\" $0'"));
    assert_contains(run.out, "(cond (con Int) 0)");
}

static void methods_are_inlined_and_their_class_goes(void **state) {
    (void)state;
    write_file("loud.ail",
               "(module loud (class Loud (param a) (method shout (fn-type (params a) (ret (con Str))))"
               "(method spare (fn-type (params a) (ret a))))"
               "(instance Loud (con Str) (method shout (params s) (body (app str_upper s)))"
               "(method spare (params s) (body s)))" MAIN "(body (app print (app shout \"needle\")))))");
    g_auto(Finished) run = expect_status(0, AIL("reduce", "loud.ail", "--test", PRINTS_NEEDLE));
    assert_null(strstr(run.out, "Loud"));
}

static void an_import_is_reduced_with_the_program(void **state) {
    (void)state;
    write_file("lib/words.ail", "(module words (const unused (type (con Int)) (body 1))"
                                " (const word (type (con Str)) (body \"NEEDLE\")))");
    write_file("user.ail", "(module user (import words (as w))"
                           " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
                           " (body (app print w.word))))");
    g_auto(Finished) run = expect_status(0, AIL("reduce", "user.ail", "-I", "lib", "--test", PRINTS_NEEDLE));
    assert_contains(run.out, "(body (app print \"NEEDLE\"))");
    assert_null(strstr(run.out, "import"));
    expect_message(2, "would overwrite", AIL("reduce", "user.ail", "-I", "lib", "-o", "lib/words.ail"));
}

static void patterns_that_bind_and_imports_by_path_are_reduced(void **state) {
    (void)state;
    write_file("deep/words.ail", "(module words (const word (type (con Str)) (body \"NEEDLE\")))");
    write_file("paths.ail", "(module paths (import std/path) (import deep/words)"
                            " (fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params)"
                            " (body (match (app Ok (app path.name words.word))"
                            " (case (as whole (or (Ok s) (Err s))) (app print s))))))");
    g_auto(Finished) run = expect_status(0, AIL("reduce", "paths.ail", "--test", PRINTS_NEEDLE));
    assert_null(strstr(run.out, "import"));
    assert_null(strstr(run.out, "(as "));
    assert_null(strstr(run.out, "(or "));
}

static void without_a_command_it_keeps_the_failure_of_diff(void **state) {
    (void)state;
    write_main("greedy.ail",
               "(app print \"noise\")"
               "(for i (app range 0 2) (app print (app str_repeat \"ab\" 4611686018427387904)))");
    g_auto(Finished) run = expect_status(0, AIL("reduce", "greedy.ail", "-o", "least.ail"));
    g_autofree char *reduced = read_file("least.ail");
    assert_null(strstr(reduced, "noise"));
    assert_null(strstr(reduced, "range"));
    expect_message(1, "ran out of stack or memory", AIL("diff", "least.ail"));
}

static void an_endless_program_stays_endless(void **state) {
    (void)state;
    write_main("spin.ail", "(app print \"noise\") (while (app lt 1 2) (let _ (str \"turn\")))");
    g_auto(Finished) run = expect_status(0, AIL("reduce", "spin.ail", "-o", "least.ail", "--timeout", "1"));
    g_autofree char *reduced = read_file("least.ail");
    assert_contains(reduced, "(body (while true unit))");
}

static void the_input_is_never_overwritten(void **state) {
    (void)state;
    write_file("only.ail", SHAPES);
    assert_int_equal(symlink("only.ail", "link.ail"), 0);
    expect_message(2, "would overwrite", AIL("reduce", "only.ail", "-o", "./only.ail", "--test", "true"));
    expect_message(2, "would overwrite", AIL("reduce", "only.ail", "-o", "link.ail", "--test", "true"));
    assert_file_holds("only.ail", SHAPES);
}

static void what_cannot_be_reduced_is_refused(void **state) {
    (void)state;
    write_main("fine.ail", "(app print 1)");
    write_main("ill.ail", "(app print nothing)");
    expect_message(1, "does not fail", AIL("reduce", "fine.ail"));
    expect_message(1, "must exit with 0", AIL("reduce", "fine.ail", "--test", "false"));
    expect_message(1, "cannot run no-such-test", AIL("reduce", "fine.ail", "--test", "no-such-test"));
    expect_message(1, "cannot write no/out.ail",
                   AIL("reduce", "fine.ail", "--test", "true", "-o", "no/out.ail"));
    expect_message(1, "`nothing`", AIL("reduce", "ill.ail", "--test", "true"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_decides_what_is_kept),
        cmocka_unit_test(the_result_is_well_typed_whatever_the_command_accepts),
        cmocka_unit_test(a_long_chain_of_lets_is_cut_in_halves),
        cmocka_unit_test(a_long_chain_of_calls_is_cut_at_its_start),
        cmocka_unit_test(a_binder_may_be_named_like_a_form),
        cmocka_unit_test(methods_are_inlined_and_their_class_goes),
        cmocka_unit_test(an_import_is_reduced_with_the_program),
        cmocka_unit_test(patterns_that_bind_and_imports_by_path_are_reduced),
        cmocka_unit_test(without_a_command_it_keeps_the_failure_of_diff),
        cmocka_unit_test(an_endless_program_stays_endless),
        cmocka_unit_test(the_input_is_never_overwritten),
        cmocka_unit_test(what_cannot_be_reduced_is_refused),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
