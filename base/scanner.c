/* Tokens, and the escapes of Str and Char literals in both directions. */
#include "base/scanner.h"

#include <string.h>

enum { LONGEST_SCALAR = 6 }; /* hexadecimal digits */

/* Each escape's letter, and at the same index what it means. */
static const char escape_letters[] = "ntr0\\\"'", escape_meanings[] = "\n\t\r\0\\\"'";

Scanner scanner_new(Arena *arena, Span span, Diagnostics *errors) {
    return (Scanner){arena, errors, span.source->text, span.start, span.end, .latest = span};
}

static char peek(const Scanner *scanner, uint32_t ahead) {
    return scanner->at + ahead < scanner->end ? scanner->text[scanner->at + ahead] : '\0';
}

static void skip_character(Scanner *scanner) {
    scanner->at = g_utf8_next_char(scanner->text + scanner->at) - scanner->text;
}

bool is_white_space(const char *character) {
    if (*character & 0x80) return g_unichar_isspace(g_utf8_get_char(character));
    return *character == ' ' || (*character >= '\t' && *character <= '\r');
}

static bool at_space(const Scanner *scanner) {
    return scanner->at < scanner->end && is_white_space(scanner->text + scanner->at);
}

static bool at_line_break(const Scanner *scanner) {
    return peek(scanner, 0) == '\n' || (peek(scanner, 0) == '\r' && peek(scanner, 1) == '\n');
}

static bool at_name_character(const Scanner *scanner) {
    char byte = peek(scanner, 0);
    return byte && byte != '(' && byte != ')' && byte != '"' && byte != '\'' && byte != ';' &&
           !at_space(scanner);
}

/* The span from `start` to the current position. Lines and columns are counted on from the last span, so
 * scanning stays linear. */
static Span span_from(Scanner *scanner, uint32_t start) {
    scanner->latest = span_within(scanner->latest, start, scanner->at);
    return scanner->latest;
}

/* After `\u`. */
static bool scan_scalar(Scanner *scanner, gunichar *scalar) {
    if (peek(scanner, 0) != '{') return false;
    scanner->at++;
    int digits = 0;
    for (*scalar = 0; g_ascii_isxdigit(peek(scanner, 0)); scanner->at++, digits++)
        *scalar = *scalar << 4 | g_ascii_xdigit_value(peek(scanner, 0));
    if (peek(scanner, 0) != '}') return false;
    scanner->at++;
    return digits >= 1 && digits <= LONGEST_SCALAR && g_unichar_validate(*scalar);
}

static gunichar scan_escape(Scanner *scanner) {
    uint32_t start = scanner->at++;
    char letter = peek(scanner, 0);
    if (!letter) return 0;
    skip_character(scanner);
    const char *simple = strchr(escape_letters, letter);
    if (simple) return (gunichar)escape_meanings[simple - escape_letters];
    gunichar scalar = 0;
    if (letter == 'u' && scan_scalar(scanner, &scalar)) return scalar;

    Span span = span_from(scanner, start);
    Diagnostic *error = diag_error(scanner->errors, ERROR_BAD_LITERAL, span, "invalid escape `%.*s`",
                                   (int)(span.end - start), scanner->text + start);
    if (letter == 'x')
        diag_help(error,
                  "`\\xNN` is one byte of a Str, with two hexadecimal digits; a Char takes `\\u{...}`");
    else if (letter == 'u')
        diag_help(error,
                  "`\\u{...}` takes a Unicode scalar: up to 10FFFF in hexadecimal, and not D800 to DFFF");
    else
        diag_help(error, "the escapes are \\n \\t \\r \\0 \\\\ \\\" \\' \\u{1F600} and, in a Str, \\xFF; "
                         "write a backslash as \\\\");
    return '?';
}

static gunichar scan_literal_character(Scanner *scanner) {
    if (peek(scanner, 0) == '\\') return scan_escape(scanner);
    if (peek(scanner, 0) == '\r' && at_line_break(scanner)) scanner->at++;
    gunichar character = g_utf8_get_char(scanner->text + scanner->at);
    skip_character(scanner);
    return character;
}

/* A Str that lacks its closing quote runs on to the opening quote of the next Str. That Str's text then
 * follows it with no space between, which gives the mistake away. */
static bool ran_into_code(const Scanner *scanner, const GString *bytes) {
    const char *line_break = memchr(bytes->str, '\n', bytes->len);
    return line_break && (at_name_character(scanner) || (line_break > bytes->str && line_break[-1] == ')'));
}

/* Whether `\xNN` comes next. */
static bool at_byte_escape(const Scanner *scanner) {
    return peek(scanner, 0) == '\\' && peek(scanner, 1) == 'x' && g_ascii_isxdigit(peek(scanner, 2)) &&
           g_ascii_isxdigit(peek(scanner, 3));
}

