/* Running a function on a thread with a large stack. */
#include "base/stack.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Address space only: pages are touched as recursion reaches them. */
enum { STACK_BYTES = 256 << 20 };
enum { EXIT_OUT_OF_MEMORY = 102 };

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
    if (cause) {
        (void)fprintf(stderr, "out of memory: cannot reserve a stack of %d MiB: %s\n", STACK_BYTES >> 20,
                      strerror(cause));
        exit(EXIT_OUT_OF_MEMORY);
    }
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}
