/* Under an overlay a program sees what it would see without one, and no real file changes. */
#include "tests/runtime/fixture.h"

static void expect_access(RtStr *result, bool failed, const char *text) {
    assert_int_equal(rt_file_failed(), failed);
    expect_str(result, text);
}

static void write_and_read_back(void) {
    write_file("folder/old", "old");
    expect_access(rt_read_file(STR("folder/old")), false, "old");
    expect_access(rt_write_file(STR("folder/old"), STR("replaced")), false, "");
    expect_access(rt_read_file(STR("folder/../folder/old")), false, "replaced");
    expect_access(rt_write_file(STR("new"), STR("made")), false, "");
    expect_access(rt_read_file(STR("./new")), false, "made");

    expect_access(rt_read_file(STR("folder")), true, "folder: Is a directory");
    expect_access(rt_write_file(STR("folder"), STR("")), true, "folder: Is a directory");
    expect_access(rt_write_file(STR("none/x"), STR("")), true, "none/x: No such file or directory");
    expect_access(rt_write_file(STR(""), STR("")), true, ": No such file or directory");
    expect_access(rt_write_file(STR("folder/old/x"), STR("")), true, "folder/old/x: Not a directory");
}

static void an_overlay_takes_the_writes(void **state) {
    (void)state;
    rt_options.overlay = "overlay";
    write_and_read_back();
    rt_options.overlay = NULL;
    assert_file_holds("folder/old", "old");
    assert_false(g_file_test("new", G_FILE_TEST_EXISTS));
}

static void without_an_overlay_files_change(void **state) {
    (void)state;
    write_and_read_back();
    assert_file_holds("folder/old", "replaced");
}

static void a_nul_does_not_cut_a_path_short(void **state) {
    (void)state;
    rt_release(&rt_write_file(STR("cut\0short"), STR(""))->object);
    assert_true(rt_file_failed());
    assert_false(g_file_test("cut", G_FILE_TEST_EXISTS));
}

int run_file_tests(void) {
    const struct CMUnitTest tests[] = {
        HEAP_TEST(an_overlay_takes_the_writes),
        HEAP_TEST(without_an_overlay_files_change),
        HEAP_TEST(a_nul_does_not_cut_a_path_short),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
