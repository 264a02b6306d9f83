/* A scratch folder and child processes that do not outlive the command, even after Ctrl-C.
 *
 * While a session is open the signals that end a process are held back. Whoever waits or loops asks
 * session_interrupted and returns early; closing the session cleans up and then lets the signal in. */
#ifndef DRIVER_SESSION_H
#define DRIVER_SESSION_H

#include "base/arena.h"
#include "base/paths.h"

#include <signal.h>
#include <stdatomic.h>

typedef struct {
    char *folder;
    sigset_t held, earlier_mask;
    Arena *arena;
    atomic_int *free_cores; /* shared with every process that is forked */
} Session;

/* `cores` is how many children the session and its workers may keep busy at a time. */
Session *session_open(unsigned cores, GError **error);
void session_close(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)

bool session_interrupted(const Session *session);
/* Sleeps until a child ends, or for a few milliseconds. */
void session_pause(void);
/* A new, empty folder inside the session's. The caller frees the name. */
char *session_new_folder(const Session *session);

/* Whether so little room is left in the session's folder that a step may have failed for that. */
bool session_is_full(const Session *session);

/* Each process of a session may keep one child busy. For each further one it takes a free core. */
typedef struct {
    const Session *session;
    unsigned taken;
} Cores;

/* Whether a process with `busy` children may start another. */
bool cores_take(Cores *cores, unsigned busy);
/* Frees the cores that `busy` children do not need. */
void cores_give_back(Cores *cores, unsigned busy);

/* Zeroed memory that later children share with this process. It is freed with the arena. */
void *shared_memory_new(Arena *arena, size_t size);

#endif
