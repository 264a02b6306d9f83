/* Running a function on a thread with a large stack. */
#include "base/stack.h"

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>

/* Address space only: pages are touched as recursion reaches them. */
enum { STACK_BYTES = 256 << 20 };

static _Thread_local bool on_large_stack;

typedef struct {
    void (*work)(void *context);
    void *context;
} Job;

static void *run_job(void *argument) {
    const Job *job = argument;
    on_large_stack = true;
    job->work(job->context);
    return NULL;
}

void run_on_large_stack(void (*work)(void *context), void *context) {
    if (on_large_stack) {
        work(context);
        return;
    }
    Job job = {work, context};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int cause = pthread_create(&thread, &attributes, run_job, &job);
    if (cause) g_error("cannot reserve a stack of %d MiB: %s", STACK_BYTES >> 20, g_strerror(cause));
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}
