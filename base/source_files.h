/* Finding the source files under folders. */
#ifndef BASE_SOURCE_FILES_H
#define BASE_SOURCE_FILES_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    const char *path;
    bool named; /* by an operand of its own, rather than found under a folder */
} SourceFile;

typedef VEC(SourceFile) SourceFiles;

/* A folder stands for the `.ail` and `.mir` files under it, sorted, without hidden entries and linked
 * folders. Any other path stands for itself. So does a folder that cannot be read, whose reader will say why.
 */
SourceFiles find_source_files(Arena *arena, char *const *paths);

#endif
