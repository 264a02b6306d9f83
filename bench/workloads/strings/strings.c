/* Build, split, join and replace, with slices of a few buffers in place of strings. */
#include "../common.h"

enum { WORDS = 2000, CAPACITY = 16 * WORDS };

typedef struct {
    char *start;
    size_t length;
} Slice;

static size_t split(char *text, const char *separator, Slice *parts) {
    size_t count = 0;
    for (char *found; (found = strstr(text, separator)); text = found + strlen(separator))
        parts[count++] = (Slice){text, (size_t)(found - text)};
    parts[count++] = (Slice){text, strlen(text)};
    return count;
}

static size_t join(const Slice *parts, size_t count, const char *separator, char *out) {
    char *end = append(out, parts[0].start, parts[0].length);
    for (size_t i = 1; i < count; i++)
        end = append(append(end, separator, strlen(separator)), parts[i].start, parts[i].length);
    *end = '\0';
    return (size_t)(end - out);
}

static void shout(Slice word) {
    for (char *c = word.start; c < word.start + word.length; c++)
        if (*c >= 'a' && *c <= 'z') *c -= 'a' - 'A';
}

int main(int argc, char **argv) {
    char *text = mi_malloc(CAPACITY), *joined = mi_malloc(CAPACITY);
    Slice *parts = mi_mallocn(WORDS + 1, sizeof *parts);
    long seed = 1;
    size_t bytes = 0, shouted = 0;
    for (long rounds = size_argument(argc, argv); rounds > 0; rounds--) {
        char *end = append(text, "start", 5);
        for (int i = 0; i < WORDS; i++)
            end = append_number(append(end, " item", 5), next_random(&seed) % 100000);
        *end = '\0';
        size_t count = split(text, " ", parts);
        for (size_t i = 0; i < count; i++)
            if (parts[i].start[parts[i].length - 1] == '7') shout(parts[i]);
        join(parts, count, ", ", joined);
        bytes += join(parts, split(joined, "item1", parts), "#", text);
        shouted += split(text, "ITEM", parts) - 1;
    }
    printf("%zu %zu\n", bytes, shouted);
}
