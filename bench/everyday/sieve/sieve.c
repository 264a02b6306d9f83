#include "../../workloads/common.h"

static long primes(long limit, long *found) {
    bool *composite = calloc(limit, sizeof *composite);
    long count = 0;
    for (long i = 2; i < limit; i++) {
        if (composite[i]) continue;
        found[count++] = i;
        for (long multiple = i * i; multiple < limit; multiple += i) composite[multiple] = true;
    }
    free(composite);
    return count;
}

int main(int argc, char **argv) {
    long total = 0;
    for (long r = 0, n = size_argument(argc, argv); r < n; r++) {
        long limit = 200000 + r, *found = malloc(limit / 2 * sizeof *found);
        long count = primes(limit, found), gaps[200] = {0}, most = 0;
        for (long i = 1; i < count; i++) gaps[found[i] - found[i - 1]]++;
        for (int i = 0; i < 200; i++)
            if (gaps[i] > most) most = gaps[i];
        total += count + most;
        free(found);
    }
    printf("%ld\n", total);
}
