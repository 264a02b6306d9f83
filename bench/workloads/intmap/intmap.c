/* A growing table with linear probing, whose removal shifts later entries back. */
#include "../common.h"

/* Keys are stored plus one, so that zero marks a free slot. */
typedef struct {
    long key, value;
} Entry;

typedef struct {
    Entry *entries;
    size_t mask, count;
} Table;

static size_t home(const Table *table, long key) {
    return ((size_t)key * 0x9E3779B97F4A7C15U >> 32) & table->mask;
}

static size_t find(const Table *table, long key) {
    size_t i = home(table, key);
    while (table->entries[i].key && table->entries[i].key != key) i = (i + 1) & table->mask;
    return i;
}

static void grow(Table *table) {
    Table old = *table;
    table->mask = 2 * old.mask + 1;
    table->entries = mi_calloc(table->mask + 1, sizeof(Entry));
    for (size_t i = 0; i <= old.mask; i++)
        if (old.entries[i].key) table->entries[find(table, old.entries[i].key)] = old.entries[i];
    mi_free(old.entries);
}

static void vacate(Table *table, size_t hole) {
    for (size_t i = (hole + 1) & table->mask; table->entries[i].key; i = (i + 1) & table->mask) {
        size_t displacement = (i - home(table, table->entries[i].key)) & table->mask;
        if (displacement < ((i - hole) & table->mask)) continue;
        table->entries[hole] = table->entries[i];
        hole = i;
    }
    table->entries[hole].key = 0;
    table->count--;
}

int main(int argc, char **argv) {
    long n = size_argument(argc, argv), seed = 1, total = 0;
    Table table = {mi_calloc(16, sizeof(Entry)), 15, 0};
    for (long i = 0; i < n; i++) {
        long key = next_random(&seed) % 400000 * 7919 + 1;
        size_t slot = find(&table, key);
        if (table.entries[slot].key) {
            total += table.entries[slot].value;
            vacate(&table, slot);
        } else {
            table.entries[slot] = (Entry){key, i};
            if (++table.count * 2 > table.mask) grow(&table);
        }
    }
    printf("%zu %ld\n", table.count, total);
}
