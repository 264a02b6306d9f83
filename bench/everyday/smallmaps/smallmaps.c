// A small map is an array of key and value slices, searched in order.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next(uint32_t s) {
    return (s * 1103515245 + 12345) & 0x7fffffff;
}
typedef struct {
    const char *p;
    size_t len;
} Slice;
typedef struct {
    Slice key, value;
} Entry;
typedef struct {
    Entry *items;
    size_t len, cap;
} Map;
#define S(text) ((Slice){text, sizeof text - 1})

static Entry *find(Map *m, Slice key) {
    for (Entry *e = m->items; e < m->items + m->len; e++)
        if (e->key.len == key.len && !memcmp(e->key.p, key.p, key.len)) return e;
    return NULL;
}
static void put(Map *m, Slice key, Slice value) {
    Entry *e = find(m, key);
    if (!e) {
        if (m->len == m->cap) m->items = realloc(m->items, (m->cap = m->cap ? m->cap * 2 : 8) * sizeof *e);
        e = &m->items[m->len++];
    }
    *e = (Entry){key, value};
}
static int by_key(const void *p, const void *q) {
    const Slice *a = p, *b = q;
    int c = memcmp(a->p, b->p, a->len < b->len ? a->len : b->len);
    return c ? c : (int)a->len - (int)b->len;
}

int main(int argc, char **argv) {
    static const char *keys[] = {"id", "page", "sort", "lang", "q", "limit", "token", "format"};
    static char queries[1000][100];
    uint32_t seed = 1;
    for (int i = 0; i < 1000; i++)
        for (int k = 0, at = 0; k < 2 + i % 6; k++)
            seed = next(seed),
            at += sprintf(queries[i] + at, "%s%s=%u", k ? "&" : "", keys[seed >> 28], seed % 9973);
    long total = 0;
    for (long r = 0, n = atol(argv[1]); r < n; r++) {
        Map m = {0};
        for (const char *p = queries[r % 1000], *end = p + strlen(p), *q, *eq; p < end; p = q + 1) {
            if (!(q = memchr(p, '&', end - p))) q = end;
            if ((eq = memchr(p, '=', q - p))) put(&m, (Slice){p, eq - p}, (Slice){eq + 1, q - eq - 1});
        }
        Entry *e = find(&m, S("page"));
        long page = e ? strtol(e->value.p, NULL, 10) + 1 : 1;
        char digits[20], *d = digits + 20;
        do *--d = '0' + page % 10;
        while (page /= 10);
        if ((e = find(&m, S("token")))) *e = m.items[--m.len];
        put(&m, S("page"), (Slice){d, digits + 20 - d});
        qsort(m.items, m.len, sizeof(Entry), by_key);
        size_t len = 0;
        for (e = m.items; e < m.items + m.len; e++) len += e->key.len + e->value.len + 2;
        char *out = malloc(len), *o = out;
        for (e = m.items; e < m.items + m.len; e++) {
            memcpy(o, e->key.p, e->key.len), o += e->key.len, *o++ = '=';
            memcpy(o, e->value.p, e->value.len), o += e->value.len, *o++ = '&';
        }
        total += len - 1 + out[r % (len - 1)];
        free(out), free(m.items);
    }
    printf("%ld\n", total);
}
