/* A merge sort with its comparison inlined, which `qsort` cannot offer. */
#include "../common.h"

enum { PLAYERS = 50000, SHORT_RUN = 12 };

typedef struct {
    long number, score;
} Player;

static bool outranks(Player a, Player b) {
    return a.score != b.score ? a.score > b.score : a.number < b.number;
}

static void insertion_sort(Player *players, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Player held = players[i];
        size_t j = i;
        for (; j > 0 && outranks(held, players[j - 1]); j--) players[j] = players[j - 1];
        players[j] = held;
    }
}

static void sort(Player *players, size_t count, Player *spare) {
    if (count <= SHORT_RUN) {
        insertion_sort(players, count);
        return;
    }
    size_t half = count / 2;
    sort(players, half, spare);
    sort(players + half, count - half, spare);
    memcpy(spare, players, half * sizeof *players);
    for (size_t left = 0, right = half, out = 0; left < half; out++)
        players[out] =
            right < count && outranks(players[right], spare[left]) ? players[right++] : spare[left++];
}

int main(int argc, char **argv) {
    Player *players = mi_mallocn(PLAYERS, sizeof *players), *spare = mi_mallocn(PLAYERS / 2, sizeof *spare);
    long seed = 1;
    for (long rounds = size_argument(argc, argv); rounds > 0; rounds--) {
        for (long i = 0; i < PLAYERS; i++) players[i] = (Player){i, next_random(&seed) % 10000};
        sort(players, PLAYERS, spare);
        long hash = 0;
        for (long i = 0; i < PLAYERS; i++) hash = mix(hash, players[i].number);
        printf("%ld\n", hash);
    }
}
