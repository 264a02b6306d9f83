#include "../../workloads/common.h"

#include <ctype.h>

typedef struct {
    enum { KEYWORD, NAME, NUMBER, SYMBOL } kind;
    char *text;
    long value; /* or the text's length */
} Token;

typedef struct {
    Token *items;
    size_t length, capacity;
} Tokens;

static void add(Tokens *tokens, Token token) {
    if (tokens->length == tokens->capacity)
        tokens->items = realloc(tokens->items, (tokens->capacity = 2 * tokens->capacity + 8) * sizeof token);
    tokens->items[tokens->length++] = token;
}

static inline bool is(const char *word, size_t length, const char *keyword) {
    return length == strlen(keyword) && !memcmp(word, keyword, length);
}

static Token classify(const char *word, size_t length) {
    if (isdigit(*word)) {
        long value = 0;
        for (size_t i = 0; i < length; i++) value = value * 10 + word[i] - '0';
        return (Token){NUMBER, NULL, value};
    }
    bool is_keyword = is(word, length, "let") || is(word, length, "if") || is(word, length, "else") ||
                      is(word, length, "return");
    return (Token){is_keyword ? KEYWORD : NAME, memcpy(malloc(length), word, length), length};
}

static Tokens tokenize(const char *at) {
    Tokens tokens = {0};
    for (const char *word = at; *at; at++) {
        if (isalnum(*at) || *at == '_') continue;
        if (at > word) add(&tokens, classify(word, at - word));
        if (!isspace(*at)) add(&tokens, (Token){SYMBOL, NULL, *at});
        word = at + 1;
    }
    return tokens;
}

int main(int argc, char **argv) {
    static char source[100000];
    for (int i = 0, at = 0; i < 1000; i++)
        at += sprintf(source + at,
                      "let total_%d = if count > %d { return width * %d } else { previous_value };\n", i,
                      i * 37, i % 10);
    long total = 0;
    for (long r = 0, n = size_argument(argc, argv); r < n; r++) {
        Tokens tokens = tokenize(source);
        for (Token *token = tokens.items; token < tokens.items + tokens.length; token++) {
            total += token->kind == KEYWORD ? 1 : token->value;
            if (token->text) free(token->text);
        }
        free(tokens.items);
    }
    printf("%ld\n", total);
}
