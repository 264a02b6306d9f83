/* Saving a file loses nothing: not the old text after a failure, and not a link, an owner or a mode. */
#include "runtime/save.h"
#include "tests/runtime/fixture.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static bool save_as(const char *path, const char *text, RtSaveOptions options) {
    RtDestination destination;
    return rt_find_destination(path, &destination) && rt_save(&destination, text, strlen(text), options);
}

static bool save(const char *path, const char *text) {
    return save_as(path, text, (RtSaveOptions){0});
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void a_reader_of_the_old_file_never_sees_half_of_the_new(void **state) {
    (void)state;
    write_file("alone/file", "old");
    int reader = open("alone/file", O_RDONLY);
    assert_true(save("alone/file", "new"));
    char seen[4] = "";
    assert_int_equal(read(reader, seen, 3), 3);
    close(reader);
    assert_string_equal(seen, "old");
    assert_file_holds("alone/file", "new");
    assert_int_equal(unlink("alone/file"), 0);
    assert_int_equal(rmdir("alone"), 0); /* no temporary file is left */
}

static void symbolic_links_are_followed_even_to_a_new_file(void **state) {
    (void)state;
    write_file("links/other", "");
    assert_int_equal(symlink("target", "links/second"), 0);
    assert_int_equal(symlink("links/second", "first"), 0);
    assert_true(save("first", "made"));
    assert_file_holds("links/target", "made");
    assert_true(save("first", "replaced"));
    assert_file_holds("links/target", "replaced");
    assert_true(S_ISLNK(status_of("first").st_mode) && S_ISLNK(status_of("links/second").st_mode));

    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(save("loop", ""));
    assert_int_equal(errno, ELOOP);
}

static void hard_links_stay_one_file(void **state) {
    (void)state;
    write_file("one", "medium");
    assert_int_equal(link("one", "two"), 0);
    for (const char *const *text = ARGV("a good deal longer", "short", ""); *text; text++) {
        assert_true(save("one", *text));
        assert_file_holds("two", *text);
    }
}

static void the_mode_is_kept_and_an_executable_can_be_run(void **state) {
    (void)state;
    mode_t mask = umask(027);
    assert_true(save("mode", ""));
    assert_int_equal(status_of("mode").st_mode & ALLPERMS, 0640);
    assert_int_equal(chmod("mode", 0604), 0);
    assert_true(save("mode", ""));
    assert_int_equal(status_of("mode").st_mode & ALLPERMS, 0604);
    assert_true(save_as("mode", "", (RtSaveOptions){.is_executable = true}));
    assert_int_equal(status_of("mode").st_mode & ALLPERMS, 0705);
    umask(mask);
}

static void a_write_that_does_not_fit_leaves_the_old_text(void **state) {
    (void)state;
    write_file("replaced", "old");
    write_file("overwritten", "old, and longer than the limit");
    assert_int_equal(link("overwritten", "its-link"), 0);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, limit.rlim_max});
    bool saved =
        save("replaced", "nine long") || save("overwritten", "nine long") || save("absent", "nine long");
    int reason = errno;
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(saved);
    assert_int_equal(reason, EFBIG);
    assert_file_holds("replaced", "old");
    assert_file_holds("overwritten", "old, and longer than the limit");
    assert_false(g_file_test("absent", G_FILE_TEST_EXISTS));
}

/* Permissions do not bind root, so a child gives that up. */
static void permissions_decide_between_overwriting_and_refusing(void **state) {
    (void)state;
    write_file("locked/open", "old");
    write_file("locked/read-only", "old");
    bool is_root = geteuid() == 0;
    if (is_root) assert_int_equal(chown("locked/open", NOBODY, NOBODY), 0);
    assert_int_equal(chmod("locked/read-only", 0444) | chmod("locked", 0555), 0);
    pid_t child = fork();
    if (child == 0) {
        if (chdir("locked") != 0 || (is_root && setuid(NOBODY) != 0)) _exit(2);
        _exit(!save("open", "new") || save("read-only", "new") || save("absent", "new"));
    }
    int status = -1;
    waitpid(child, &status, 0);
    chmod("locked", S_IRWXU);
    assert_int_equal(status, 0);
    assert_file_holds("locked/open", "new");
    assert_file_holds("locked/read-only", "old");

    uid_t owner = status_of("locked/open").st_uid;
    assert_true(save("locked/open", "newer"));
    assert_int_equal(status_of("locked/open").st_uid, owner);
}

static void a_file_named_by_its_descriptor_stays_the_open_one(void **state) {
    (void)state;
    int fd = open("held", O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    assert_true(save(path, "new"));
    assert_int_equal(lseek(fd, 0, SEEK_END), 3);
    close(fd);
}

int run_save_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_of_the_old_file_never_sees_half_of_the_new),
        cmocka_unit_test(symbolic_links_are_followed_even_to_a_new_file),
        cmocka_unit_test(hard_links_stay_one_file),
        cmocka_unit_test(the_mode_is_kept_and_an_executable_can_be_run),
        cmocka_unit_test(a_write_that_does_not_fit_leaves_the_old_text),
        cmocka_unit_test(permissions_decide_between_overwriting_and_refusing),
        cmocka_unit_test(a_file_named_by_its_descriptor_stays_the_open_one),
    };
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
