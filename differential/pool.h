/* Numbered jobs, each in a process of its own, whose results arrive in order. As many run at a time as
 * the session has free cores. */
#ifndef DIFFERENTIAL_POOL_H
#define DIFFERENTIAL_POOL_H

#include "driver/session.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    const Session *session;
    uint64_t count;
    /* Runs in the worker, and gives a new reference. */
    json_t *(*work)(uint64_t job, void *context);
    /* Runs in the caller, and borrows the result: NULL if the worker died. False ends the pool early. */
    bool (*collect)(uint64_t job, json_t *result, void *context);
    void *context;
    /* Optional. Runs in the caller now and then, with the job whose result is due next. */
    void (*wait)(uint64_t job, void *context);
} Pool;

/* Ends early, too, when the session is interrupted. No worker is left. */
void pool_run(const Pool *pool);

#endif
