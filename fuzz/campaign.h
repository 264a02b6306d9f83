/* A fuzzing run: check a series of generated programs, then reduce and save those that failed. */
#ifndef FUZZ_CAMPAIGN_H
#define FUZZ_CAMPAIGN_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t seed, first, count;
    double seconds; /* for the checking; reducing comes on top */
    unsigned workers, max_failures;
    bool all_builds, all_release, skip_native; /* for every program */
    const char *out;                           /* made at the first failure */
} FuzzOptions;

/* Reports on stdout. True if a program ran and all were ok; an error means that the run could not go on. */
bool fuzz_run(const FuzzOptions *options, GError **error);
/* Only writes the programs, with any that they import. */
bool fuzz_emit(const FuzzOptions *options, const char *folder, GError **error);

#endif
