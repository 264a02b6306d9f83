/* Each engine passes and receives every C type alike, and `ail diff` makes a call with IO only once. */
#include "tests/support.h"

#define TYPES AIL_SOURCE_DIR "/tests/foreign/types.ail"

static void both_interpreters_pass_every_type(G_GNUC_UNUSED void **state) {
    expect_message(0, "all passed", AIL("eval", "-L", PROBE_FOLDER, TYPES));
    expect_message(0, "all passed", AIL("eval", "-O0", "--heap=debug", "-L", PROBE_FOLDER, TYPES));
}

static void native_code_passes_every_type_and_valgrind_is_clean(G_GNUC_UNUSED void **state) {
    g_auto(Finished) built = expect_status(0, AIL("aot", "--alloc=malloc", "-L", PROBE_FOLDER, TYPES));
    expect_message(0, "all passed", ARGV("valgrind", "--leak-check=full", "--error-exitcode=99", "./types"));
}

static void every_kind_of_result_is_replayed(G_GNUC_UNUSED void **state) {
    write_file("copy.stdout", "all passed\n");
    g_autofree char *source = read_file(TYPES);
    write_file("copy.ail", source);
    expect_message(0, "ok ",
                   AIL("diff", "--allow-external", "--verify-each", "-L", PROBE_FOLDER, "copy.ail"));
}

static void a_call_with_io_needs_permission_under_diff(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = expect_status(1, AIL("diff", "-L", PROBE_FOLDER, TYPES));
    assert_contains(run.out,
                    "the foreign call `same_u64` has effects that cannot be contained; --allow-external");
    assert_contains(run.out, "extern \"same_u64\" \"-1\" at " TYPES ":");
}

static void write_program(const char *declarations, const char *body) {
    g_autofree char *text = g_strdup_printf("(module program %s\n(fn main (type (fn-type (params) (ret (con "
                                            "Unit)) (effects IO))) (params) (body\n%s)))",
                                            declarations, body);
    write_file("program.ail", text);
}

static void runs_that_ask_for_different_calls_fail(G_GNUC_UNUSED void **state) {
    write_program("(extern not_really_pure (from \"c\" \"getpid\") (params) (ret i32))"
                  "(extern seed (from \"c\" \"srand\") (params u32) (ret void) (effects IO))",
                  "(app seed (app not_really_pure))");
    expect_message(1, "request 1 to the system differs", AIL("diff", "--allow-external", "program.ail"));
}

static void a_crash_in_a_pure_call_is_named(G_GNUC_UNUSED void **state) {
    write_program("(extern give_up (from \"probe\" \"give_up\") (params) (ret i32))",
                  "(app print (app give_up))");
    g_auto(Finished) run = expect_status(1, AIL("diff", "-L", PROBE_FOLDER, "program.ail"));
    assert_contains(run.out, "crash in the foreign call `give_up`");
    assert_contains(run.out, "at program.ail:3:12");
}

static void what_c_prints_is_not_compared(G_GNUC_UNUSED void **state) {
    write_program("(extern chatter (from \"probe\" \"chatter\") (params i32) (ret i32))"
                  "(extern write (from \"c\" \"write\") (params i32 bytes u64) (ret i64) (effects IO))",
                  "(let _ (app chatter 1)) (app print (app chatter 2)) (app print (app write 1 \"raw\" 3))");
    expect_message(0, "ok ", AIL("diff", "--allow-external", "-L", PROBE_FOLDER, "program.ail"));
}

static unsigned occurrences(const char *text, const char *part) {
    g_auto(GStrv) parts = g_strsplit(text, part, -1);
    return g_strv_length(parts) - 1;
}

static void only_pure_calls_are_dropped_or_shared(G_GNUC_UNUSED void **state) {
    write_program("(extern pure (from \"c\" \"labs\") (params i64) (ret i64))"
                  "(extern acts (from \"c\" \"llabs\") (params i64) (ret i64) (effects IO))",
                  "(let n (do io/now)) (let _ (app pure 1)) (let _ (app acts 1))"
                  "(app print (list (app pure n) (app pure n) (app acts n) (app acts n)))");
    g_auto(Finished) code = expect_status(0, AIL("aot", "--emit=llvm", "-o", "-", "program.ail"));
    assert_int_equal(occurrences(code.out, "call i64 @\"\\01labs\""), 1);
    assert_true(occurrences(code.out, "call i64 @\"\\01llabs\"") >= 3);
}

static void the_verifier_checks_the_words_of_a_call(G_GNUC_UNUSED void **state) {
    write_file("call.mir", "(mir counted) (symbol abs \"c\" \"abs\" (params i32) i32)"
                           "(fn main (params) (results) (%n = foreign abs 1.5) (return))");
    expect_message(1, "has type `float`, but `int` is expected", AIL("check", "call.mir"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_interpreters_pass_every_type),
        cmocka_unit_test(native_code_passes_every_type_and_valgrind_is_clean),
        cmocka_unit_test(every_kind_of_result_is_replayed),
        cmocka_unit_test(a_call_with_io_needs_permission_under_diff),
        cmocka_unit_test(runs_that_ask_for_different_calls_fail),
        cmocka_unit_test(a_crash_in_a_pure_call_is_named),
        cmocka_unit_test(what_c_prints_is_not_compared),
        cmocka_unit_test(only_pure_calls_are_dropped_or_shared),
        cmocka_unit_test(the_verifier_checks_the_words_of_a_call),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
