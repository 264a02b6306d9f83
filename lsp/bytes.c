/* Editors send a buffer's bytes as they are, but Jansson refuses a string that is not valid Unicode. So each
 * stray byte crosses the parser as a NUL and two hexadecimal digits, and so does a NUL itself. The checker
 * then sees the text that `ail check` would, and reports its encoding. */
#include "lsp/server.h"

enum { ESCAPE_LENGTH = sizeof "\\u0000" - 1, NO_UNIT = -1 };

static void append_stray_byte(GString *out, char byte) {
    g_string_append_printf(out, "\\u0000%02x", (unsigned char)byte);
}

/* The UTF-16 code unit of the `\uXXXX` here, or NO_UNIT. */
static int escaped_unit(const char *at, const char *end) {
    if (end - at < ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u') return NO_UNIT;
    int unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(at[i])) return NO_UNIT;
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static bool is_high_surrogate(int unit) {
    return unit >= 0xD800 && unit < 0xDC00;
}

static bool is_low_surrogate(int unit) {
    return unit >= 0xDC00 && unit < 0xE000;
}

/* Copies one escape, or a surrogate pair, and gives its length. */
static size_t copy_escape(GString *out, const char *at, const char *end) {
    int unit = escaped_unit(at, end);
    size_t length = unit == NO_UNIT ? MIN(2, end - at) : ESCAPE_LENGTH;
    if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(at + length, end))) {
        length += ESCAPE_LENGTH;
    } else if (unit == 0 || is_high_surrogate(unit) || is_low_surrogate(unit)) {
        char bytes[ESCAPE_LENGTH];
        for (int i = 0, count = g_unichar_to_utf8(unit, bytes); i < count; i++)
            append_stray_byte(out, bytes[i]);
        return length;
    }
    g_string_append_len(out, at, (gssize)length);
    return length;
}

/* Copies one character, and gives its length. */
static size_t copy_character(GString *out, const char *at, const char *end) {
    if (!g_unichar_validate(g_utf8_get_char_validated(at, end - at))) {
        append_stray_byte(out, *at);
        return 1;
    }
    size_t length = g_utf8_next_char(at) - at;
    g_string_append_len(out, at, (gssize)length);
    return length;
}

json_t *parse_message(const char *body, size_t length) {
    g_autoptr(GString) valid = g_string_sized_new(length);
    for (const char *at = body, *end = body + length; at < end;)
        at += (*at == '\\' ? copy_escape : copy_character)(valid, at, end);
    return json_loadb(valid->str, valid->len, JSON_ALLOW_NUL, NULL);
}

void append_sent_bytes(GString *out, const json_t *string) {
    const char *at = json_string_value(string), *end = at + json_string_length(string);
    for (; at < end; at += *at ? 1 : 3)
        g_string_append_c(out,
                          *at ? *at : (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])));
}
