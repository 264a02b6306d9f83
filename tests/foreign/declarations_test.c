/* Wrong declarations and missing libraries are refused where they stand, and the tools know both forms. */
#include "tests/support.h"

#include <sys/stat.h>
#include <unistd.h>

#define MAIN(body)                                                                                           \
    "(fn main (type (fn-type (params) (ret (con Unit)) (effects IO))) (params) (body " body "))"
#define FROM "(from \"c\" \"f\") "

static void write_module(const char *declarations) {
    g_autofree char *text = g_strdup_printf("(module m\n%s)\n", declarations);
    write_file("m.ail", text);
}

static void a_wrong_declaration_gets_one_error_that_names_the_cause(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"(extern f " FROM "(params int) (ret void))", "C's `int` is `i32`"},
        {"(extern f " FROM "(params (con Int)) (ret void))", "expected a C type"},
        {"(extern f " FROM "(params Int) (ret void))", "`Int` is not a handle"},
        {"(extern f " FROM "(params File) (ret void) (effects IO))", "`File` is not a handle"},
        {"(extern f " FROM "(params Absent) (ret void))", "unknown type `Absent`"},
        {"(extern f " FROM "(params void) (ret void))", "a parameter cannot be `void`"},
        {"(extern f " FROM "(params (out void)) (ret void))", "`out` takes"},
        {"(extern f " FROM "(params (inout text)) (ret void))", "`inout` takes"},
        {"(extern f " FROM "(params (close ptr)) (ret void))", "`close` takes a handle"},
        {"(extern f " FROM "(params (text \"free\")) (ret void))", "only a result is freed"},
        {"(extern f " FROM "(params) (ret buffer))", "not a result"},
        {"(extern f " FROM "(params (out ptr)) (ret void))", "cannot mention a `ptr`"},
        {"(extern f " FROM "(params) (ret void) (effects Mut))", "one effect is `IO`"},
        {"(extern f " FROM "(params))", "has no `(ret ...)`"},
        {"(extern f (from \"\" \"f\") (params) (ret void))", "a library's name cannot be empty"},
        {"(extern f (from \"c\" \"f\\0g\") (params) (ret void))", "a symbol's name cannot hold a NUL"},
        {"(handle H)", "has no `(from ...)`"},
        {"(handle H " FROM ") (extern f " FROM "(params) (ret H) (effects IO))" MAIN("(app print (app f))"),
         "Show"},
        {"(extern f " FROM "(params) (ret i8) (effects IO)) (const c (type (con Int)) (body (app f)))", "IO"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_module(cases[i][0]);
        g_auto(Finished) run = expect_status(1, AIL("check", "m.ail"));
        assert_contains(run.err, cases[i][1]);
        assert_true(g_str_has_prefix(run.err, "m.ail:2:"));
        assert_ptr_equal(g_strrstr(run.err, ": error: "), g_strstr_len(run.err, -1, ": error: "));
    }
}

static void a_missing_library_stops_every_engine_before_the_program_starts(G_GNUC_UNUSED void **state) {
    write_module(
        "(extern f (from \"absent\" \"f\") (params) (ret i8))" MAIN("(app print 1) (app print (app f))"));
    for (const char *const *verb = ARGV("eval", "aot"); *verb; verb++) {
        g_auto(Finished) run = expect_status(1, AIL(*verb, "m.ail"));
        assert_contains(run.err, "m.ail:2:11: error: cannot load the library `absent`");
        assert_contains(run.err, "`libabsent.so`");
        assert_contains(run.err, "-L DIR");
        assert_string_equal(run.out, "");
    }
    expect_message(1, "cannot load the library `absent`", AIL("diff", "m.ail"));
    g_auto(Finished) checked = expect_status(0, AIL("check", "m.ail"));
}

static void a_library_that_cannot_be_loaded_gets_other_advice(G_GNUC_UNUSED void **state) {
    write_file("libscript.so", "INPUT(libscript.so.1)\n");
    write_module("(extern f (from \"script\" \"f\") (params) (ret i8))" MAIN("(app print (app f))"));
    expect_message(1, "if it is a linker script, name the real file", AIL("eval", "-L.", "m.ail"));
}

