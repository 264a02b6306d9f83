#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next(uint32_t s) {
    return (s * 1103515245 + 12345) & 0x7fffffff;
}
typedef struct {
    uint8_t *p;
    size_t len;
} Bytes;
static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static uint8_t inverse[256];
static uint32_t table[256];
static Bytes make(size_t len) {
    return (Bytes){malloc(len), len};
}

static Bytes mask(Bytes s, uint8_t key) {
    Bytes out = make(s.len);
    for (size_t i = 0; i < s.len; i++) out.p[i] = s.p[i] ^ key;
    return out;
}
static Bytes encode(Bytes s) {
    Bytes out = make(s.len / 3 * 4);
    uint8_t *o = out.p;
    for (size_t i = 0; i + 3 <= s.len; i += 3) {
        uint32_t w = s.p[i] << 16 | s.p[i + 1] << 8 | s.p[i + 2];
        *o++ = alphabet[w >> 18], *o++ = alphabet[w >> 12 & 63], *o++ = alphabet[w >> 6 & 63],
        *o++ = alphabet[w & 63];
    }
    return out;
}
static Bytes decode(Bytes s) {
    Bytes out = make(s.len / 4 * 3);
    uint8_t *o = out.p;
    for (size_t i = 0; i + 4 <= s.len; i += 4) {
        uint32_t w = inverse[s.p[i]] << 18 | inverse[s.p[i + 1]] << 12 | inverse[s.p[i + 2]] << 6 |
                     inverse[s.p[i + 3]];
        *o++ = w >> 16, *o++ = w >> 8, *o++ = w;
    }
    return out;
}
static uint32_t crc(Bytes s) {
    uint32_t c = ~0u;
    for (size_t i = 0; i < s.len; i++) c = table[(c ^ s.p[i]) & 255] ^ c >> 8;
    return ~c;
}

int main(int argc, char **argv) {
    for (int i = 0; i < 64; i++) inverse[(int)alphabet[i]] = i;
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t c = i;
        for (int k = 0; k < 8; k++) c = c & 1 ? 0xedb88320 ^ c >> 1 : c >> 1;
        table[i] = c;
    }
    Bytes data = make(49152);
    uint32_t seed = 1;
    for (size_t i = 0; i < data.len; i++) data.p[i] = (seed = next(seed)) >> 16;
    long total = 0;
    for (long r = 0, n = atol(argv[1]); r < n; r++) {
        Bytes masked = mask(data, r), text = encode(masked), back = decode(text);
        for (size_t i = 0; i < text.len; i++) total += text.p[i] == 'A';
        total += crc(back);
        free(masked.p), free(text.p), free(back.p);
    }
    printf("%ld\n", total);
}
