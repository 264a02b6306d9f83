/* The everyday workloads of the benchmark print what their C peers print, at a small size. */
#include "tests/support.h"

#define WORKLOADS AIL_SOURCE_DIR "/bench/everyday"

static void check_workload(const char *name) {
    g_autofree char *source = g_strdup_printf(WORKLOADS "/%s/%s.ail", name, name);
    g_autofree char *size_path = g_strdup_printf(WORKLOADS "/%s/%s.args", name, name);
    g_autofree char *expected_path = g_strdup_printf(WORKLOADS "/%s/%s.stdout", name, name);
    g_autofree char *size = read_file(size_path);
    g_auto(Finished) build = expect_status(0, AIL("aot", source, "-o", "workload"));
    g_auto(Finished) run = expect_status(0, ARGV("./workload", g_strchomp(size)));
    assert_file_holds(expected_path, run.out);
}

static void each_native_build_prints_the_recorded_output(void **state) {
    (void)state;
    g_autoptr(GDir) folder = g_dir_open(WORKLOADS, 0, NULL);
    assert_non_null(folder);
    int count = 0;
    for (const char *name = NULL; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(WORKLOADS, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) continue; /* code that the peers have in common */
        check_workload(name);
        count++;
    }
    assert_true(count >= 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_native_build_prints_the_recorded_output)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