static void scan_str_part(Scanner *scanner, GString *bytes) {
    uint32_t plain = strcspn(scanner->text + scanner->at, "\"\\\r");
    plain = MIN(plain, scanner->end - scanner->at);
    if (plain > 0) {
        g_string_append_len(bytes, scanner->text + scanner->at, plain);
        scanner->at += plain;
        return;
    }
    if (!at_byte_escape(scanner)) {
        g_string_append_unichar(bytes, scan_literal_character(scanner));
        return;
    }
    int byte = g_ascii_xdigit_value(peek(scanner, 2)) << 4 | g_ascii_xdigit_value(peek(scanner, 3));
    g_string_append_c(bytes, (char)byte);
    scanner->at += strlen("\\xNN");
}

static TokenKind scan_str(Scanner *scanner, Sexp *token) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (scanner->at++; peek(scanner, 0) != '"'; scan_str_part(scanner, bytes)) {
        if (scanner->at < scanner->end) continue;
        if (scanner->suspect_str.source) token->span = scanner->suspect_str;
        return TOKEN_ENDLESS_STR;
    }
    scanner->at++;
    if (!scanner->suspect_str.source && ran_into_code(scanner, bytes)) scanner->suspect_str = token->span;
    token->kind = SEXP_STR;
    token->count = bytes->len;
    token->text = arena_string(scanner->arena, bytes->str, bytes->len);
    return TOKEN_ATOM;
}

/* Skips to the closing quote if one is in sight, and otherwise over the word. */
static void skip_bad_char(Scanner *scanner) {
    uint32_t quote = scanner->at + strcspn(scanner->text + scanner->at, "'\"()\n");
    if (quote < scanner->end && scanner->text[quote] == '\'')
        scanner->at = quote + 1;
    else
        while (at_name_character(scanner)) skip_character(scanner);
}

static void scan_char(Scanner *scanner, Sexp *token) {
    scanner->at++;
    bool has_character = scanner->at < scanner->end && (peek(scanner, 0) != '\'' || peek(scanner, 1) == '\'');
    if (has_character) token->integer = scan_literal_character(scanner);
    if (has_character && peek(scanner, 0) == '\'') {
        scanner->at++;
        token->kind = SEXP_CHAR;
        return;
    }
    if (scanner->latest.start != token->span.start) return; /* its escape has been reported */
    scanner->at = token->span.start + 1;
    skip_bad_char(scanner);
    Diagnostic *error = diag_error(scanner->errors, ERROR_BAD_LITERAL, span_from(scanner, token->span.start),
                                   "a Char is exactly one character between single quotes");
    diag_help(error, "write a Char as 'a' and a Str as \"abc\"; a name cannot hold a quote");
}

static void scan_word(Scanner *scanner, Sexp *token) {
    while (at_name_character(scanner)) skip_character(scanner);
    token->kind = SEXP_NAME;
    token->span.end = scanner->at;
    token->count = scanner->at - token->span.start;
    token->text = arena_string(scanner->arena, scanner->text + token->span.start, token->count);
    scan_number(token, scanner->errors);
}

static TokenKind scan_token(Scanner *scanner, Sexp *token) {
    char first = peek(scanner, 0);
    if (!first) return TOKEN_END;
    if (first == '(' || first == ')') {
        scanner->at++;
        return first == '(' ? TOKEN_OPEN : TOKEN_CLOSE;
    }
    if (first == ';' ||
        (first == '#' && peek(scanner, 1) == '!' && token->span.line == 1 && token->span.column == 1)) {
        while (scanner->at < scanner->end && !at_line_break(scanner)) scanner->at++;
        return TOKEN_COMMENT;
    }
    if (first == '"') return scan_str(scanner, token);
    if (first == '\'')
        scan_char(scanner, token);
    else
        scan_word(scanner, token);
    return TOKEN_ATOM;
}

TokenKind scanner_next(Scanner *scanner, Sexp *token) {
    while (at_space(scanner)) skip_character(scanner);
    *token = (Sexp){.kind = SEXP_INVALID, .span = span_from(scanner, scanner->at)};
    TokenKind kind = scan_token(scanner, token);
    token->span.end = kind == TOKEN_ENDLESS_STR ? token->span.start + 1 : scanner->at;
    return kind;
}

static void append_escaped(GString *out, gunichar character) {
    const char *simple =
        character < 0x80 ? memchr(escape_meanings, (int)character, sizeof escape_meanings - 1) : NULL;
    if (simple && character != '\'')
        g_string_append_printf(out, "\\%c", escape_letters[simple - escape_meanings]);
    else if (g_unichar_iscntrl(character))
        g_string_append_printf(out, "\\u{%X}", character);
    else
        g_string_append_unichar(out, character);
}

void sexp_append_str(GString *out, const char *bytes, size_t length) {
    g_string_append_c(out, '"');
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        gunichar character = *at ? g_utf8_get_char_validated(at, end - at) : 0;
        if (g_unichar_validate(character)) {
            append_escaped(out, character);
            at = g_utf8_next_char(at);
        } else {
            g_string_append_printf(out, "\\x%02X", (unsigned char)*at++);
        }
    }
    g_string_append_c(out, '"');
}
