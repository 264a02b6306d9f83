/* Heapsort of an array. */
#include "../common.h"

static void swap(long *xs, long i, long j) {
    long held = xs[i];
    xs[i] = xs[j];
    xs[j] = held;
}

static void sift(long *xs, long root, long end) {
    for (long child; (child = 2 * root + 1) < end; root = child) {
        if (child + 1 < end) child += xs[child] < xs[child + 1];
        if (xs[root] >= xs[child]) return;
        swap(xs, root, child);
    }
}

int main(int argc, char **argv) {
    long n = size_argument(argc, argv), seed = 1, hash = 0;
    long *xs = mi_mallocn((size_t)n, sizeof *xs);
    for (long i = 0; i < n; i++) xs[i] = next_random(&seed);
    for (long root = n / 2 - 1; root >= 0; root--) sift(xs, root, n);
    for (long end = n - 1; end > 0; end--) {
        swap(xs, 0, end);
        sift(xs, 0, end);
    }
    for (long i = 0; i < n; i++) hash = mix(hash, xs[i]);
    printf("%ld\n", hash);
}
