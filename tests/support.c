#include "tests/support.h"

#include "base/paths.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void finished_clear(Finished *finished) {
    g_free(finished->out);
    g_free(finished->err);
}

static int create(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

GPid process_start(const char *const *argv, int in, int out) {
    int err = create("stderr");
    assert_true(in >= 0 && out >= 0 && err >= 0);
    GPid child = 0;
    assert_true(g_spawn_async_with_fds(NULL, (char **)argv, NULL,
                                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, NULL, NULL, &child,
                                       in, out, err, NULL));
    close(in);
    close(out);
    close(err);
    return child;
}

Finished process_wait(GPid child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    Finished finished = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    size_t length = 0;
    assert_true(g_file_get_contents("stderr", &finished.err, &length, NULL));
    for (size_t i = 0; i < length; i++)
        if (!finished.err[i]) finished.err[i] = '@'; /* a NUL would hide all that follows it */
    return finished;
}

Finished process_run(const char *const *argv, const char *input) {
    Finished finished =
        process_wait(process_start(argv, open(input, O_RDONLY | O_CLOEXEC), create("stdout")));
    assert_true(g_file_get_contents("stdout", &finished.out, &finished.out_length, NULL));
    return finished;
}

Finished expect_status(int status, const char *const *argv) {
    Finished run = process_run(argv, "/dev/null");
    if (run.status != status)
        fail_msg("`%s` exited with %d, not %d:\n%s%s", g_strjoinv(" ", (char **)argv), run.status, status,
                 run.out, run.err);
    return run;
}

void expect_message(int status, const char *text, const char *const *argv) {
    g_auto(Finished) run = expect_status(status, argv);
    g_autofree char *both = g_strconcat(run.out, run.err, NULL);
    assert_contains(both, text);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("expected `%s` in:\n%s", part, text);
}

long number_after(const char *text, const char *marker, long otherwise) {
    const char *at = strstr(text, marker);
    return at ? strtol(at + strlen(marker), NULL, 10) : otherwise;
}

void write_file(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, S_IRWXU);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

void write_main(const char *path, const char *body) {
    g_autofree char *text = g_strdup_printf("(module main (fn main (type (fn-type (params) (ret (con Unit)) "
                                            "(effects IO Mut))) (params) (body\n%s)))\n",
                                            body);
    write_file(path, text);
}

void write_leaking_mir(const char *path) {
    write_main("leaking.ail", "(for i (app range 1 4) (app print (app str_repeat \"ab\" i)))");
    g_auto(Finished) sound = expect_status(0, AIL("mir", "leaking.ail"));
    g_autoptr(GRegex) release = g_regex_new("^ *\\(release .*$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *leaking = g_regex_replace_literal(release, sound.out, -1, 0, "", 0, NULL);
    write_file(path, leaking);
}

char *read_file(const char *path) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) fail_msg("cannot read %s", path);
    return text;
}

void assert_file_holds(const char *path, const char *text) {
    g_autofree char *content = read_file(path);
    assert_string_equal(content, text);
}

typedef struct {
    char *folder;
    GPtrArray *texts;
} Workspace;

static Outcome run_with_stats(Workspace *workspace, const char *const *argv) {
    Finished run = process_run(argv, "/dev/null");
    g_ptr_array_add(workspace->texts, run.out);
    g_ptr_array_add(workspace->texts, run.err);
    assert_contains(run.err, "allocs=");
    char *counters = g_strrstr(run.err, "allocs=");
    Outcome outcome = {run.out, run.err, run.status, number_after(counters, "allocs=", -1),
                       number_after(counters, " live=", -1)};
    *counters = '\0';
    return outcome;
}

Outcome run_in_both_engines(void *workspace, const char *body) {
    write_main("main.ail", body);
    Outcome oracle = run_with_stats(workspace, AIL("eval", "--stats", "--heap=debug", "main.ail"));
    Outcome native = run_with_stats(workspace, AIL("aot", "--run", "--stats", "main.ail"));
    assert_string_equal(oracle.out, native.out);
    assert_true(g_str_has_prefix(oracle.err, native.err)); /* the oracle adds a panic's call chain */
    assert_int_equal(oracle.status, native.status);
    assert_int_equal(oracle.allocs, native.allocs);
    assert_int_equal(oracle.live, native.live);
    return native;
}

int workspace_create(void **state) {
    Workspace *workspace = g_new(Workspace, 1);
    *workspace = (Workspace){g_dir_make_tmp("ail-test-XXXXXX", NULL), g_ptr_array_new_with_free_func(g_free)};
    *state = workspace;
    return workspace->folder ? chdir(workspace->folder) : -1;
}

int workspace_remove(void **state) {
    Workspace *workspace = *state;
    if (workspace->folder) remove_tree(workspace->folder);
    g_ptr_array_unref(workspace->texts);
    g_free(workspace->folder);
    g_free(workspace);
    return 0;
}

int run_with_own_states(const char *group, const struct CMUnitTest *tests, size_t count,
                        CMFixtureFunction prepare) {
    void *workspace = NULL;
    bool passed =
        workspace_create(&workspace) == 0 && _cmocka_run_group_tests(group, tests, count, prepare, NULL) == 0;
    workspace_remove(&workspace);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
