#include "runtime/file.h"

#include "runtime/input.h"
#include "runtime/output.h"
#include "runtime/str.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool last_file_failed;

int64_t rt_file_failed(void) {
    return last_file_failed;
}

static bool refuse(int reason) {
    errno = reason;
    return false;
}

static bool join_path(char joined[PATH_MAX], const char *folder, const char *rest) {
    return snprintf(joined, PATH_MAX, "%s/%s", folder, rest) < PATH_MAX || refuse(ENAMETOOLONG);
}

/* The absolute path that writing would create or replace. Fails as the write would. */
static bool resolve_target(const char *path, char target[PATH_MAX]) {
    if (realpath(path, target)) return access(target, W_OK) == 0;
    if (errno != ENOENT || !*path) return false;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (!*name) return refuse(EISDIR);
    char folder[PATH_MAX];
    char real_folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return realpath(folder, real_folder) && access(real_folder, W_OK) == 0 &&
           join_path(target, real_folder, name);
}

static bool find_in_overlay(const char *path, char shadow[PATH_MAX]) {
    char target[PATH_MAX];
    return resolve_target(path, target) && join_path(shadow, rt_options.overlay, target);
}

/* A folder that cannot be made shows when the file is opened. */
static void make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

static int open_to_read(const char *path) {
    char shadow[PATH_MAX];
    struct stat status;
    bool is_shadowed = rt_options.overlay && find_in_overlay(path, shadow) && stat(shadow, &status) == 0 &&
                       S_ISREG(status.st_mode);
    return open(is_shadowed ? shadow : path, O_RDONLY | O_CLOEXEC);
}

static int open_to_write(const char *path) {
    char shadow[PATH_MAX];
    struct stat status;
    if (rt_options.overlay && (stat(path, &status) != 0 || S_ISREG(status.st_mode))) {
        if (!find_in_overlay(path, shadow)) return -1;
        make_parents(shadow);
        path = shadow;
    }
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static int open_path(const RtStr *path, int (*opener)(const char *)) {
    if (memchr(path->bytes, '\0', (size_t)path->length)) {
        errno = EINVAL;
        return -1;
    }
    char *terminated = rt_str_terminated(path);
    int fd = opener(terminated);
    free(terminated);
    return fd;
}

/* Closes the file, and gives the result unless something has failed. */
static RtStr *conclude_access(const RtStr *path, int fd, bool succeeded, RtStr *result) {
    int reason = succeeded ? 0 : errno;
    if (fd >= 0 && close(fd) != 0 && !reason) reason = errno;
    last_file_failed = reason != 0;
    if (!last_file_failed) return result;
    rt_release(&result->object);
    const char *text = strerror(reason);
    return rt_str_append(rt_str_append(rt_str_clone(path), ": ", 2), text, (int64_t)strlen(text));
}

RtStr *rt_read_file(const RtStr *path) {
    RtStr *content = rt_str_new(0);
    int fd = open_path(path, open_to_read);
    bool succeeded = fd >= 0 && rt_read_to_end(fd, &content);
    return conclude_access(path, fd, succeeded, content);
}

RtStr *rt_write_file(const RtStr *path, const RtStr *content) {
    rt_flush(); /* the file may be /dev/stdout */
    int fd = open_path(path, open_to_write);
    bool succeeded = fd >= 0 && rt_write_fully(fd, content->bytes, (size_t)content->length);
    return conclude_access(path, fd, succeeded, rt_str_from("", 0));
}
