/* What the C peers share. */
#pragma once

#include <mimalloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline long size_argument(int argc, char **argv) {
    return argc > 1 ? strtol(argv[1], NULL, 10) : 0;
}

/* Park and Miller's generator, which every peer computes exactly in its ordinary integers. */
static inline long next_random(long *seed) {
    return *seed = *seed * 48271 % 2147483647;
}

static inline long mix(long hash, long value) {
    return (hash * 31 + value) % 1000000007;
}

static inline char *append(char *end, const char *bytes, size_t length) {
    memcpy(end, bytes, length);
    return end + length;
}

static inline char *append_number(char *end, long number) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return append(end, digits + first, sizeof digits - first);
}
