/* See process.h. */
#include "tests/language/process.h"

#include <fcntl.h>
#include <glib/gstdio.h>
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
    assert_true(g_spawn_async_with_fds(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                       &child, in, out, err, NULL));
    close(in);
    close(out);
    close(err);
    return child;
}

Finished process_wait(GPid child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    Finished finished = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    assert_true(g_file_get_contents("stderr", &finished.err, NULL, NULL));
    return finished;
}

Finished process_run(const char *const *argv, const char *input) {
    Finished finished =
        process_wait(process_start(argv, open(input, O_RDONLY | O_CLOEXEC), create("stdout")));
    assert_true(g_file_get_contents("stdout", &finished.out, &finished.out_length, NULL));
    return finished;
}

int scratch_enter(void **state) {
    (void)state;
    g_autofree char *folder = g_dir_make_tmp("ail-language-XXXXXX", NULL);
    return folder ? chdir(folder) : -1;
}

int scratch_leave(void **state) {
    (void)state;
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) g_remove(name);
    return g_rmdir(folder);
}
