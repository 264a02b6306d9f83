/* The file system of a run under `ail diff`. It changes nothing real, and fails where the real one would. */
#include "runtime/file_system.h"

#include "runtime/descriptor.h"
#include "runtime/output.h"
#include "runtime/overlay_tree.h"
#include "runtime/panic.h"
#include "runtime/save.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* Until the first change, the disk is the overlay. */
static bool has_changed;

static const char *file_of(const RtEntry *entry) {
    return *entry->file ? entry->file : "/";
}

static bool is_allowed(const RtEntry *entry, int access) {
    return faccessat(AT_FDCWD, file_of(entry), access, AT_EACCESS) == 0;
}

static bool may_change_name(const RtEntry *entry) {
    return is_allowed(entry->parent, W_OK | X_OK);
}

static RtEntry *existing(const char *path, bool follows_last_link) {
    RtEntry *entry = rt_entry_at(path, follows_last_link);
    return entry && (entry->file || rt_refuse(ENOENT)) ? entry : NULL;
}

/* ---- Reading ---- */

static bool status_in_overlay(const char *path, bool follows_link, struct stat *status) {
    if (!has_changed) return rt_disk.status(path, follows_link, status);
    const RtEntry *entry = existing(path, follows_link);
    return entry && rt_disk.status(file_of(entry), follows_link, status);
}

typedef struct {
    const RtEntry *folder;
    RtNameVisitor visitor;
} Listing;

static void visit_unless_known(const char *name, void *context) {
    const Listing *listing = context;
    if (!rt_known_child(listing->folder, name)) listing->visitor.visit(name, listing->visitor.context);
}

static void visit_if_present(const void *node, VISIT order, void *context) {
    const RtEntry *entry = *(RtEntry *const *)node;
    const Listing *listing = context;
    if ((order == postorder || order == leaf) && entry->file && !strchr(entry->name, '/'))
        listing->visitor.visit(entry->name, listing->visitor.context);
}

static bool list_entry(const RtEntry *folder, RtNameVisitor visitor) {
    Listing listing = {folder, visitor};
    if (!rt_disk.list(file_of(folder), (RtNameVisitor){visit_unless_known, &listing})) return false;
    twalk_r(folder->children, visit_if_present, &listing);
    return true;
}

static bool list_in_overlay(const char *path, RtNameVisitor visitor) {
    if (!has_changed) return rt_disk.list(path, visitor);
    const RtEntry *folder = existing(path, true);
    return folder && list_entry(folder, visitor);
}

/* ---- Writing ---- */

/* Points the entry at a scratch file that does not exist yet. */
static void renew(RtEntry *entry, mode_t type) {
    static int64_t made;
    rt_entry_clear(entry);
    if (asprintf(&entry->file, "/proc/self/fd/%" PRId64 "/%" PRId64, rt_options.overlay_fd, ++made) < 0)
        rt_out_of_memory();
    entry->type = type;
    entry->is_scratch = has_changed = true;
}

static void copy_content(int from, int to) {
    for (ssize_t copied = 1; copied != 0;)
        if ((copied = sendfile(to, from, NULL, INT32_MAX)) < 0) rt_fail_io("copy a file to the overlay");
}

/* Gives the entry a scratch file of its own, which is empty unless it `keeps_content`. */
static int open_anew(RtEntry *entry, int flags, bool keeps_content) {
    int old = keeps_content && entry->file ? rt_disk.open(entry->file, O_RDONLY) : -1;
    renew(entry, S_IFREG);
    int fd = rt_disk.open(entry->file, O_WRONLY | O_CREAT);
    if (fd < 0 && (errno == ENOSPC || errno == EDQUOT)) rt_fail_io("write to the overlay");
    if (fd >= 0 && old >= 0) copy_content(old, fd);
    if (fd >= 0) fcntl(fd, F_SETFL, flags & O_APPEND);
    if (old >= 0) rt_close_after(old, false);
    return fd;
}

/* Linux's numbers for /dev/null, /dev/zero and /dev/full. */
static bool keeps_nothing(const RtEntry *entry) {
    struct stat file;
    return entry->type == S_IFCHR && stat(entry->file, &file) == 0 &&
           (file.st_rdev == makedev(1, 3) || file.st_rdev == makedev(1, 5) || file.st_rdev == makedev(1, 7));
}

static bool ends_in_slash(const char *path) {
    return path[strlen(path) - 1] == '/';
}

static bool may_write(const RtEntry *entry, const char *path) {
    if (entry->type == S_IFDIR || ends_in_slash(path)) return rt_refuse(EISDIR);
    if (entry->type == S_IFSOCK) return rt_refuse(ENXIO);
    return entry->file ? is_allowed(entry, W_OK) : may_change_name(entry);
}

