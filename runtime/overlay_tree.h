/* The overlay's view of the file system: a tree of the names that the program has met.
 *
 * Each entry stands for a file on the disk, which is either the real one or a scratch file in the overlay's
 * folder. A name that has no entry yet is looked up in the file of its folder. So a change only ever points
 * an entry at another file, and renaming a folder moves one entry.
 */
#ifndef RUNTIME_OVERLAY_TREE_H
#define RUNTIME_OVERLAY_TREE_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct RtEntry {
    const char *name;
    struct RtEntry *parent;
    void *children; /* a tree of tsearch */
    char *file;     /* its path on the disk; NULL if nothing has this name */
    mode_t type;    /* the S_IFMT bits */
    bool is_scratch;
} RtEntry;

/* Follows the path as the system would. The entry may be one without a file, but its folder exists. NULL
 * leaves the reason in errno. */
RtEntry *rt_entry_at(const char *path, bool follows_last_link);
/* NULL unless the name has an entry already. */
RtEntry *rt_known_child(const RtEntry *folder, const char *name);
/* Leaves the entry without a file, and deletes that if it is a scratch file. */
void rt_entry_clear(RtEntry *entry);
/* Puts `from` where `to` is, which has no file, and `to` where `from` was. */
void rt_entries_swap(RtEntry *from, RtEntry *to);

#endif
