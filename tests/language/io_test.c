/* How a program meets the system, in both engines: its streams, its files, and running out of room.
 * The program is system.ail, whose first argument says what to do. */
#include "tests/support.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define PROGRAM AIL_SOURCE_DIR "/tests/language/system.ail"

enum { LARGE = 3 << 20, EXIT_EXHAUSTED = 102, HANG_MILLISECONDS = 60000 };

static const char *const oracle[] = {AIL_BINARY, "eval", PROGRAM, "--", NULL};
static const char *const native[] = {"./system", NULL};

/* A test's state is one of the two commands above. */
static GStrv command(void **state, const char *const *arguments) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, *state);
    g_strv_builder_addv(builder, (const char **)arguments);
    return g_strv_builder_end(builder);
}

static GPid start(void **state, const char *mode, int in, int out) {
    g_auto(GStrv) argv = command(state, ARGV(mode));
    return process_start((const char *const *)argv, in, out);
}

static Finished run(void **state, const char *const *arguments, const char *input, gssize length) {
    assert_true(g_file_set_contents("stdin", input, length, NULL));
    g_auto(GStrv) argv = command(state, arguments);
    return process_run((const char *const *)argv, "stdin");
}

static void assert_prints(void **state, const char *const *arguments, const char *input,
                          const char *expected) {
    g_auto(Finished) done = run(state, arguments, input, -1);
    assert_string_equal(done.err, "");
    assert_string_equal(done.out, expected);
    assert_int_equal(done.status, 0);
}

/* Every byte value, NUL and invalid UTF-8 among them, with a period that no buffer's size is a multiple of.
 */
static char *large_binary(void) {
    char *bytes = g_malloc(LARGE);
    for (size_t i = 0; i < LARGE; i++) bytes[i] = (char)(i % 257);
    return bytes;
}

static void empty_input_has_no_lines(void **state) {
    assert_prints(state, ARGV("lines"), "", "");
    assert_prints(state, ARGV("mixed"), "", "None0None\n");
}

static void a_line_loses_its_break_and_nothing_else(void **state) {
    assert_prints(state, ARGV("lines"), "\n\r\na\rb\r\r\n\xff\xc3\n\xef\xbb\xbf last\r",
                  "<><><a\rb\r><\xff\xc3><\xef\xbb\xbf last\r>");
    assert_prints(state, ARGV("mixed"), "one\r\ntwo\r\n", "Some(\"one\")5None\n");
}

static void lines_may_straddle_and_exceed_the_buffer(void **state) {
    g_autofree char *long_line = g_strnfill(LARGE, 'x');
    g_autoptr(GString) input = g_string_new(""), expected = g_string_new("");
    /* Three bytes a line, so that some CRLF is cut in two by a buffer of any power of two up to 256 KiB. */
    for (int i = 0; i < 1 << 18; i++) {
        g_string_append(input, "a\r\n");
        g_string_append(expected, "<a>");
    }
    g_string_append(input, long_line);
    g_string_append_printf(expected, "<%s>", long_line);
    assert_prints(state, ARGV("lines"), input->str, expected->str);
}

static void large_binary_input_passes_unchanged(void **state) {
    g_autofree char *bytes = large_binary();
    g_auto(Finished) done = run(state, ARGV("cat"), bytes, LARGE);
    assert_int_equal(done.out_length, LARGE);
    assert_true(memcmp(done.out, bytes, LARGE) == 0);
}

static void a_file_is_copied_unchanged_over_a_longer_one(void **state) {
    g_autofree char *bytes = large_binary(), *longer = g_strnfill(LARGE + 9, 'x'), *copy = NULL;
    assert_true(g_file_set_contents("fröm here", bytes, LARGE, NULL) &&
                g_file_set_contents("-to", longer, -1, NULL));
    assert_prints(state, ARGV("copy", "fröm here", "-to"), "", "Ok(unit)\n");
    size_t length = 0;
    assert_true(g_file_get_contents("-to", &copy, &length, NULL));
    assert_int_equal(length, LARGE);
    assert_true(memcmp(copy, bytes, LARGE) == 0);
}

static void a_file_error_gives_the_path_and_the_reason(void **state) {
    assert_prints(state, ARGV("copy", "absent", "to"), "", "absent: No such file or directory\n");
    assert_prints(state, ARGV("copy", ".", "to"), "", ".: Is a directory\n");
    assert_prints(state, ARGV("copy", "stdin", "no/to"), "", "Err(\"no/to: No such file or directory\")\n");
}

static void a_path_is_not_cut_short_at_a_nul(void **state) {
    assert_prints(state, ARGV("nul"), "", "[false, false]\n");
}

static void arguments_arrive_as_they_were_given(void **state) {
    g_auto(Finished) done = run(state, ARGV("", "--stats", "--", "a b", "é\xff"), "", 0);
    assert_string_equal(done.err, "[\"\", \"--stats\", \"--\", \"a b\", \"é\xff\"]");
    assert_string_equal(done.out, "");
}

