/* A scratch folder and child processes that do not outlive the command, even after Ctrl-C.
 *
 * While a session is open the signals that end a process are held back. Whoever waits or loops asks
 * session_interrupted and returns early; closing the session cleans up and then lets the signal in. */
#ifndef DRIVER_SESSION_H
#define DRIVER_SESSION_H

#include "base/paths.h"

#include <signal.h>

typedef struct {
    char *folder;
    sigset_t held, earlier_mask;
} Session;

Session *session_open(GError **error);
void session_close(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)

bool session_interrupted(const Session *session);
/* Sleeps until a child ends, or for a few milliseconds. */
void session_pause(void);
/* A new, empty folder inside the session's. The caller frees the name. */
char *session_new_folder(const Session *session);

#endif
