/* Running a function in a child process, within limits of time, memory and output. */
#ifndef DRIVER_CHILD_H
#define DRIVER_CHILD_H

#include "driver/session.h"

typedef struct {
    double seconds;
    int memory_mib; /* resident */
    int output_mib; /* in any one file */
} Limits;

#define DEFAULT_LIMITS ((Limits){.seconds = 30, .memory_mib = 4096, .output_mib = 256})
#define NO_LIMITS ((Limits){.seconds = G_MAXDOUBLE, .memory_mib = G_MAXINT, .output_mib = G_MAXINT})

/* Each is the child's descriptor of that number, and a file in its folder. */
typedef enum {
    STREAM_IN,
    STREAM_OUT,
    STREAM_ERR,
    STREAM_COUNTERS,
    STREAM_TRACE,
    STREAM_REFUSAL,
    STREAM_COUNT
} Stream;

extern const char *const stream_names[STREAM_COUNT];

/* The child's descriptors after its streams. An executable can have these numbers built in. */
enum { CHILD_OWN_FOLDER = STREAM_COUNT, CHILD_EXTRA_FILE, CHILD_DESCRIPTOR_COUNT };

/* A child has its parent's environment unchanged, whether or not it executes another program. */
typedef struct {
    const Session *session;
    const char *folder; /* exists */
    GBytes *input;      /* may be NULL */
    Limits limits;
    int (*main)(void *context); /* gives the exit status */
    void *context;
    int extra_file; /* 0, or a descriptor for the child to have as CHILD_EXTRA_FILE */
} Child;

typedef enum {
    CHILD_EXITED,
    CHILD_SIGNALLED,
    CHILD_TIMED_OUT,
    CHILD_FLOODED,
    CHILD_TOO_LARGE,
    CHILD_INTERRUPTED,
    CHILD_NOT_STARTED,
} ChildEnd;

typedef struct {
    ChildEnd end;
    int code; /* the exit status, the signal, or for a child that did not start, errno */
    double seconds;
} ChildResult;

typedef struct {
    pid_t id; /* 0 once it is over */
    int64_t started;
    ChildResult result; /* its `seconds` are kept up to date */
} ChildProcess;

/* Returns when the child and all that it started are gone. */
ChildResult child_run(const Child *child);

/* The same in steps, for a parent of several. Call session_pause between two checks. */
ChildProcess child_start(const Child *child);
/* Whether it is over. One that has passed a limit is ended here; the limits may change between calls. */
bool child_check(ChildProcess *process, const Limits *limits);
/* Ends it, if it is not over, as interrupted. */
void child_stop(ChildProcess *process);

/* What a child wrote; never NULL. */
GBytes *child_output(const char *folder, Stream stream);

#endif
