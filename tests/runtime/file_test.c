/* Under an overlay a program sees what it would see without one, and no real file changes. */
#include "base/paths.h"
#include "runtime/request.h"
#include "tests/runtime/fixture.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The overlay remembers its files by this descriptor, so it stays open. */
static int overlay_folder(void) {
    static int folder;
    if (!folder) folder = open(g_mkdtemp((char[]){"overlayXXXXXX"}), O_PATH);
    return folder;
}

static void expect_access(RtStr *result, bool failed, const char *text) {
    assert_int_equal(rt_request_failed(), failed);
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
    rt_options.overlay_fd = overlay_folder();
    write_and_read_back();
    rt_options.overlay_fd = 0;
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
    assert_true(rt_request_failed());
    assert_false(g_file_test("cut", G_FILE_TEST_EXISTS));
}

/* ---- The same random operations on the disk and on the overlay ---- */

static void plant_tree(const char *top) {
    const char *const files[] = {"a", "b/a", "b/b/c"}, *const links[][2] = {
                                                           {"b", "c"}, {"../a", "b/c"}, {"none", "b/b/a"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(top, files[i], NULL);
        write_file(path, files[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        g_autofree char *path = g_build_filename(top, links[i][1], NULL);
        assert_int_equal(symlink(links[i][0], path), 0);
    }
}

static RtStr *random_path(GRand *random, const char *top) {
    static const char *const steps[] = {"/a", "/b", "/c", "/d", "/a", "/b", "/c", "/d", "/b/..", "/.", "/"};
    GString *path = g_string_new(top);
    g_string_append(path, steps[g_rand_int_range(random, 0, 4)]);
    for (int more = g_rand_int_range(random, 0, 3); more > 0; more--)
        g_string_append(path, steps[g_rand_int_range(random, 0, G_N_ELEMENTS(steps))]);
    RtStr *text = borrowed_str(path->str, path->len);
    g_string_free(path, TRUE);
    return text;
}

static RtStr *append_to(RtStr *path) {
    RtStr *error = rt_open_path(path, RT_APPEND);
    if (rt_request_failed()) return error;
    rt_release(&error->object);
    RtResource *file = rt_opened_file(path);
    error = rt_write_to(file, STR("+"));
    rt_release(&file->object);
    return error;
}

static RtStr *operate(GRand *random, int operation, RtStr *path, RtStr *other) {
    switch (operation) {
    case 0: return rt_read_file(path);
    case 1: return rt_write_file(path, g_rand_boolean(random) ? STR("one") : STR("other"));
    case 2: return rt_list_names(path);
    case 3: return rt_examine_path(path);
    case 4: return rt_make_folders(path);
    case 5: return rt_remove_path(path);
    case 6: return append_to(path);
    default: return rt_rename_path(path, other);
    }
}

/* A line for each operation. Errors may differ where several apply, so only a failure as such is compared. */
static char *history(uint32_t seed, const char *top) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *lines = g_string_new(NULL);
    for (int step = 0; step < 60; step++) {
        RtStr *path = random_path(random, top), *other = random_path(random, top);
        int operation = g_rand_int_range(random, 0, 9);
        RtStr *result = operate(random, operation, path, other);
        bool failed = rt_request_failed();
        g_autofree char *text = failed ? g_strdup("failed") : g_strndup(result->bytes, (gsize)result->length);
        g_auto(GStrv) parts = g_strsplit(text, "/", 0);
        qsort((void *)parts, g_strv_length(parts), sizeof *parts, compare_paths);
        g_autofree char *sorted = g_strjoinv(" ", parts);
        int skipped = (int)strlen(top);
        g_string_append_printf(lines, "%d %.*s %.*s: %s %d\n", operation, (int)path->length - skipped,
                               path->bytes + skipped, (int)other->length - skipped, other->bytes + skipped,
                               sorted, operation == 3 && !failed ? (int)rt_answer_number(0) : 0);
        rt_release(&result->object);
    }
    return g_string_free(lines, FALSE);
}

static void the_overlay_answers_as_the_disk_does(void **state) {
    (void)state;
    plant_tree("untouched/1/2/3");
    for (uint32_t seed = 0; seed < 200; seed++) {
        /* The trees lie deep enough that no path climbs out of them. */
        g_autofree char *real = g_strdup_printf("real%u/1/2/3", seed),
                        *seen = g_strdup_printf("seen%u/1/2/3", seed);
        plant_tree(real);
        plant_tree(seen);
        g_autofree char *on_disk = history(seed, real);
        rt_options.overlay_fd = overlay_folder();
        g_autofree char *on_overlay = history(seed, seen);
        rt_options.overlay_fd = 0;
        g_auto(GStrv) wanted = g_strsplit(on_disk, "\n", 0), got = g_strsplit(on_overlay, "\n", 0);
        for (size_t i = 0; wanted[i]; i++) assert_string_equal(got[i], wanted[i]);
    }
    g_auto(Finished) same = expect_status(
        0, ARGV("sh", "-c", "for tree in seen*; do diff -r --no-dereference untouched $tree || exit; done"));
}

int run_file_tests(void) {
    const struct CMUnitTest tests[] = {
        HEAP_TEST(an_overlay_takes_the_writes),
        HEAP_TEST(without_an_overlay_files_change),
        HEAP_TEST(the_overlay_answers_as_the_disk_does),
        HEAP_TEST(a_nul_does_not_cut_a_path_short),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
