/* Writing a whole file without harming what was there. `io/write_file` and every output of `ail` go this way.
 *
 * A regular file is written beside its name and renamed over it, so it is whole or untouched. Where a new
 * file could not stand in for the old one, the old one is overwritten, once there is room. Anything else is
 * only written to. Each function that gives false leaves the reason in errno.
 */
#ifndef RUNTIME_SAVE_H
#define RUNTIME_SAVE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

enum { RT_MOST_LINKS = 40 }; /* on the way to one file, as in Linux */

typedef enum {
    RT_NEW_FILE,
    RT_REGULAR_FILE,
    RT_SPECIAL_FILE, /* a device or a FIFO */
    RT_OWN_STREAM,   /* what stdout or stderr is open on */
} RtDestinationKind;

typedef struct {
    RtDestinationKind kind;
    int stream;          /* the descriptor of an RT_OWN_STREAM */
    bool is_descriptor;  /* the path is a link such as /dev/fd/3, which stands for a file that is open */
    struct stat status;  /* unless the file is new */
    char path[PATH_MAX]; /* where the symbolic links lead */
} RtDestination;

typedef struct {
    bool is_executable; /* whoever may read the file may also run it */
    bool is_durable;    /* a replacement is on the disk before the old file goes */
} RtSaveOptions;

/* Looks at what a write to the path would meet, and changes nothing. False if that write must fail. */
bool rt_find_destination(const char *path, RtDestination *destination);
/* The caller flushes its own buffers first, since the destination may be its stdout. */
bool rt_save(const RtDestination *destination, const char *bytes, size_t length, RtSaveOptions options);

/* The part of a path after its last slash. */
const char *rt_file_name(const char *path);
/* The path of `name` in the folder that holds `path`. */
bool rt_path_beside(char result[PATH_MAX], const char *path, const char *name);

#endif