static void assert_receives(int from, const char *expected) {
    char text[64] = "";
    for (size_t length = 0; length < strlen(expected); length++) {
        assert_int_equal(poll(&(struct pollfd){.fd = from, .events = POLLIN}, 1, HANG_MILLISECONDS), 1);
        assert_int_equal(read(from, text + length, 1), 1);
    }
    assert_string_equal(text, expected);
}

static void a_prompt_is_flushed_before_input_is_read(void **state) {
    int in[2], out[2];
    assert_int_equal(pipe2(in, O_CLOEXEC) | pipe2(out, O_CLOEXEC), 0);
    GPid child = start(state, "ask", in[0], out[1]);
    assert_receives(out[0], "name? ");
    assert_int_equal(write(in[1], "you\n", 4), 4);
    assert_receives(out[0], "hello you\nrest? ");
    close(in[1]);
    g_auto(Finished) done = process_wait(child);
    close(out[0]);
    assert_int_equal(done.status, 0);
}

static void a_full_disk_is_never_a_silent_success(void **state) {
    for (const char *const *mode = ARGV("one", "exit", "yes"); *mode; mode++) {
        g_auto(Finished) done =
            process_wait(start(state, *mode, open("/dev/null", O_RDONLY), open("/dev/full", O_WRONLY)));
        assert_in_range(done.status, 1, 127);
        assert_non_null(strstr(done.err, "No space left on device"));
    }
}

static void unreadable_input_is_not_taken_for_its_end(void **state) {
    g_auto(Finished) done =
        process_wait(start(state, "cat", open(".", O_RDONLY), open("/dev/null", O_WRONLY)));
    assert_in_range(done.status, 1, 127);
    assert_non_null(strstr(done.err, "Is a directory"));
}

static void a_closed_pipe_ends_the_program_quietly(void **state) {
    int out[2];
    assert_int_equal(pipe2(out, O_CLOEXEC), 0);
    GPid child = start(state, "yes", open("/dev/null", O_RDONLY), out[1]);
    assert_receives(out[0], "y\ny\n");
    close(out[0]);
    g_auto(Finished) done = process_wait(child);
    assert_string_equal(done.err, "");
    assert_true(done.status == 0 || done.status == 128 + SIGPIPE);
}

static void assert_runs_out(void **state, const char *way, const char *resource) {
    g_auto(Finished) done = run(state, ARGV("exhaust", way), "", 0);
    assert_int_equal(done.status, EXIT_EXHAUSTED);
    assert_string_equal(done.out, "before");
    assert_non_null(strstr(done.err, resource));
}

static void runaway_recursion_cannot_be_caught(void **state) {
    assert_runs_out(state, "stack", "stack");
}

static void an_impossible_size_runs_out_of_memory(void **state) {
    for (const char *const *way = ARGV("list", "str", "padding"); *way; way++)
        assert_runs_out(state, *way, "memory");
}

static int compile_program(void **state) {
    (void)state;
    g_auto(Finished) done = process_run(ARGV(AIL_BINARY, "aot", PROGRAM, "-o", "system"), "/dev/null");
    print_error("%s", done.err);
    return done.status;
}

#define IN_BOTH_ENGINES(test)                                                                                \
    {#test " (oracle)", test, NULL, NULL, (void *)oracle}, {                                                 \
        #test " (native)", test, NULL, NULL, (void *)native                                                  \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_BOTH_ENGINES(empty_input_has_no_lines),
        IN_BOTH_ENGINES(a_line_loses_its_break_and_nothing_else),
        IN_BOTH_ENGINES(lines_may_straddle_and_exceed_the_buffer),
        IN_BOTH_ENGINES(large_binary_input_passes_unchanged),
        IN_BOTH_ENGINES(a_file_is_copied_unchanged_over_a_longer_one),
        IN_BOTH_ENGINES(a_file_error_gives_the_path_and_the_reason),
        IN_BOTH_ENGINES(a_path_is_not_cut_short_at_a_nul),
        IN_BOTH_ENGINES(arguments_arrive_as_they_were_given),
        IN_BOTH_ENGINES(a_prompt_is_flushed_before_input_is_read),
        IN_BOTH_ENGINES(a_full_disk_is_never_a_silent_success),
        IN_BOTH_ENGINES(unreadable_input_is_not_taken_for_its_end),
        IN_BOTH_ENGINES(a_closed_pipe_ends_the_program_quietly),
        IN_BOTH_ENGINES(runaway_recursion_cannot_be_caught),
        IN_BOTH_ENGINES(an_impossible_size_runs_out_of_memory),
    };
    return run_with_own_states("io", tests, G_N_ELEMENTS(tests), compile_program);
}
