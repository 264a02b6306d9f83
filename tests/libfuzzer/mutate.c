/* Changing random bytes mostly breaks the parentheses, and such a text never reaches the checker. So most
 * mutations copy one whole form over, or in front of, another. */
#include <glib.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

typedef struct {
    size_t start, length;
} Form;

static gboolean ends_atom(uint8_t byte) {
    return byte == '(' || byte == ')' || g_ascii_isspace(byte);
}

/* The list or the atom at, or next after, a random place. */
static Form pick_form(const uint8_t *text, size_t size, GRand *random) {
    size_t start = g_rand_int(random) % (size + 1);
    while (start < size &&
           (text[start] == ')' || g_ascii_isspace(text[start]) || (start > 0 && !ends_atom(text[start - 1]))))
        start++;
    size_t end = start;
    for (int depth = 0;
         end < size && (depth > 0 || end == start || (text[start] != '(' && !ends_atom(text[end]))); end++)
        depth += (text[end] == '(') - (text[end] == ')');
    return (Form){start, end - start};
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *into, size_t into_size, const uint8_t *from, size_t from_size,
                                 uint8_t *out, size_t room, unsigned seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Form old = pick_form(into, into_size, random), new = pick_form(from, from_size, random);
    int choice = g_rand_int_range(random, 0, 4); /* delete, insert, or (twice as often) replace */
    g_autoptr(GString) text = g_string_new_len((const char *)into, (gssize)into_size);
    if (choice != 1) g_string_erase(text, (gssize)old.start, (gssize)old.length);
    if (choice == 1) g_string_insert_c(text, (gssize)old.start, ' ');
    if (choice != 0)
        g_string_insert_len(text, (gssize)old.start, (const char *)from + new.start, (gssize) new.length);
    memcpy(out, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return seed % 4 == 0 ? LLVMFuzzerMutate(data, size, room)
                         : LLVMFuzzerCustomCrossOver(data, size, data, size, data, room, seed);
}
