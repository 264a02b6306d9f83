/* The AILang samples in the README and docs/ compile, and print what their `; =>` comments say.
 * A sample is a fenced block that starts with `(module`, or an `ail` block of declarations. */
#include "tests/language/expect.h"

#include <glob.h>
#include <stdbool.h>
#include <string.h>

static void check_sample(const char *page, const char *code) {
    bool is_module = strstr(code, "(module ") != NULL;
    g_autofree char *source = is_module ? g_strdup(code) : g_strdup_printf("(module sample\n%s)\n", code);
    assert_true(g_file_set_contents("sample.ail", source, -1, NULL));
    g_auto(Finished) checked = process_run(ARGV(AIL_BINARY, "check", "sample.ail"), "/dev/null");
    if (checked.status != 0) fail_msg("a sample in %s does not compile:\n%s", page, checked.err);

    if (strstr(code, "; => ")) {
        expect_in_both_engines("sample.ail");
    } else if (strstr(code, "(fn main")) {
        g_auto(Finished) run = process_run(ARGV(AIL_BINARY, "eval", "sample.ail"), "/dev/null");
        if (run.status != 0) fail_msg("a sample in %s fails:\n%s", page, run.err);
    }
    if (strstr(code, "(test ")) {
        g_auto(Finished) tested = process_run(ARGV(AIL_BINARY, "test", "sample.ail"), "/dev/null");
        if (tested.status != 0) fail_msg("a sample's test in %s fails:\n%s%s", page, tested.out, tested.err);
    }
}

/* Gives the number of samples. */
static unsigned check_page(const char *page) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(page, &text, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(text, "\n```", -1);
    unsigned samples = 0;
    for (unsigned i = 1; i < g_strv_length(parts); i += 2) {
        if (!g_str_has_prefix(parts[i], "ail\n") && !g_str_has_prefix(parts[i], "\n(module ")) continue;
        g_autofree char *code = g_strconcat(strchr(parts[i], '\n') + 1, "\n", NULL);
        check_sample(page, code);
        samples++;
    }
    return samples;
}

static void every_sample_does_what_it_says(void **state) {
    (void)state;
    glob_t pages;
    assert_int_equal(glob(AIL_SOURCE_DIR "/{.,docs}/*.md", GLOB_BRACE, NULL, &pages), 0);
    unsigned samples = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) samples += check_page(pages.gl_pathv[i]);
    globfree(&pages);
    assert_true(samples >= 5); /* the tutorial's */
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_sample_does_what_it_says)};
    return cmocka_run_group_tests(tests, workspace_create, workspace_remove);
}
