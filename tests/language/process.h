/* Child processes with chosen stdin and stdout, in a scratch folder. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    int status; /* as a shell gives it: 128 + N after signal N */
    char *out, *err;
    size_t out_length;
} Finished;

void finished_clear(Finished *finished);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finished, finished_clear)

/* Starts a child on the descriptors, and closes them. Its stderr goes to a file that `process_wait` reads. */
GPid process_start(const char *const *argv, int in, int out);
Finished process_wait(GPid child);

/* Runs a child to its end, with the file `input` as stdin, and collects its stdout too. */
Finished process_run(const char *const *argv, const char *input);

/* A group's set-up and tear-down: make a folder the current one, and remove it with its files. */
int scratch_enter(void **state);
int scratch_leave(void **state);
