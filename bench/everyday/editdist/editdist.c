#include "../../workloads/common.h"

static long min(long a, long b) {
    return a < b ? a : b;
}

static long distance(const char *a, const char *b) {
    long n = strlen(a), m = strlen(b);
    long **table = malloc((n + 1) * sizeof *table);
    for (long i = 0; i <= n; i++) {
        table[i] = malloc((m + 1) * sizeof **table);
        for (long j = 0; j <= m; j++) table[i][j] = i + j;
    }
    for (long i = 1; i <= n; i++) {
        long *row = table[i], *above = table[i - 1];
        char letter = a[i - 1];
        for (long j = 1; j <= m; j++)
            row[j] = min(min(above[j - 1] + (letter != b[j - 1]), above[j] + 1), row[j - 1] + 1);
    }
    long result = table[n][m];
    for (long i = 0; i <= n; i++) free(table[i]);
    free(table);
    return result;
}

int main(int argc, char **argv) {
    static char words[64][201];
    long seed = 1, total = 0;
    for (int w = 0; w < 64; w++)
        for (int i = 0; i < 200; i++) words[w][i] = 'a' + next_random(&seed) % 4;
    for (long r = 0, n = size_argument(argc, argv); r < n; r++)
        total += distance(words[r % 64], words[r / 3 % 64]);
    printf("%ld\n", total);
}