/* If it `replaces` the file, whoever has the old one open keeps that. */
static int open_to_write(const char *path, int flags, bool replaces) {
    RtEntry *entry = rt_entry_at(path, true);
    if (!entry || !may_write(entry, path)) return -1;
    /* What a device or a FIFO would get is in the recording, and needs no other home. */
    if (entry->file && entry->type != S_IFREG)
        return rt_disk.open(keeps_nothing(entry) ? entry->file : "/dev/null", O_WRONLY);
    return entry->is_scratch && !replaces ? rt_disk.open(entry->file, flags)
                                          : open_anew(entry, flags, !(flags & O_TRUNC));
}

static int open_in_overlay(const char *path, int flags) {
    if ((flags & O_ACCMODE) != O_RDONLY) return open_to_write(path, flags, false);
    if (!has_changed) return rt_disk.open(path, flags);
    const RtEntry *entry = existing(path, true);
    return entry ? rt_disk.open(file_of(entry), flags) : -1;
}

static bool save_in_overlay(const char *path, const char *bytes, size_t length) {
    int fd = open_to_write(path, O_WRONLY | O_TRUNC, true);
    return fd >= 0 && rt_close_after(fd, rt_write_to_file(fd, bytes, length));
}

/* ---- Names ---- */

/* The entry that the path's last name stands for itself: no slash after that makes it follow a link. `.` and
 * `..` are no such names, and give the error `reason_for_dots`. */
static RtEntry *named_entry(const char *path, int reason_for_dots) {
    char trimmed[PATH_MAX];
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') length--;
    (void)snprintf(trimmed, sizeof trimmed, "%.*s", (int)length, path);
    RtEntry *entry = rt_entry_at(trimmed, false);
    const char *last = rt_file_name(trimmed);
    bool is_name = *last && strcmp(last, ".") != 0 && strcmp(last, "..") != 0;
    return !entry || is_name || rt_refuse(reason_for_dots) ? entry : NULL;
}

static bool exists_as_spelt(const RtEntry *entry, const char *path) {
    if (!entry->file) return rt_refuse(ENOENT);
    return entry->type == S_IFDIR || !ends_in_slash(path) || rt_refuse(ENOTDIR);
}

static bool make_folder_in_overlay(const char *path) {
    RtEntry *entry = named_entry(path, EEXIST);
    if (entry && entry->file) return rt_refuse(EEXIST);
    if (!entry || !may_change_name(entry)) return false;
    renew(entry, S_IFDIR);
    if (!rt_disk.make_folder(entry->file)) rt_fail_io("make a folder in the overlay");
    return true;
}

static void note_name(const char *name, void *has_names) {
    (void)name;
    *(bool *)has_names = true;
}

static bool may_go(const RtEntry *entry) {
    bool has_names = false;
    if (!may_change_name(entry)) return false;
    if (entry->type == S_IFDIR && !list_entry(entry, (RtNameVisitor){note_name, &has_names})) return false;
    return !has_names || rt_refuse(ENOTEMPTY);
}

static bool remove_in_overlay(const char *path) {
    RtEntry *entry = named_entry(path, EINVAL);
    if (!entry || !exists_as_spelt(entry, path) || !may_go(entry)) return false;
    rt_entry_clear(entry);
    return has_changed = true;
}

static bool lies_in(const RtEntry *entry, const RtEntry *folder) {
    while (entry != folder && entry->parent != entry) entry = entry->parent;
    return entry == folder;
}

static bool may_replace(const RtEntry *from, const RtEntry *to) {
    bool moves_folder = from->type == S_IFDIR;
    if (lies_in(to, from)) return rt_refuse(EINVAL);
    if (lies_in(from, to)) return rt_refuse(ENOTEMPTY);
    if (to->file && moves_folder != (to->type == S_IFDIR)) return rt_refuse(moves_folder ? ENOTDIR : EISDIR);
    return may_change_name(from) && may_go(to);
}

static bool rename_in_overlay(const char *from_path, const char *to_path) {
    RtEntry *from = named_entry(from_path, EBUSY);
    RtEntry *to = from ? named_entry(to_path, EBUSY) : NULL;
    if (!to || !exists_as_spelt(from, from_path)) return false;
    if (from->type != S_IFDIR && ends_in_slash(to_path)) return rt_refuse(ENOTDIR);
    if (from == to) return true;
    if (!may_replace(from, to)) return false;
    rt_entry_clear(to);
    rt_entries_swap(from, to);
    return has_changed = true;
}

const RtFileSystem rt_overlay = {open_in_overlay,   save_in_overlay,        list_in_overlay,
                                 status_in_overlay, make_folder_in_overlay, remove_in_overlay,
                                 rename_in_overlay};
