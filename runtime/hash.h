/* Hashing for Map keys. The hash starts as the seed, and each word and Str of the key is mixed into it. */
#ifndef RUNTIME_HASH_H
#define RUNTIME_HASH_H

#include "runtime/str.h"

/* Random for each process, so that no input can be prepared to collide. */
extern uint64_t rt_seed;

RT_INLINE uint64_t rt_fold_product(uint64_t a, uint64_t b) {
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

RT_INLINE int64_t rt_hash_seed(void) {
    return (int64_t)rt_seed;
}

#define RT_HASH_FACTOR 0x9e3779b97f4a7c15

RT_INLINE int64_t rt_hash_int(int64_t hash, int64_t n) {
    return (int64_t)rt_fold_product((uint64_t)(hash ^ n), RT_HASH_FACTOR);
}

RT_INLINE int64_t rt_hash_leading_words(int64_t hash, const RtStr *text) {
#pragma clang loop unroll(disable)
    for (int64_t at = 0; at + RT_SHORT_STR < text->length; at += 8)
        hash = rt_hash_int(hash, (int64_t)rt_load_word(text->bytes + at));
    return hash;
}

/* The last two words take one product and no branch. Each factor depends on the seed, and the length goes in
 * where no choice of bytes can cancel it. */
RT_INLINE int64_t rt_hash_str(int64_t hash, const RtStr *text) {
    if (RT_UNLIKELY(text->length > RT_SHORT_STR)) hash = rt_hash_leading_words(hash, text);
    uint64_t salt = ((uint64_t)hash ^ RT_HASH_FACTOR) * (2 * text->length + 1);
    return (int64_t)rt_fold_product(rt_str_last_word(text) ^ (uint64_t)hash,
                                    rt_str_word_before_last(text) ^ salt);
}

#endif
