/* A value as both interpreters hold it, and how one is kept in a field. */
#ifndef INTERP_WORD_H
#define INTERP_WORD_H

#include "runtime/layout.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

typedef union {
    int64_t integer;
    double real;
    void *pointer;
    RtObject *object;
} Word;

/* A field is a word wide, or holds an int of one or four bytes that is never negative. */
INLINE Word word_load(const char *field, uint32_t width) {
    Word word;
    if (__builtin_expect(width == sizeof(Word), true)) {
        memcpy(&word, field, sizeof word);
        return word;
    }
    if (width == 1) return (Word){.integer = (uint8_t)*field};
    uint32_t narrow = 0;
    memcpy(&narrow, field, sizeof narrow);
    return (Word){.integer = narrow};
}

INLINE void word_store(char *field, uint32_t width, Word word) {
    if (__builtin_expect(width == sizeof(Word), true))
        memcpy(field, &word, sizeof word);
    else if (width == 1)
        *field = (char)word.integer;
    else
        memcpy(field, &(uint32_t){(uint32_t)word.integer}, sizeof(uint32_t));
}

#endif
