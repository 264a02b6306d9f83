#include "runtime/utf8.h"

enum { LONGEST_SEQUENCE = 4 };

static int64_t encoded_width(int64_t scalar) {
    return 1 + (scalar >= 0x80) + (scalar >= 0x800) + (scalar >= 0x10000);
}

RtDecoded rt_decode_wide(const RtStr *text, int64_t offset) {
    const RtDecoded invalid = {0xfffd, 1};
    int64_t lead = rt_str_byte_at(text, offset);
    int64_t width = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc0 || lead >= 0xf8 || width > text->length - offset) return invalid;
    int64_t scalar = lead & (0x7f >> width);
    for (int64_t i = 1; i < width; i++) {
        int64_t byte = rt_str_byte_at(text, offset + i);
        if ((byte & 0xc0) != 0x80) return invalid;
        scalar = scalar << 6 | (byte & 0x3f);
    }
    bool is_surrogate = scalar >= 0xd800 && scalar <= 0xdfff;
    if (encoded_width(scalar) != width || is_surrogate || scalar > 0x10ffff) return invalid;
    return (RtDecoded){scalar, width};
}

static int64_t encode(int64_t scalar, char bytes[LONGEST_SEQUENCE]) {
    int64_t width = encoded_width(scalar);
    for (int64_t i = width - 1; i > 0; i--, scalar >>= 6) bytes[i] = (char)(0x80 | (scalar & 0x3f));
    bytes[0] = (char)(width == 1 ? scalar : 0xff00 >> width | scalar);
    return width;
}

RtStr *rt_str_push_wide(RtStr *text, int64_t scalar) {
    char bytes[LONGEST_SEQUENCE];
    return rt_str_append(text, bytes, encode(scalar, bytes));
}

RtStr *rt_char_to_str(int64_t scalar) {
    char bytes[LONGEST_SEQUENCE];
    return rt_str_from(bytes, encode(scalar, bytes));
}

/* The length of a prefix that is all ASCII, found a word at a time. */
static int64_t ascii_prefix(const RtStr *text) {
    const uint64_t top_bits = RT_EACH_BYTE << 7;
    int64_t at = 0;
    for (; at + 8 < text->length; at += 8)
        if (rt_load_word(text->bytes + at) & top_bits) return at;
    return rt_str_last_word(text) & top_bits ? at : text->length;
}

int64_t rt_str_char_count(const RtStr *text) {
    int64_t count = ascii_prefix(text);
    for (int64_t at = count; at < text->length; at = rt_str_next(text, at)) count++;
    return count;
}

/* The offset of the next byte outside ASCII, or the length. */
static int64_t skip_ascii(const RtStr *text, int64_t at) {
    for (; at + 8 <= text->length; at += 8) {
        uint64_t top_bits = rt_load_word(text->bytes + at) & RT_EACH_BYTE << 7;
        if (top_bits) return at + __builtin_ctzll(top_bits) / 8;
    }
    while (at < text->length && rt_str_byte_at(text, at) < 0x80) at++;
    return at;
}

int64_t rt_str_is_utf8(const RtStr *text) {
    for (int64_t at = ascii_prefix(text), width = 0; (at = skip_ascii(text, at)) < text->length;
         at += width) {
        width = rt_decode_wide(text, at).width;
        if (width == 1) return false;
    }
    return true;
}
