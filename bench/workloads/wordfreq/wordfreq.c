/* Counting words in a growing table with linear probing and stored hashes. */
#include "../common.h"

typedef struct {
    char *word;
    unsigned hash, seen;
} Entry;

typedef struct {
    Entry *entries;
    size_t mask, count;
} Table;

static Entry *find(const Table *table, const char *word, unsigned hash) {
    for (size_t i = hash;; i++) {
        Entry *entry = &table->entries[i & table->mask];
        if (!entry->word || (entry->hash == hash && strcmp(entry->word, word) == 0)) return entry;
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->mask = 2 * old.mask + 1;
    table->entries = mi_calloc(table->mask + 1, sizeof(Entry));
    for (Entry *entry = old.entries; entry <= old.entries + old.mask; entry++)
        if (entry->word) *find(table, entry->word, entry->hash) = *entry;
    mi_free(old.entries);
}

static void count_word(Table *table, const char *word) {
    unsigned hash = 2166136261U;
    for (const char *c = word; *c; c++) hash = (hash ^ (unsigned char)*c) * 16777619U;
    Entry *entry = find(table, word, hash);
    if (entry->word) {
        entry->seen++;
        return;
    }
    *entry = (Entry){mi_strdup(word), hash, 1};
    if (++table->count * 2 > table->mask) grow(table);
}

int main(int argc, char **argv) {
    long n = size_argument(argc, argv), seed = 1;
    Table table = {mi_calloc(16, sizeof(Entry)), 15, 0};
    for (long i = 0; i < n; i++) {
        char word[16] = "w";
        char *end = word + 1;
        for (long rest = next_random(&seed) % (1 + i % 100000); rest > 0; rest /= 26)
            *end++ = (char)('a' + rest % 26);
        count_word(&table, word);
    }
    size_t letters = 0;
    unsigned most = 0;
    for (Entry *entry = table.entries; entry <= table.entries + table.mask; entry++) {
        if (!entry->word) continue;
        letters += entry->seen * strlen(entry->word);
        if (entry->seen > most) most = entry->seen;
    }
    printf("%zu %zu %u\n", table.count, letters, most);
}
