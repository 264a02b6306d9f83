/* The child's stdin is a file in memory, so only its two outputs need watching, and no pipe can fill up. */
#include "runtime/spawn.h"

#include "runtime/descriptor.h"
#include "runtime/str.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUTS = 2, CHUNK_BYTES = 64 << 10, STATUS_OF_SIGNAL = 128 };

typedef struct {
    int input;
    int pipes[OUTPUTS][2];
    pid_t process;
} Spawned;

/* The words and their array are one block, which the caller frees. NULL if a word holds a NUL. */
static char **split_words(RtBytes joined, int64_t count) {
    size_t array_bytes = (size_t)(count + 1) * sizeof(char *);
    char **words = (char **)rt_reallocate(NULL, array_bytes + (size_t)joined.length + 1);
    char *at = memcpy((char *)words + array_bytes, joined.bytes, (size_t)joined.length),
         *end = at + joined.length;
    *end = '\0';
    for (int64_t i = 0; i < count; i++, at += strlen(at) + 1) words[i] = at;
    words[count] = NULL;
    if (at == end + 1) return words;
    free((void *)words);
    return NULL;
}

static bool open_streams(Spawned *child, RtBytes input) {
    child->input = memfd_create("stdin", MFD_CLOEXEC);
    return child->input >= 0 && rt_write_fully(child->input, input.bytes, (size_t)input.length) &&
           lseek(child->input, 0, SEEK_SET) == 0 && pipe2(child->pipes[0], O_CLOEXEC) == 0 &&
           pipe2(child->pipes[1], O_CLOEXEC) == 0;
}

static bool start(Spawned *child, char *const *words) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, child->input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->pipes[0][1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->pipes[1][1], STDERR_FILENO);
    if (rt_options.recording_fd) /* the harness's descriptors are not for the child */
        posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    (void)signal(SIGCHLD, SIG_DFL); /* if it is ignored, the system throws the child's status away */
    int reason = posix_spawnp(&child->process, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return reason == 0 || rt_refuse(reason);
}

/* Reads both pipes until the child, and whatever it started, have closed them. */
static void collect(const Spawned *child, FILE *outputs[OUTPUTS]) {
    struct pollfd pipes[OUTPUTS] = {{.fd = child->pipes[0][0], .events = POLLIN},
                                    {.fd = child->pipes[1][0], .events = POLLIN}};
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        if (poll(pipes, OUTPUTS, -1) < 0) continue;
        for (int i = 0; i < OUTPUTS; i++) {
            if (!pipes[i].revents) continue;
            char chunk[CHUNK_BYTES];
            ssize_t count = read(pipes[i].fd, chunk, sizeof chunk);
            if (count > 0 && fwrite(chunk, (size_t)count, 1, outputs[i]) != 1) rt_out_of_memory();
            if (count == 0 || (count < 0 && errno != EINTR)) pipes[i].fd = -1;
        }
    }
}

static bool finish(const Spawned *child, RtAnswer *answer) {
    char *bytes[OUTPUTS];
    size_t lengths[OUTPUTS];
    FILE *outputs[OUTPUTS];
    for (int i = 0; i < OUTPUTS; i++)
        if (!(outputs[i] = open_memstream(&bytes[i], &lengths[i]))) rt_out_of_memory();
    collect(child, outputs);
    for (int i = 0; i < OUTPUTS; i++) {
        if (fclose(outputs[i]) != 0) rt_out_of_memory();
        answer->text = rt_str_append(answer->text, bytes[i], (int64_t)lengths[i]);
        free(bytes[i]);
    }
    int status = 0;
    while (waitpid(child->process, &status, 0) < 0)
        if (errno != EINTR) return false;
    answer->numbers[0] = WIFSIGNALED(status) ? STATUS_OF_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
    answer->numbers[1] = (int64_t)lengths[0];
    return true;
}

static void close_if_open(int fd) {
    if (fd >= 0) rt_close_after(fd, false); /* which keeps errno */
}

bool rt_spawn(const RtRequest *request, RtAnswer *answer) {
    char **words = split_words(request->subject, request->number);
    if (!words) return rt_refuse(EINVAL);
    Spawned child = {.input = -1, .pipes = {{-1, -1}, {-1, -1}}};
    bool succeeded = open_streams(&child, request->content) && start(&child, words);
    free((void *)words);
    close_if_open(child.input);
    for (int i = 0; i < OUTPUTS; i++) close_if_open(child.pipes[i][1]);
    succeeded = succeeded && finish(&child, answer);
    for (int i = 0; i < OUTPUTS; i++) close_if_open(child.pipes[i][0]);
    return succeeded;
}
