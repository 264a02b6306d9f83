#include "runtime/overlay.h"

#include "runtime/descriptor.h"
#include "runtime/output.h"
#include "runtime/panic.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* Linux's numbers for /dev/null, /dev/zero and /dev/full. */
static bool keeps_nothing(const struct stat *file) {
    dev_t device = file->st_rdev;
    return S_ISCHR(file->st_mode) &&
           (device == makedev(1, 3) || device == makedev(1, 5) || device == makedev(1, 7));
}

bool rt_overlay_takes(const RtDestination *destination) {
    if (!rt_options.overlay || destination->kind == RT_OWN_STREAM) return false;
    return destination->kind != RT_SPECIAL_FILE || !keeps_nothing(&destination->status);
}

/* The real folder of a descriptor holds the number of the process, which differs from run to run. */
static bool find_shadow(const RtDestination *destination, char shadow[PATH_MAX]) {
    char folder[PATH_MAX];
    char real_folder[PATH_MAX] = "/dev/fd";
    if (!destination->is_descriptor &&
        !(rt_path_beside(folder, destination->path, ".") && realpath(folder, real_folder)))
        return false;
    const char *name = rt_file_name(destination->path);
    return snprintf(shadow, PATH_MAX, "%s%s/%s", rt_options.overlay, real_folder, name) < PATH_MAX ||
           rt_refuse(ENAMETOOLONG);
}

/* A folder that cannot be made shows when the file is opened. */
static void make_parents(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS);
        *slash = '/';
    }
}

bool rt_overlay_write(const RtDestination *destination, const char *bytes, size_t length) {
    char shadow[PATH_MAX];
    if (!find_shadow(destination, shadow)) return false;
    make_parents(shadow);
    int start = destination->kind == RT_SPECIAL_FILE ? O_APPEND : O_TRUNC;
    int fd = open(shadow, O_WRONLY | O_CREAT | O_CLOEXEC | start, DEFFILEMODE);
    if (fd >= 0 && rt_close_after(fd, rt_write_fully(fd, bytes, length))) return true;
    /* The real file might have had room, so the program must not get this error. */
    if (errno == ENOSPC || errno == EDQUOT) rt_abandon("error: the overlay has no room\n", RT_EXIT_IO);
    return false;
}

bool rt_overlay_find(const char *path, char shadow[PATH_MAX]) {
    RtDestination file;
    return rt_options.overlay && rt_find_destination(path, &file) &&
           (file.kind == RT_NEW_FILE || file.kind == RT_REGULAR_FILE) && find_shadow(&file, shadow) &&
           access(shadow, F_OK) == 0;
}
