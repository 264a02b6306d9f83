#include "runtime/overlay_tree.h"

#include "runtime/heap.h"
#include "runtime/save.h"

#include <errno.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static RtEntry root = {.parent = &root, .file = "", .type = S_IFDIR};
static RtEntry *working_folder;

static int by_name(const void *a, const void *b) {
    return strcmp(((const RtEntry *)a)->name, ((const RtEntry *)b)->name);
}

static void adopt(RtEntry *folder, RtEntry *entry) {
    entry->parent = folder;
    if (!tsearch(entry, &folder->children, by_name)) rt_out_of_memory();
}

static RtEntry *fail(int reason) {
    errno = reason;
    return NULL;
}

RtEntry *rt_known_child(const RtEntry *folder, const char *name) {
    RtEntry **found = (RtEntry **)tfind(&(RtEntry){.name = name}, &folder->children, by_name);
    return found ? *found : NULL;
}

/* The links in /proc stand for open files and not for paths, so the system has to follow them. */
static bool is_proc(const RtEntry *folder) {
    return folder->parent == &root && folder != &root && strcmp(folder->name, "proc") == 0;
}

static RtEntry *child_of(RtEntry *folder, const char *name) {
    if (strcmp(name, ".") == 0) return folder;
    if (strcmp(name, "..") == 0) return folder->parent;
    RtEntry *entry = rt_known_child(folder, name);
    if (entry) return entry;
    char *file = NULL;
    if (asprintf(&file, "%s/%s", folder->file, name) < 0) rt_out_of_memory();
    struct stat status = {0};
    bool exists = (is_proc(folder) ? stat : lstat)(file, &status) == 0;
    int reason = errno;
    if (exists || reason == ENOENT) {
        entry = rt_reallocate(NULL, sizeof *entry + strlen(name) + 1);
        *entry =
            (RtEntry){.name = memcpy(entry + 1, name, strlen(name) + 1), .type = status.st_mode & S_IFMT};
        adopt(folder, entry);
    }
    if (exists)
        entry->file = file;
    else
        free(file);
    return entry ? entry : fail(reason);
}

static RtEntry *walk(RtEntry *at, const char *path, bool follows_last_link, int *links);

static RtEntry *follow_link(const RtEntry *link, int *links) {
    if (++*links > RT_MOST_LINKS) return fail(ELOOP);
    char target[PATH_MAX];
    ssize_t length = readlink(link->file, target, sizeof target - 1);
    if (length < 0) return NULL;
    target[length] = '\0';
    return walk(link->parent, target, true, links);
}

static RtEntry *walk(RtEntry *at, const char *path, bool follows_last_link, int *links) {
    if (!*path) return fail(ENOENT);
    if (*path == '/') at = &root;
    for (path += strspn(path, "/"); at && *path; path += strspn(path, "/")) {
        if (!at->file) return fail(ENOENT);
        if (at->type != S_IFDIR) return fail(ENOTDIR);
        char name[PATH_MAX];
        size_t length = is_proc(at) ? strlen(path) : strcspn(path, "/");
        (void)snprintf(name, sizeof name, "%.*s", (int)length, path);
        path += length;
        at = child_of(at, name);
        if (at && at->type == S_IFLNK && (*path || follows_last_link)) at = follow_link(at, links);
        if (at && at->file && *path && at->type != S_IFDIR) return fail(ENOTDIR);
    }
    return at;
}

RtEntry *rt_entry_at(const char *path, bool follows_last_link) {
    char start[PATH_MAX];
    if (!working_folder && getcwd(start, sizeof start)) working_folder = walk(&root, start, true, &(int){0});
    if (!working_folder && *path != '/') return NULL;
    return walk(working_folder, path, follows_last_link, &(int){0});
}

void rt_entry_clear(RtEntry *entry) {
    if (entry->is_scratch) (void)remove(entry->file);
    free(entry->file);
    entry->file = NULL;
    entry->type = 0;
    entry->is_scratch = false;
}

void rt_entries_swap(RtEntry *from, RtEntry *to) {
    RtEntry source = *from, target = *to;
    tdelete(from, &source.parent->children, by_name);
    tdelete(to, &target.parent->children, by_name);
    from->name = target.name;
    to->name = source.name;
    adopt(target.parent, from);
    adopt(source.parent, to);
}
