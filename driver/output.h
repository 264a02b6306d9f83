/* The one way in which `ail` writes a file for its user, by the rules of runtime/save.h. The path `-` is
 * stdout. */
#ifndef DRIVER_OUTPUT_H
#define DRIVER_OUTPUT_H

#include <glib.h>
#include <stdbool.h>

typedef enum { OUTPUT_DATA, OUTPUT_EXECUTABLE } OutputMode;

/* Finds out before the work, and not after it, that an output has nowhere to go. It changes nothing. */
bool output_check(const char *path, GError **error);
/* The same check for a folder that is made only if it turns out to be needed. */
bool output_check_folder(const char *folder, GError **error);

/* A new file gets the mode that the umask allows. An old one keeps its own, plus what it takes to run it. */
bool output_write(const char *path, GBytes *bytes, OutputMode mode, GError **error);
bool output_write_text(const char *path, const char *text, GError **error);
/* Makes a folder for outputs, and its parents, unless it exists; and checks that it can be written in. */
bool output_make_folder(const char *folder, GError **error);

/* Makes `stdout` remember why a write failed. stdio only remembers that one did, and errno is soon lost. */
void output_watch_stdout(void);
/* Flushes stdout. False if any write to it has failed. */
bool output_finish_stdout(GError **error);

#endif
