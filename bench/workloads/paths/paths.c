/* Floyd and Warshall's algorithm on one flat matrix. */
#include "../common.h"

static void relax(long *row, const long *onward, long first_leg, long n) {
    for (long j = 0; j < n; j++)
        if (first_leg + onward[j] < row[j]) row[j] = first_leg + onward[j];
}

int main(int argc, char **argv) {
    long n = size_argument(argc, argv), seed = 1, total = 0;
    long *distance = mi_mallocn((size_t)(n * n), sizeof *distance);
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) distance[i * n + j] = 1 + next_random(&seed) % 10000;
        distance[i * n + i] = 0;
    }
    for (long k = 0; k < n; k++)
        for (long i = 0; i < n; i++) relax(distance + i * n, distance + k * n, distance[i * n + k], n);
    for (long i = 0; i < n * n; i++) total += distance[i];
    printf("%ld\n", total);
}
