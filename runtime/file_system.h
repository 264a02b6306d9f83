/* The operations on paths, for real or on the overlay. Each that fails leaves the reason in errno. */
#ifndef RUNTIME_FILE_SYSTEM_H
#define RUNTIME_FILE_SYSTEM_H

#include "runtime/layout.h"

#include <sys/stat.h>

typedef struct {
    void (*visit)(const char *name, void *context);
    void *context;
} RtNameVisitor;

typedef struct {
    int (*open)(const char *path, int flags);
    bool (*save)(const char *path, const char *bytes, size_t length);
    /* Visits each name but `.` and `..`, in no order. */
    bool (*list)(const char *path, RtNameVisitor visitor);
    bool (*status)(const char *path, bool follows_link, struct stat *status);
    bool (*make_folder)(const char *path);
    bool (*remove)(const char *path);
    bool (*rename)(const char *from, const char *to);
} RtFileSystem;

extern const RtFileSystem rt_disk;
/* Shows the disk with the program's changes, which it keeps in memory and in the folder `overlay_fd`. */
extern const RtFileSystem rt_overlay;

/* Writes to a file that either of them has opened. */
bool rt_write_to_file(int fd, const char *bytes, size_t length);

#endif
