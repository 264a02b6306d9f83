/* Random numbers that depend on the seed alone (SplitMix64).
 *
 * C leaves the order of arguments open, so never draw twice in one argument list or initialiser. */
#ifndef FUZZ_GENERATE_RANDOM_H
#define FUZZ_GENERATE_RANDOM_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Different streams of one seed are unrelated. */
Random random_start(uint64_t seed, uint64_t stream);
uint32_t random_below(Random *random, uint32_t limit);
/* Includes both ends. */
uint32_t random_between(Random *random, uint32_t low, uint32_t high);
bool random_chance(Random *random, uint32_t percent);
/* An index, as likely as its weight. At least one weight is positive. */
uint32_t random_weighted(Random *random, const uint32_t *weights, uint32_t count);

#define RANDOM_ITEM(random, array) ((array)[random_below(random, G_N_ELEMENTS(array))])

/* Picks among candidates that are offered one at a time. Starts zeroed. */
typedef struct {
    uint32_t total;
    const void *winner; /* NULL until one with a positive weight is offered */
} Lottery;

void lottery_offer(Lottery *lottery, Random *random, const void *candidate, uint32_t weight);

#endif
