/* `ail check --fix`: rewriting files with the edits that are certain. */
#ifndef CLI_FIX_H
#define CLI_FIX_H

#include "cli/files.h"

/* Goes on until no file has such an edit left. A file that needs none is not touched. Gives an exit status.
 */
int fix_files(SourceFiles files, const char *const *import_folders);

#endif
