/* `ail fmt` replaces a file whole, with its permissions, and touches nothing that it should not. */
#include "tests/support.h"

#include <sys/stat.h>
#include <unistd.h>

static const char messy[] = "(module   m ; note\r\n(test \"t\"\tunit))";
static const char tidy[] = "(module m ; note\n  (test \"t\"\n    unit))\n";

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void a_file_is_replaced_and_keeps_its_permissions(G_GNUC_UNUSED void **state) {
    const mode_t modes[] = {0600, 0777, 0444};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        write_file("-a b.ail", messy);
        assert_int_equal(chmod("-a b.ail", modes[i]), 0);
        ino_t before = status_of("-a b.ail").st_ino;
        expect_message(0, "", AIL("fmt", "-a b.ail"));
        assert_file_holds("-a b.ail", tidy);
        assert_int_equal(status_of("-a b.ail").st_mode & ALLPERMS, modes[i]);
        assert_int_not_equal(status_of("-a b.ail").st_ino, before);
    }
}

static void a_tidy_file_is_not_written(G_GNUC_UNUSED void **state) {
    write_file("tidy.ail", tidy);
    ino_t before = status_of("tidy.ail").st_ino;
    expect_message(0, "", AIL("fmt", "tidy.ail"));
    assert_int_equal(status_of("tidy.ail").st_ino, before);
}

static void a_link_stays_a_link(G_GNUC_UNUSED void **state) {
    write_file("target.ail", messy);
    assert_int_equal(symlink("target.ail", "link.ail"), 0);
    expect_message(0, "", AIL("fmt", "link.ail"));
    assert_true(S_ISLNK(status_of("link.ail").st_mode));
    assert_file_holds("target.ail", tidy);
}

static void a_file_that_does_not_parse_is_left_and_the_rest_are_formatted(G_GNUC_UNUSED void **state) {
    const char *broken = "(module   m (test \"t\" unit)";
    write_file("folder/a.ail", broken);
    write_file("folder/deeper/b.ail", messy);
    write_file("folder/c.mir", messy);
    expect_message(1, "folder/a.ail:1:28: error: missing `)`", AIL("fmt", "folder"));
    assert_file_holds("folder/a.ail", broken);
    assert_file_holds("folder/deeper/b.ail", tidy);
    assert_file_holds("folder/c.mir", messy);
}

static void check_only_lists_the_files_that_differ(G_GNUC_UNUSED void **state) {
    write_file("checked/messy.ail", messy);
    write_file("checked/tidy.ail", tidy);
    g_auto(Finished) run = expect_status(1, AIL("fmt", "--check", "checked"));
    assert_string_equal(run.out, "checked/messy.ail\n");
    assert_file_holds("checked/messy.ail", messy);
}

static void a_dash_filters_stdin(G_GNUC_UNUSED void **state) {
    write_file("input", messy);
    g_auto(Finished) run = process_run(AIL("fmt", "-"), "input");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, tidy);
    g_auto(Finished) empty = expect_status(1, AIL("fmt", "-"));
    assert_string_equal(empty.out, "");
}

static void the_projects_own_programs_are_formatted(G_GNUC_UNUSED void **state) {
    g_auto(Finished) run = process_run(
        AIL("fmt", "--check", AIL_SOURCE_DIR "/std", AIL_SOURCE_DIR "/examples", AIL_SOURCE_DIR "/bench"),
        "/dev/null");
    assert_string_equal(run.out, "");
    assert_int_equal(run.status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_and_keeps_its_permissions),
        cmocka_unit_test(a_tidy_file_is_not_written),
        cmocka_unit_test(a_link_stays_a_link),
        cmocka_unit_test(a_file_that_does_not_parse_is_left_and_the_rest_are_formatted),
        cmocka_unit_test(check_only_lists_the_files_that_differ),
        cmocka_unit_test(a_dash_filters_stdin),
        cmocka_unit_test(the_projects_own_programs_are_formatted),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
