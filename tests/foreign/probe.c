/* The C library that the tests call. It logs what happens to its things on stdout, and in `probe.log`. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Gives the argument, and swaps two values through pointers. */
#define NUMBER_PROBES(name, type)                                                                            \
    type same_##name(type value) {                                                                           \
        return value;                                                                                        \
    }                                                                                                        \
    void swap_##name(__typeof__(type) *first, __typeof__(type) *second) {                                    \
        type kept = *first;                                                                                  \
        *first = *second;                                                                                    \
        *second = kept;                                                                                      \
    }

NUMBER_PROBES(i8, int8_t)
NUMBER_PROBES(i16, int16_t)
NUMBER_PROBES(i32, int32_t)
NUMBER_PROBES(i64, int64_t)
NUMBER_PROBES(u8, uint8_t)
NUMBER_PROBES(u16, uint16_t)
NUMBER_PROBES(u32, uint32_t)
NUMBER_PROBES(u64, uint64_t)
NUMBER_PROBES(f32, float)
NUMBER_PROBES(f64, double)

/* More of each kind than there are registers for. */
// NOLINTNEXTLINE(readability-function-size)
char *list_arguments(int8_t a, double b, uint16_t c, float d, int32_t e, double f, int64_t g, double h,
                     uint32_t i, double j, const char *k, double l, int8_t m, double n, uint8_t o, double p,
                     float q, int16_t r, double s) {
    char *text = NULL;
    return asprintf(&text, "%d %g %u %g %d %g %ld %g %u %g %s %g %d %g %u %g %g %d %g", a, b, c, d, e, f, g,
                    h, i, j, k, l, m, n, o, p, q, r, s) < 0
               ? NULL
               : text;
}

int32_t is_null(const void *pointer) {
    return pointer == NULL;
}

/* The second result points into the first. */
char *copy_and_skip(const char *text, char **after_first) {
    char *copy = *text ? strdup(text) : NULL;
    if (copy) *after_first = copy + 1;
    return copy;
}

void scribble_and_free(char *text) {
    *(volatile char *)(text + 1) = '?';
    free(text);
}

char *reverse_into(char *buffer, const char *bytes, uint32_t *length) {
    for (uint32_t i = 0; i < *length; i++) buffer[i] = bytes[*length - 1 - i];
    *length *= 2;
    return buffer;
}

int64_t next_count(void) {
    static int64_t count;
    return ++count;
}

int32_t chatter(int32_t number) {
    printf("%d\n", number);
    return fprintf(stderr, "%d\n", number);
}

void give_up(void) {
    (void)fputs("last words\n", stderr);
    abort();
}

typedef struct {
    char *name;
} Thing;

static void log_event(const char *event, const Thing *thing) {
    printf("%s %s\n", event, thing->name);
    FILE *log = fopen("probe.log", "ae");
    if (!log) abort();
    (void)fprintf(log, "%s %s\n", event, thing->name);
    (void)fclose(log);
}

Thing *thing_open(const char *name) {
    Thing *thing = *name ? malloc(sizeof *thing) : NULL;
    if (!thing) return NULL;
    thing->name = strdup(name);
    log_event("open", thing);
    return thing;
}

void thing_use(const Thing *thing) {
    log_event("use", thing);
}

void thing_join(const char *name, const Thing *first, const Thing *second, Thing **joined) {
    if (first && second) *joined = thing_open(name);
}

int32_t thing_free(Thing *thing) {
    if (strcmp(thing->name, "fragile") == 0) give_up();
    log_event("free", thing);
    int32_t length = (int32_t)strlen(thing->name);
    free(thing->name);
    free(thing);
    return length;
}
