/* Reading records with `getline`, and writing each result with one `fwrite`. */
#include "../common.h"

int main(void) {
    char *line = NULL, *out = NULL;
    size_t capacity = 0;
    long total = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        char *rest = line;
        const char *id = strsep(&rest, ","), *name = strsep(&rest, ","), *quantity = strsep(&rest, ",");
        if (!rest) abort();
        long cost = strtol(quantity, NULL, 10) * strtol(rest, NULL, 10);
        out = mi_realloc(out, capacity + 32);
        char *end = stpcpy(stpcpy(stpcpy(stpcpy(out, name), " #"), id), ": ");
        end = append(append_number(end, cost), "\n", 1);
        fwrite_unlocked(out, 1, (size_t)(end - out), stdout);
        total += cost;
    }
    printf("total %ld\n", total);
}
