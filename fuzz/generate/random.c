/* SplitMix64, and the draws that the generator makes from it. */
#include "fuzz/generate/random.h"

static uint64_t next(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

Random random_start(uint64_t seed, uint64_t stream) {
    Random random = {seed};
    random.state = next(&random) ^ stream;
    random.state = next(&random);
    return random;
}

uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)(((next(random) >> 32) * limit) >> 32);
}

uint32_t random_between(Random *random, uint32_t low, uint32_t high) {
    return low + random_below(random, high - low + 1);
}

bool random_chance(Random *random, uint32_t percent) {
    return random_below(random, 100) < percent;
}

uint32_t random_weighted(Random *random, const uint32_t *weights, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += weights[i];
    uint32_t ticket = random_below(random, total);
    uint32_t index = 0;
    while (index + 1 < count && ticket >= weights[index]) ticket -= weights[index++];
    return index;
}

void lottery_offer(Lottery *lottery, Random *random, const void *candidate, uint32_t weight) {
    if (weight == 0) return;
    lottery->total += weight;
    if (random_below(random, lottery->total) < weight) lottery->winner = candidate;
}
