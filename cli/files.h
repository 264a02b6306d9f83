/* The source files that PATH operands stand for: finding, comparing and rewriting them. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "base/source_files.h"

#include <stdbool.h>

bool is_same_file(const char *a, const char *b);

/* Replaces the file whole or not at all. Gives an exit status, having reported a failure. */
int rewrite_source_file(const char *path, const char *text);

#endif
