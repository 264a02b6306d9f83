#include "runtime/save.h"

#include "runtime/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statfs.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { ATTRIBUTE_NAMES_BYTES = 1024 };

const char *rt_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool rt_path_beside(char result[PATH_MAX], const char *path, const char *name) {
    int folder_length = name[0] == '/' ? 0 : (int)(rt_file_name(path) - path);
    return snprintf(result, PATH_MAX, "%.*s%s", folder_length, path, name) < PATH_MAX ||
           rt_refuse(ENAMETOOLONG);
}

static bool is_writable(const char *path) {
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
}

static bool is_in_proc(const char *path) {
    char folder[PATH_MAX];
    struct statfs system;
    return rt_path_beside(folder, path, ".") && statfs(folder, &system) == 0 &&
           system.f_type == PROC_SUPER_MAGIC;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, RtDestination *destination) {
    if (!rt_path_beside(destination->path, "", path)) return false;
    for (int i = 0; i <= RT_MOST_LINKS; i++) {
        char target[PATH_MAX], next[PATH_MAX];
        ssize_t length = readlink(destination->path, target, sizeof target - 1);
        if (length < 0) return true;
        destination->is_descriptor = is_in_proc(destination->path);
        if (destination->is_descriptor) return true;
        target[length] = '\0';
        if (!rt_path_beside(next, destination->path, target)) return false;
        memcpy(destination->path, next, strlen(next) + 1);
    }
    return rt_refuse(ELOOP);
}

