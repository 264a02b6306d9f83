/* What the end-to-end tests share: a scratch folder, files in it, and runs of `ail` and other programs. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define ARGV(...) ((const char *const[]){__VA_ARGS__, NULL})
#define AIL(...) ARGV(AIL_BINARY, __VA_ARGS__)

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

/* Runs a command on empty input, and fails the test unless it exits with the status. */
Finished expect_status(int status, const char *const *argv);
/* The same, and its stdout or its stderr must hold the text. */
void expect_message(int status, const char *text, const char *const *argv);
void assert_contains(const char *text, const char *part);
/* The number after the first `marker` in the text, or `otherwise` if there is no marker. */
long number_after(const char *text, const char *marker, long otherwise);

/* Makes the folders on the way, too. */
void write_file(const char *path, const char *text);
/* Writes a module whose `main` has this body, from line 2 on. */
void write_main(const char *path, const char *body);
/* Writes the MIR of a program that prints a few new Strs, without its releases. */
void write_leaking_mir(const char *path);
char *read_file(const char *path);
void assert_file_holds(const char *path, const char *text);

typedef struct {
    const char *out, *err; /* until the workspace is removed; `err` is without the counters */
    int status;
    long allocs, live;
} Outcome;

/* Runs a `main` with this body in each engine, which must agree. */
Outcome run_in_both_engines(void *workspace, const char *body);

/* A group's set-up and tear-down: make a new folder the current one, and remove it with all that is in it. */
int workspace_create(void **state);
int workspace_remove(void **state);
/* Runs a group in a workspace, where each test keeps its own initial state, which a group's would replace.
 * `prepare` may be NULL. Gives the exit status. */
int run_with_own_states(const char *group, const struct CMUnitTest *tests, size_t count,
                        CMFixtureFunction prepare);
