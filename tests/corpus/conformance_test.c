/* Each program under tests/conformance does what its header comments say:
 *
 *     ; exit: N          the exit status (default 0)
 *     ; levels: 0 2      the optimisation levels to run (default 2)
 *     ; stats: TEXT      what the counters' line starts with
 *     ; max-allocs: N    an upper bound on that counter; likewise max-total-bytes and any other
 *     ; stderr: TEXT     text that stderr holds
 *     ; error: LINE      the program is refused, with an error on that line
 *
 * They run in the oracle here. The tests of `ail diff` on the same folders hold native code to the oracle. */
#include "base/paths.h"
#include "tests/support.h"

#include <glob.h>
#include <string.h>

static char *header(const char *source, const char *marker) {
    const char *at = strstr(source, marker);
    if (!at) return g_strdup("");
    at += strlen(marker);
    return g_strchomp(g_strndup(at, strcspn(at, "\n")));
}

static void expect_refusal(const char *path, const char *source, long line) {
    g_auto(Finished) run = expect_status(1, AIL("check", path));
    g_autofree char *place = g_strdup_printf(":%ld:\\d+: error: ", line);
    if (!g_regex_match_simple(place, run.err, 0, 0)) fail_msg("no error on line %ld:\n%s", line, run.err);

    /* The text must be in the message itself, and not only in the path or the source line that it quotes. */
    g_auto(GStrv) lines = g_strsplit(source, "\n", 0);
    g_autoptr(GString) message = g_string_new(run.err);
    g_string_replace(message, path, "", 0);
    g_string_replace(message, g_strstrip(lines[line - 1]), "", 0);
    g_autofree char *text = header(source, "; stderr: ");
    assert_contains(message->str, text);
}

static void expect_bounds(const char *source, const char *counters) {
    static const char marker[] = "; max-";
    for (const char *at = strstr(source, marker); at; at = strstr(at, marker)) {
        at += strlen(marker);
        g_autofree char *name = g_strdelimit(g_strndup(at, strcspn(at, ":")), "-", '_');
        g_autofree char *label = g_strconcat(name, "=", NULL);
        long count = number_after(counters, label, -1);
        long bound = number_after(at, ": ", -1);
        if (count < 0 || count > bound) fail_msg("expected %s of at most %ld: %s", name, bound, counters);
    }
}

/* The lines of NAME.args are the program's arguments. It runs in an empty folder. */
static GStrv command_for(const char *path, const char *level) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "env", "-C", g_mkdtemp((char[]){"emptyXXXXXX"}), AIL_BINARY, "eval", level,
                            "--stats", path, "--", NULL);
    g_autofree char *file = path_with_suffix(path, ".args");
    g_autofree char *text = g_file_test(file, G_FILE_TEST_EXISTS) ? read_file(file) : g_strdup("");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
    g_strv_builder_addv(words, (const char **)lines);
    return g_strv_builder_end(words);
}

static void expect_run(const char *path, const char *source, const char *level) {
    g_autofree char *input = path_with_suffix(path, ".stdin");
    g_auto(GStrv) command = command_for(path, level);
    g_auto(Finished) run = process_run((const char *const *)command,
                                       g_file_test(input, G_FILE_TEST_EXISTS) ? input : "/dev/null");
    if (run.status != number_after(source, "; exit: ", 0)) fail_msg("exit %d:\n%s", run.status, run.err);

    g_autofree char *output = path_with_suffix(path, ".stdout");
    g_autoptr(GBytes) expected = map_file(output);
    g_autoptr(GBytes) printed = g_bytes_new_static(run.out, run.out_length);
    if (!g_bytes_equal(printed, expected)) fail_msg("stdout differs:\n%s", run.out);
    g_autofree char *text = header(source, "; stderr: ");
    assert_contains(run.err, text);

    const char *counters = g_strrstr(run.err, "allocs=");
    assert_non_null(counters);
    g_autofree char *stats = header(source, "; stats: ");
    if (!g_str_has_prefix(counters, stats)) fail_msg("expected %s, not %s", stats, counters);
    expect_bounds(source, counters);
    assert_int_equal(number_after(counters, " live=", -1), 0);
}

static void expect_runs(const char *path, const char *source) {
    g_autofree char *levels = header(source, "; levels: ");
    for (const char *digit = *levels ? levels : "2"; *digit; digit++)
        if (*digit != ' ') expect_run(path, source, (char[]){'-', 'O', *digit, '\0'});
}

static void keeps_its_header(void **state) {
    const char *path = *state;
    g_autofree char *source = read_file(path);
    long line = number_after(source, "; error: ", 0);
    if (line)
        expect_refusal(path, source, line);
    else
        expect_runs(path, source);
}

/* The others are modules that a case imports. */
static bool is_case(const char *path) {
    g_autofree char *source = read_file(path);
    g_autofree char *output = path_with_suffix(path, ".stdout");
    return strstr(source, "; error: ") || g_file_test(output, G_FILE_TEST_EXISTS);
}

int main(void) {
    static const char folder[] = AIL_SOURCE_DIR "/tests/conformance/";
    glob_t found;
    if (glob(AIL_SOURCE_DIR "/tests/conformance/*/*.ail", 0, NULL, &found) != 0) return 1;
    glob(AIL_SOURCE_DIR "/tests/conformance/*/*/*.ail", GLOB_APPEND, NULL, &found);
    g_autofree struct CMUnitTest *tests = g_new0(struct CMUnitTest, found.gl_pathc);
    size_t count = 0;
    for (char **path = found.gl_pathv; *path; path++)
        if (is_case(*path))
            tests[count++] = (struct CMUnitTest){
                .name = *path + strlen(folder), .test_func = keeps_its_header, .initial_state = *path};
    int status = run_with_own_states("conformance", tests, count, NULL);
    globfree(&found);
    return status;
}
