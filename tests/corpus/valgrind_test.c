/* Valgrind finds no error and no leak in `--alloc=malloc` builds: of a sample, or of the programs named. */
#include "base/paths.h"
#include "tests/support.h"

enum { FOUND_BY_VALGRIND = 99 };

static const char *const sample[] = {AIL_SOURCE_DIR "/examples/spreadsheet.ail",
                                     AIL_SOURCE_DIR "/examples/wordcount.ail",
                                     AIL_SOURCE_DIR "/tests/language/programs/unwinding.ail",
                                     AIL_SOURCE_DIR "/tests/language/programs/exit_status.ail", NULL};
static GPtrArray *programs;

static Finished run_under_valgrind(const char *path) {
    g_auto(Finished) built =
        expect_status(0, AIL("aot", "--alloc=malloc", "--no-verify", path, "-o", "program"));
    g_autofree char *input = path_with_suffix(path, ".stdin");
    return process_run(ARGV("valgrind", "--leak-check=full", "--error-exitcode=99", "./program"),
                       g_file_test(input, G_FILE_TEST_EXISTS) ? input : "/dev/null");
}

static void malloc_builds_are_clean(void **state) {
    (void)state;
    for (guint i = 0; i < programs->len; i++) {
        print_message("%s\n", (char *)programs->pdata[i]);
        g_auto(Finished) run = run_under_valgrind(programs->pdata[i]);
        assert_contains(run.err, "ERROR SUMMARY: 0 errors");
    }
}

static void valgrind_sees_a_leaked_object(void **state) {
    (void)state;
    write_leaking_mir("leak.mir");
    g_auto(Finished) run = run_under_valgrind("leak.mir");
    assert_int_equal(run.status, FOUND_BY_VALGRIND);
    assert_contains(run.err, "definitely lost in loss record");
}

int main(int argc, char **argv) {
    programs = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = argc > 1 ? (const char *const *)argv + 1 : sample; *path; path++)
        g_ptr_array_add(programs, g_canonicalize_filename(*path, NULL));
    const struct CMUnitTest tests[] = {cmocka_unit_test(malloc_builds_are_clean),
                                       cmocka_unit_test(valgrind_sees_a_leaked_object)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
