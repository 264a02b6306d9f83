/* See expect.h. */
#include "tests/language/expect.h"

#include <string.h>

enum { EXIT_PANIC = 101 };

/* What follows each `marker` in the source, a line each. */
static GString *comments(const char *source, const char *marker) {
    GString *lines = g_string_new("");
    for (const char *at = source; (at = strstr(at, marker));) {
        at += strlen(marker);
        g_string_append_len(lines, at, (gssize)strcspn(at, "\n"));
        g_string_append_c(lines, '\n');
    }
    return lines;
}

static void expect_stdout(const char *path, const char *source, const char *out) {
    g_autoptr(GString) expected = comments(source, "; => ");
    size_t line = 0;
    for (size_t i = 0; out[i] == expected->str[i]; i++) {
        if (out[i] == '\0') return;
        if (out[i] == '\n') line = i + 1;
    }
    const char *wanted = expected->str + line;
    fail_msg("%s printed\n  %.*s\nin place of\n  %.*s", path, (int)strcspn(out + line, "\n"), out + line,
             (int)strcspn(wanted, "\n"), wanted);
}

static void expect_stderr(const char *path, const char *source, const Finished *run, const char *counters) {
    g_autoptr(GString) escaped = comments(source, "; stderr: ");
    g_autofree char *text = g_strcompress(g_strchomp(escaped->str));
    g_autoptr(GString) expected = g_string_new(text);
    g_string_replace(expected, "FILE", path, 0);
    g_autofree char *actual =
        g_strndup(run->err, run->status == EXIT_PANIC ? expected->len : (size_t)(counters - run->err));
    assert_string_equal(actual, expected->str);
}

/* Gives the number of allocations. */
static long expect_run(const char *path, const char *const *argv) {
    g_autofree char *source = NULL;
    assert_true(g_file_get_contents(path, &source, NULL, NULL));
    g_auto(Finished) run = process_run(argv, "/dev/null");
    if (run.status != number_after(source, "; exit: ", 0))
        fail_msg("%s: exit %d\n%s", path, run.status, run.err);
    expect_stdout(path, source, run.out);

    const char *counters = g_strrstr(run.err, "allocs=");
    assert_non_null(counters);
    expect_stderr(path, source, &run, counters);
    long allocs = number_after(counters, "allocs=", -1);
    assert_in_range(allocs, 0, number_after(source, "; max-allocs: ", G_MAXLONG));
    assert_int_equal(number_after(counters, " frees=", -1), allocs);
    assert_int_equal(number_after(counters, " live=", -1), 0);
    return allocs;
}

void expect_in_both_engines(const char *path) {
    long in_oracle = expect_run(path, ARGV(AIL_BINARY, "eval", "--stats", path));
    assert_int_equal(expect_run(path, ARGV(AIL_BINARY, "aot", "--run", "--stats", path)), in_oracle);
}

void expect_unoptimised(const char *path) {
    expect_run(path, ARGV(AIL_BINARY, "eval", "-O0", "--heap=debug", "--stats", path));
}
