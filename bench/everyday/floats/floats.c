/* The C library has no shortest form, so this tries each precision that can be needed. */
#include "../../workloads/common.h"

int main(int argc, char **argv) {
    long seed = 1, bytes = 0;
    double total = 0;
    for (long i = 0, n = size_argument(argc, argv); i < n; i++) {
        double x = (double)next_random(&seed) / (1000 + i % 9973), back = 0;
        char exact[32], rounded[32];
        int length = 0;
        for (int digits = 15; back != x; digits++) {
            length = sprintf(exact, "%.*g", digits, x);
            back = strtod(exact, NULL);
        }
        bytes += length + sprintf(rounded, "%.3f", x);
        total += back + strtod(rounded, NULL);
    }
    printf("%ld %.3f\n", bytes, total);
}
