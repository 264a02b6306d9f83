#include "../../workloads/common.h"

typedef enum { NONE, FLAG, NUMBER, TEXT, ARRAY, OBJECT } Kind;

/* An object's items are its keys and values in turn. */
typedef struct Json {
    Kind kind;
    long n; /* the value, or the length */
    union {
        char *text;
        struct Json *items;
    };
} Json;

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

static void skip_space(const char **at) {
    while (**at <= ' ') ++*at;
}

static Json parse(const char **at);

static Json parse_items(const char **at, Kind kind, char closer) {
    Json json = {kind};
    long capacity = 0;
    for (++*at, skip_space(at); **at != closer;) {
        if (json.n == capacity)
            json.items = realloc(json.items, (capacity = capacity ? 2 * capacity : 4) * sizeof(Json));
        json.items[json.n++] = parse(at);
        skip_space(at);
        if (**at == ',' || **at == ':') ++*at;
    }
    ++*at;
    return json;
}

static Json parse(const char **at) {
    skip_space(at);
    switch (**at) {
    case 'n': *at += 4; return (Json){NONE};
    case 't': *at += 4; return (Json){FLAG, true};
    case 'f': *at += 5; return (Json){FLAG, false};
    case '[': return parse_items(at, ARRAY, ']');
    case '{': return parse_items(at, OBJECT, '}');
    case '"': {
        const char *start = *at + 1;
        long length = strchr(start, '"') - start;
        *at = start + length + 1;
        return (Json){TEXT, length, .text = memcpy(malloc(length), start, length)};
    }
    }
    long n = 0;
    while (**at >= '0' && **at <= '9') n = n * 10 + *(*at)++ - '0';
    return (Json){NUMBER, n};
}

static void drop(Json json) {
    if (json.kind >= ARRAY)
        for (long i = 0; i < json.n; i++) drop(json.items[i]);
    if (json.kind >= TEXT) free(json.items);
}

static inline void put(Buffer *out, const char *bytes, size_t length) {
    if (out->length + length > out->capacity)
        out->bytes = realloc(out->bytes, out->capacity = 2 * (out->length + length));
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
}

static void render(Buffer *out, const Json *json) {
    char digits[20];
    switch (json->kind) {
    case NONE: put(out, "null", 4); break;
    case FLAG: put(out, json->n ? "true" : "false", json->n ? 4 : 5); break;
    case NUMBER: put(out, digits, append_number(digits, json->n) - digits); break;
    case TEXT:
        put(out, "\"", 1);
        put(out, json->text, json->n);
        put(out, "\"", 1);
        break;
    default:
        put(out, json->kind == ARRAY ? "[" : "{", 1);
        for (long i = 0; i < json->n; i++) {
            if (i) put(out, json->kind == OBJECT && i % 2 ? ":" : ",", 1);
            render(out, &json->items[i]);
        }
        put(out, json->kind == ARRAY ? "]" : "}", 1);
    }
}

int main(int argc, char **argv) {
    static char document[1 << 16];
    char *end = document;
    for (int i = 0; i < 300; i++)
        end += sprintf(end,
                       "%s{\"id\": %d, \"name\": \"customer number %d\", \"active\": %s"
                       ", \"scores\": [%d, %d, 7], \"address\": {\"city\": \"Lisbon\", \"floor\": null}}",
                       i ? ",\n " : "[", i * 7919, i, i % 3 ? "false" : "true", i, i * i);
    *end = ']';
    long total = 0;
    for (long r = 0, n = size_argument(argc, argv); r < n; r++) {
        const char *at = document;
        Json json = parse(&at);
        Buffer out = {0};
        render(&out, &json);
        total += out.length + out.bytes[r % out.length];
        drop(json);
        free(out.bytes);
    }
    printf("%ld\n", total);
}
