/* Int and Float literals.
 *
 *     INT   = -? DIGITS | -? 0x HEX_DIGITS         ; `_` may stand between two digits
 *     FLOAT = -? DIGITS (. DIGITS)? ([eE] [+-]? DIGITS)?
 */
#include "base/scanner.h"

#include <string.h>

static bool is_digit(char character, int base) {
    return base == 16 ? g_ascii_isxdigit(character) : g_ascii_isdigit(character);
}

/* NULL unless the text starts with a digit. */
static const char *skip_digits(const char *text, int base) {
    if (!is_digit(*text, base)) return NULL;
    while (is_digit(*text, base) || (*text == '_' && is_digit(text[1], base))) text++;
    return text;
}

static bool is_float(const char *digits) {
    const char *at = skip_digits(digits, 10);
    if (at && *at == '.') at = skip_digits(at + 1, 10);
    if (at && g_ascii_tolower(*at) == 'e') at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'), 10);
    return at && !*at;
}

static void read_float(Sexp *atom) {
    g_autoptr(GString) plain = g_string_sized_new(atom->count);
    for (const char *at = atom->text; *at; at++)
        if (*at != '_') g_string_append_c(plain, *at);
    atom->kind = SEXP_FLOAT;
    atom->real = g_ascii_strtod(plain->str, NULL);
}

static void read_int(Sexp *atom, const char *digits, int base, Diagnostics *errors) {
    bool negative = atom->text[0] == '-', fits = true;
    uint64_t magnitude = 0, largest = base == 16 && !negative ? UINT64_MAX : (uint64_t)INT64_MAX + negative;
    for (; *digits && fits; digits++)
        fits = *digits == '_' || (g_uint64_checked_mul(&magnitude, magnitude, base) &&
                                  g_uint64_checked_add(&magnitude, magnitude, g_ascii_xdigit_value(*digits)));
    if (fits && magnitude <= largest) {
        atom->kind = SEXP_INT;
        atom->integer = (int64_t)(negative ? 0 - magnitude : magnitude);
        return;
    }
    atom->kind = SEXP_INVALID;
    diag_help(diag_error(errors, ERROR_BAD_LITERAL, atom->span, "this number does not fit in an Int"),
              "an Int has 64 bits, from -9223372036854775808 to 9223372036854775807");
}

void scan_number(Sexp *atom, Diagnostics *errors) {
    bool negative = atom->text[0] == '-';
    const char *digits = atom->text + negative;
    if (!g_ascii_isdigit(*digits)) return;
    int base = strncmp(digits, "0x", 2) == 0 ? 16 : 10;
    const char *first = base == 16 ? digits + 2 : digits, *end = skip_digits(first, base);
    if (end && !*end) {
        read_int(atom, first, base, errors);
    } else if (is_float(digits)) {
        read_float(atom);
    } else if (!negative) { /* what starts with `-` and is no number is a name */
        atom->kind = SEXP_INVALID;
        diag_help(diag_error(errors, ERROR_BAD_LITERAL, atom->span, "`%.40s` is not a number", atom->text),
                  "numbers look like 42, 1_000, 0xff, 1.5 and 1e9, and a name cannot start with a digit");
    }
}
