/* The real file system. */
#include "runtime/file_system.h"

#include "runtime/descriptor.h"
#include "runtime/options.h"
#include "runtime/output.h"
#include "runtime/save.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

/* A FIFO whose reader has gone must give an `Err`, and not end the program. */
static void survive_broken_pipes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
}

static int open_on_disk(const char *path, int flags) {
    if ((flags & O_ACCMODE) != O_RDONLY) survive_broken_pipes();
    int fd = 0;
    while ((fd = open(path, flags | O_CLOEXEC | O_NOCTTY, DEFFILEMODE)) < 0 && errno == EINTR) continue;
    return fd;
}

static bool save_on_disk(const char *path, const char *bytes, size_t length) {
    RtDestination destination;
    if (!rt_find_destination(path, &destination)) return false;
    if (destination.kind == RT_SPECIAL_FILE) survive_broken_pipes();
    return rt_save(&destination, bytes, length, (RtSaveOptions){0});
}

bool rt_write_to_file(int fd, const char *bytes, size_t length) {
    if (rt_write_fully(fd, bytes, length)) return true;
    /* The real file might have had room, so the program must not get the overlay's error. */
    struct stat status;
    bool lacks_room = errno == ENOSPC || errno == EDQUOT;
    if (lacks_room && rt_options.overlay_fd && fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        rt_fail_io("write to the overlay");
    return false;
}

static bool list_on_disk(const char *path, RtNameVisitor visitor) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    for (const struct dirent *entry; (errno = 0, entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visitor.visit(entry->d_name, visitor.context);
    int reason = errno;
    closedir(folder);
    return reason == 0 || rt_refuse(reason);
}

static bool status_on_disk(const char *path, bool follows_link, struct stat *status) {
    return fstatat(AT_FDCWD, path, status, follows_link ? 0 : AT_SYMLINK_NOFOLLOW) == 0;
}

static bool make_folder_on_disk(const char *path) {
    return mkdir(path, ACCESSPERMS) == 0;
}

static bool remove_on_disk(const char *path) {
    return remove(path) == 0;
}

static bool rename_on_disk(const char *from, const char *to) {
    return rename(from, to) == 0;
}

const RtFileSystem rt_disk = {open_on_disk,        save_on_disk,   list_on_disk,  status_on_disk,
                              make_folder_on_disk, remove_on_disk, rename_on_disk};