static void only_what_the_program_can_reach_must_exist(G_GNUC_UNUSED void **state) {
    write_module("(extern f (from \"absent\" \"f\") (params) (ret i8))"
                 "(fn unused (type (fn-type (params) (ret (con Int)))) (params) (body (app f)))" MAIN(
                     "(app print 1)"));
    expect_message(0, "1\n", AIL("eval", "m.ail"));
    write_module("(handle H (from \"c\" \"absent\"))"
                 "(extern f (from \"c\" \"tmpfile\") (params) (ret H) (effects IO))" MAIN("(let _ (app f))"));
    expect_message(1, "m.ail:2:11: error: the library `c` has no symbol `absent`", AIL("eval", "m.ail"));
}

static void a_symbol_that_the_engines_would_bind_differently_is_refused(G_GNUC_UNUSED void **state) {
    write_module("(extern f (from \"c\" \"rt_flush\") (params) (ret i8))" MAIN("(app print (app f))"));
    expect_message(1, "a compiled program has a symbol of that name", AIL("eval", "m.ail"));
    g_auto(Finished) copied = expect_status(0, ARGV("cp", PROBE_LIBRARY, "libcopy.so"));
    write_module(
        "(extern f (from \"probe\" \"same_i8\") (params i8) (ret i8))"
        "(extern g (from \"copy\" \"same_i8\") (params i8) (ret i8))" MAIN("(app print (app f (app g 1)))"));
    expect_message(1, "cannot call `same_i8` of both", AIL("eval", "-L.", "-L", PROBE_FOLDER, "m.ail"));
}

static void names_and_folders_stay_text(G_GNUC_UNUSED void **state) {
    assert_int_equal(mkdir("-a, b", S_IRWXU), 0);
    assert_int_equal(symlink(PROBE_LIBRARY, "-a, b/lib-o x.so"), 0);
    assert_int_equal(symlink(PROBE_LIBRARY, "-a, b/libprobe.so"), 0); /* its soname */
    write_module("(extern f (from \"-o x\" \"same_i8\") (params i8) (ret i8))" MAIN("(app print (app f 5))"));
    expect_message(0, "5\n", AIL("eval", "-L-a, b", "m.ail"));
    g_auto(Finished) built = expect_status(0, AIL("aot", "-L-a, b", "m.ail"));
    expect_message(0, "5\n", ARGV("env", "-C", "-a, b", "../m"));
}

static void fmt_and_doc_know_the_declarations(G_GNUC_UNUSED void **state) {
    write_module("(handle   Db (doc \"A database.\")\n(from \"db\" \"close\"))"
                 "(extern open\n(from \"db\" \"open\") (params text (out Db)) (ret i32) (effects IO))");
    g_auto(Finished) formatted = expect_status(0, AIL("fmt", "m.ail"));
    assert_file_holds(
        "m.ail", "(module m\n  (handle Db (doc \"A database.\") (from \"db\" \"close\"))\n\n"
                 "  (extern open (from \"db\" \"open\") (params text (out Db)) (ret i32) (effects IO)))\n");
    g_auto(Finished) page = expect_status(0, AIL("doc", "m.ail"));
    assert_contains(page.out, "(handle Db (from \"db\" \"close\"))\n    A database.\n");
    assert_contains(page.out, "(params (con Str)) (ret (con Pair (con Int) (con Option (con Db))))");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_declaration_gets_one_error_that_names_the_cause),
        cmocka_unit_test(a_missing_library_stops_every_engine_before_the_program_starts),
        cmocka_unit_test(a_library_that_cannot_be_loaded_gets_other_advice),
        cmocka_unit_test(only_what_the_program_can_reach_must_exist),
        cmocka_unit_test(a_symbol_that_the_engines_would_bind_differently_is_refused),
        cmocka_unit_test(names_and_folders_stay_text),
        cmocka_unit_test(fmt_and_doc_know_the_declarations),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
