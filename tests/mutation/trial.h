/* Puts one program's mutants to the verifier, and then, with the verifier off, to `diff`. */
#ifndef TESTS_MUTATION_TRIAL_H
#define TESTS_MUTATION_TRIAL_H

#include "differential/diff.h"
#include "tests/mutation/mutants.h"

typedef enum {
    /* The verifier accepts it. */
    FATE_HARMLESS,
    /* The verifier rejects it, and ... */
    FATE_NOT_RUN, /* the path that it breaks does not run on a heap object */
    FATE_CAUGHT,  /* `diff` fails it */
    FATE_MASKED,  /* it releases too early, but another reference keeps what is used alive */
    /* A hole in the checks. */
    FATE_MISSED_BY_VERIFIER,
    FATE_MISSED_BY_DIFF,
    FATE_COUNT
} Fate;

extern const char *const mutation_names[MUTATION_COUNT], *const fate_names[FATE_COUNT];

typedef struct {
    const Session *session;
    uint32_t level;
    uint32_t sample; /* how many of a program's mutants to try; 0 for all */
    uint32_t seed;
} TrialPlan;

typedef struct {
    uint32_t fates[MUTATION_COUNT][FATE_COUNT];
    GString *problems; /* a line for each hole, or for a program that fails as it is */
} Findings;

/* False if the file is not a program that runs. */
bool try_mutants(const TrialPlan *plan, const char *path, Findings *findings);

#endif
