#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double *multiply(const double *a, const double *b, long m) {
    double *c = calloc(m * m, sizeof *c);
    for (long i = 0; i < m; i++)
        for (long k = 0; k < m; k++) {
            double x = a[i * m + k];
            for (long j = 0; j < m; j++) c[i * m + j] += x * b[k * m + j];
        }
    return c;
}

int main(int argc, char **argv) {
    long n = atol(argv[1]), m = 128 + n / 1000000;
    double total = 0;
    for (long r = 0; r < n; r++) {
        double *a = malloc(m * m * sizeof *a), *b = malloc(m * m * sizeof *b);
        for (long i = 0; i < m * m; i++) a[i] = (i + r) % 7, b[i] = 0.5 * (i % 5);
        double *c = multiply(a, b, m);
        for (long i = 0; i < m * m; i++) total += c[i];
        free(a), free(b), free(c);
    }
    printf("%ld\n", (long)total);
}