static bool writes_to(int fd, const struct stat *file) {
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_dev == file->st_dev && status.st_ino == file->st_ino &&
           (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

static bool can_create(const char *path) {
    char folder[PATH_MAX];
    if (!*rt_file_name(path)) return rt_refuse(*path ? EISDIR : ENOENT);
    return rt_path_beside(folder, path, ".") && is_writable(folder);
}

bool rt_find_destination(const char *path, RtDestination *destination) {
    destination->kind = RT_NEW_FILE;
    destination->is_descriptor = false;
    if (stat(path, &destination->status) != 0)
        return errno == ENOENT && follow_links(path, destination) && can_create(destination->path);
    if (S_ISDIR(destination->status.st_mode)) return rt_refuse(EISDIR);
    destination->kind = RT_OWN_STREAM;
    for (destination->stream = STDOUT_FILENO; destination->stream <= STDERR_FILENO; destination->stream++)
        if (writes_to(destination->stream, &destination->status)) return true;
    if (S_ISSOCK(destination->status.st_mode)) return rt_refuse(ENXIO);
    destination->kind = S_ISREG(destination->status.st_mode) ? RT_REGULAR_FILE : RT_SPECIAL_FILE;
    return is_writable(path) && follow_links(path, destination);
}

/* A regular file on its way to its destination. */
typedef struct {
    const RtDestination *to;
    const char *bytes;
    size_t length;
    RtSaveOptions options;
} Saving;

static mode_t kept_mode(const Saving *saving) {
    mode_t mode = saving->to->status.st_mode & ALLPERMS;
    mode_t runners = S_IXUSR | (mode & S_IRGRP ? S_IXGRP : 0) | (mode & S_IROTH ? S_IXOTH : 0);
    return saving->options.is_executable ? mode | runners : mode;
}

/* Such as an access list. The system gives a new file its security labels by itself. */
static bool has_own_attributes(const char *path) {
    static const char label[] = "security.";
    char names[ATTRIBUTE_NAMES_BYTES];
    ssize_t size = listxattr(path, names, sizeof names);
    for (ssize_t at = 0; at < size; at += (ssize_t)strlen(names + at) + 1)
        if (strncmp(names + at, label, strlen(label)) != 0) return true;
    return size < 0 && errno == ERANGE;
}

static bool is_replaceable(const RtDestination *file) {
    return !file->is_descriptor && file->status.st_nlink == 1 && file->status.st_uid == geteuid() &&
           !has_own_attributes(file->path);
}

/* A replacement is private until it has the old file's group and mode. */
static int open_temporary(const Saving *saving, char path[PATH_MAX]) {
    mode_t new_mode = saving->options.is_executable ? ACCESSPERMS : DEFFILEMODE;
    mode_t mode = saving->to->kind == RT_NEW_FILE ? new_mode : S_IRUSR | S_IWUSR;
    for (unsigned attempt = 0;; attempt++) {
        char name[NAME_MAX];
        (void)snprintf(name, sizeof name, ".ail-%d-%u", getpid(), attempt);
        if (!rt_path_beside(path, saving->to->path, name)) return -1;
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (fd >= 0 || errno != EEXIST) return fd;
    }
}

static bool fill_temporary(const Saving *saving, int fd) {
    if (!rt_write_fully(fd, saving->bytes, saving->length)) return false;
    if (saving->to->kind == RT_NEW_FILE) return true;
    fremovexattr(fd, "system.posix_acl_access"); /* which it may have inherited from the folder */
    return fchown(fd, (uid_t)-1, saving->to->status.st_gid) == 0 && fchmod(fd, kept_mode(saving)) == 0 &&
           (!saving->options.is_durable || fsync(fd) == 0);
}

static bool save_by_renaming(const Saving *saving) {
    char temporary[PATH_MAX];
    int fd = open_temporary(saving, temporary);
    if (fd < 0) return false;
    if (rt_close_after(fd, fill_temporary(saving, fd)) && rename(temporary, saving->to->path) == 0)
        return true;
    int reason = errno;
    unlink(temporary);
    return rt_refuse(reason);
}

static bool write_part(const Saving *saving, int fd, off_t from, off_t to) {
    return from == to || (lseek(fd, from, SEEK_SET) == from &&
                          rt_write_fully(fd, saving->bytes + from, (size_t)(to - from)));
}

/* What lies past the old end goes first, because that can be taken back if the disk fills up. */
static bool overwrite(const Saving *saving, int fd) {
    off_t old_size = saving->to->status.st_size, size = (off_t)saving->length;
    off_t overlap = size < old_size ? size : old_size;
    bool lacks_room =
        fallocate(fd, FALLOC_FL_KEEP_SIZE, 0, overlap) != 0 && (errno == ENOSPC || errno == EDQUOT);
    if (lacks_room) return false; /* for the holes of a sparse file */
    if (!write_part(saving, fd, overlap, size)) {
        int reason = errno;
        return ftruncate(fd, old_size) == 0 && rt_refuse(reason);
    }
    mode_t mode = kept_mode(saving);
    return write_part(saving, fd, 0, overlap) && (size >= old_size || ftruncate(fd, size) == 0) &&
           (mode == (saving->to->status.st_mode & ALLPERMS) || fchmod(fd, mode) == 0);
}

static int open_existing(const RtDestination *file) {
    return open(file->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
}

/* The folder takes no new file, the group is not ours to give, or the file is a mount point. */
static bool only_forbids_replacing(int reason) {
    return reason == EACCES || reason == EPERM || reason == EROFS || reason == ENOENT || reason == EBUSY ||
           reason == EINVAL;
}

static bool save_regular(const Saving *saving) {
    /* Past this limit the system would kill the process in the middle of the write. */
    struct rlimit largest;
    if (getrlimit(RLIMIT_FSIZE, &largest) == 0 && saving->length > largest.rlim_cur) return rt_refuse(EFBIG);
    if (saving->to->kind == RT_NEW_FILE) return save_by_renaming(saving);
    if (is_replaceable(saving->to)) {
        if (save_by_renaming(saving)) return true;
        if (!only_forbids_replacing(errno)) return false;
    }
    int fd = open_existing(saving->to);
    return fd >= 0 && rt_close_after(fd, overwrite(saving, fd));
}

bool rt_save(const RtDestination *destination, const char *bytes, size_t length, RtSaveOptions options) {
    if (destination->kind == RT_OWN_STREAM) return rt_write_fully(destination->stream, bytes, length);
    if (destination->kind != RT_SPECIAL_FILE)
        return save_regular(&(Saving){destination, bytes, length, options});
    int fd = open_existing(destination);
    return fd >= 0 && rt_close_after(fd, rt_write_fully(fd, bytes, length));
}
