/* Every output of `ail`, and of the programs that it runs, goes through links and special files unharmed. */
#include "tests/support.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHELL(script) ARGV("sh", "-c", script, AIL_BINARY)

/* Each writes the file `out`, with this text in it. */
static const struct {
    const char *const *command;
    const char *text;
} writers[] = {
    {AIL("aot", "-O0", "--emit=llvm", "-o", "out", "small.ail"), "define "},
    {AIL("diff", "-O0", "--junit", "out", "small.ail"), "<testsuites>"},
    {AIL("reduce", "--test", "true", "-o", "out", "small.ail"), "(module "},
    {AIL("eval", "writer.ail", "--", "out"), "second\n"},
};

static int write_programs(void **state) {
    int status = workspace_create(state);
    write_main("small.ail", "(app print 1)");
    write_main("writer.ail", "(seq (app print \"first\")"
                             "  (app print (do io/write_file (app list_get (do io/args) 0) \"second\\n\")))");
    return status;
}

static void expect_text_in(const char *path, const char *text) {
    g_autofree char *content = read_file(path);
    assert_contains(content, text);
}

static void links_of_both_kinds_are_kept(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        write_file("target", "old");
        assert_int_equal(link("target", "hard") | symlink("target", "out"), 0);
        g_auto(Finished) run = expect_status(0, writers[i].command);
        assert_true(g_file_test("out", G_FILE_TEST_IS_SYMLINK));
        expect_text_in("hard", writers[i].text);
        assert_int_equal(unlink("out") | unlink("hard"), 0);
    }
}

static int open_new_fifo(const char *path) {
    assert_int_equal(mkfifo(path, S_IRUSR | S_IWUSR), 0);
    int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    assert_true(fcntl(fd, F_SETPIPE_SZ, 1 << 20) > 0); /* so that no writer waits */
    return fd;
}

static void a_fifo_is_written_and_not_replaced(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        int fifo = open_new_fifo("out");
        g_auto(Finished) run = expect_status(0, writers[i].command);
        g_autofree char *text = g_malloc0(1 << 20);
        assert_true(read(fifo, text, (1 << 20) - 1) > 0);
        assert_contains(text, writers[i].text);
        assert_int_equal(close(fifo) | unlink("out"), 0);
    }
}

static void diff_writes_to_no_real_fifo(void **state) {
    (void)state;
    int fifo = open_new_fifo("fifo");
    expect_message(0, "ok ", AIL("diff", "writer.ail", "--", "fifo"));
    char byte = 0;
    assert_int_equal(read(fifo, &byte, 1), -1);
    close(fifo);
}

static void a_write_to_the_own_stdout_adds_to_it(void **state) {
    (void)state;
    write_file("log", "before\n");
    g_auto(Finished) run = expect_status(0, SHELL("\"$0\" eval writer.ail -- /proc/self/fd/1 >>log &&"
                                                  "\"$0\" aot --run writer.ail -- log >>log"));
    assert_file_holds("log", "before\nfirst\nsecond\nOk(unit)\nfirst\nsecond\nOk(unit)\n");

    write_file("writer.stdout", "first\nsecond\nOk(unit)\n");
    expect_message(0, "ok ", AIL("diff", "writer.ail", "--", "/proc/self/fd/1"));
    unlink("writer.stdout");

    g_auto(Finished) both = expect_status(0, AIL("diff", "--junit", "/proc/self/fd/1", "small.ail"));
    assert_true(g_str_has_prefix(both.out, "ok "));
    assert_contains(both.out, "\n<?xml");
}

static void a_bad_destination_is_refused_before_the_work(void **state) {
    (void)state;
    mkdir("folder", S_IRWXU);
    g_auto(Finished) run = expect_status(1, AIL("diff", "--junit", "folder", "small.ail"));
    assert_contains(run.err, "cannot write folder: it is a folder");
    assert_string_equal(run.out, "");
    /* Without clang, the work itself would fail. */
    expect_message(1, "cannot write none/out: No such file",
                   ARGV("env", "PATH=/nonexistent", AIL_BINARY, "aot", "-o", "none/out", "small.ail"));
    expect_message(1, "small.ail/failures: Not a directory",
                   AIL("fuzz", "--count", "1", "--out", "small.ail/failures"));
}

/* The file is at the limit on sizes, which the other files of the run stay under. */
static void a_full_stdout_is_reported_with_its_reason(void **state) {
    (void)state;
    write_file("full", "");
    assert_int_equal(truncate("full", 1 << 30), 0);
    for (const char *const *command = ARGV("mir", "diff"); *command; command++)
        expect_message(1, "cannot write to stdout: File too large",
                       ARGV("sh", "-c", "trap '' XFSZ; ulimit -f 1000000; \"$0\" \"$1\" small.ail >>full",
                            AIL_BINARY, *command));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_of_both_kinds_are_kept),
        cmocka_unit_test(a_fifo_is_written_and_not_replaced),
        cmocka_unit_test(diff_writes_to_no_real_fifo),
        cmocka_unit_test(a_write_to_the_own_stdout_adds_to_it),
        cmocka_unit_test(a_bad_destination_is_refused_before_the_work),
        cmocka_unit_test(a_full_stdout_is_reported_with_its_reason),
    };
    return cmocka_run_group_tests(tests, write_programs, workspace_remove);
}
