/* The columns that runtime/primitives.def and mir/instructions.def have in common: what a pass may do with an
 * operation, and what else it may assume of it. */
#ifndef MIR_EFFECT_H
#define MIR_EFFECT_H

#include <stdbool.h>

typedef enum {
    MIR_EFFECT_PURE,     /* depends on its arguments alone */
    MIR_EFFECT_FRESH,    /* likewise, but makes or updates an object, so two runs give two objects */
    MIR_EFFECT_CHECKS,   /* depends on its arguments alone, and may panic */
    MIR_EFFECT_QUOTES,   /* likewise, and the panic's message quotes the arguments */
    MIR_EFFECT_INTERNAL, /* must stay where it is, but nothing outside its function can tell that it ran */
    MIR_EFFECT_READS,    /* reads state that others may change */
    MIR_EFFECT_ACTS,     /* may read and change anything */
    MIR_EFFECT_RAISES,   /* likewise, and may panic */
} MirEffect;

typedef struct {
    bool is_droppable;  /* it need not run if its results are unused */
    bool is_repeatable; /* a second run with the same arguments can take the first one's results (CSE) */
    bool is_impure;     /* a function that has it depends on more than its arguments, or acts */
    bool may_panic;     /* a call may panic too, but its signature says so */
} MirEffectRules;

static inline MirEffectRules mir_effect_rules(MirEffect effect) {
    switch (effect) {
    case MIR_EFFECT_PURE: return (MirEffectRules){.is_droppable = true, .is_repeatable = true};
    case MIR_EFFECT_FRESH: return (MirEffectRules){.is_droppable = true};
    case MIR_EFFECT_CHECKS:
    case MIR_EFFECT_QUOTES: return (MirEffectRules){.is_repeatable = true, .may_panic = true};
    case MIR_EFFECT_INTERNAL: return (MirEffectRules){0};
    case MIR_EFFECT_READS: return (MirEffectRules){.is_droppable = true, .is_impure = true};
    case MIR_EFFECT_ACTS: return (MirEffectRules){.is_impure = true};
    case MIR_EFFECT_RAISES: return (MirEffectRules){.is_impure = true, .may_panic = true};
    }
    __builtin_unreachable();
}

/* A row lists up to four traits, without the prefix. Below, `a` and `b` are the first two arguments. */
typedef enum {
    MIR_TRAIT_ = 0, /* what an empty list expands to */

    /* Laws of arithmetic. */
    MIR_TRAIT_COMMUTES = 1 << 0,
    MIR_TRAIT_COMPARES = 1 << 1,   /* the result is 0 or 1 */
    MIR_TRAIT_NATURAL = 1 << 2,    /* the result is never negative */
    MIR_TRAIT_NEUTRAL_0 = 1 << 3,  /* gives `a` if `b` is 0 */
    MIR_TRAIT_NEUTRAL_1 = 1 << 4,  /* gives `a` if `b` is 1 */
    MIR_TRAIT_ABSORBS_0 = 1 << 5,  /* gives 0 if `b` is 0 */
    MIR_TRAIT_SAME_IS_0 = 1 << 6,  /* gives 0 if `a` is `b` */
    MIR_TRAIT_SAME_IS_1 = 1 << 7,  /* gives 1 if `a` is `b` */
    MIR_TRAIT_IDEMPOTENT = 1 << 8, /* gives `a` if `a` is `b` */

    /* Objects and collections. */
    MIR_TRAIT_NEEDS_UNIQUE =
        1 << 9, /* writes into `a`, now or later, with no test, so nothing else may hold `a` */
    MIR_TRAIT_GIVES_UNIQUE = 1 << 10, /* the first result is a collection that nothing else holds */
    MIR_TRAIT_UNSHARES = 1 << 11,     /* gives `a` itself if that is unique, and else a copy */
    MIR_TRAIT_KEEPS_LENGTH = 1 << 12, /* the first result is as long as `a` */
    MIR_TRAIT_APPENDS = 1 << 13,      /* adds to the end of the Str `a`, whatever that holds already */
    MIR_TRAIT_RECYCLES = 1 << 14,     /* works in the memory of `a`, so it costs a copy if `a` is shared */
    MIR_TRAIT_WRAPS = 1 << 15,        /* the result holds the arguments */
    MIR_TRAIT_STR_LIST = 1 << 16,     /* `a` must be a List of Str */
    MIR_TRAIT_SAME_TYPES = 1 << 17,   /* `a` and `b` must have one type */

    MIR_TRAIT_ONLY_STOPS = 1 << 18, /* its one action is to stop, so a function that has it can be pure */
    MIR_TRAIT_TAKES_NULL = 1 << 19, /* `a` may be null */
    MIR_TRAIT_ASKS = 1 << 20,       /* makes a request, so the engine stores its site in `rt_site` first */
    MIR_TRAIT_OPTIMISED = 1 << 21,  /* only the optimiser emits it, so it never runs at -O0 */
} MirTrait;

#define MIR_FOUR_TRAITS(a, b, c, d, ...) (MIR_TRAIT_##a | MIR_TRAIT_##b | MIR_TRAIT_##c | MIR_TRAIT_##d)
#define MIR_TRAITS(...) MIR_FOUR_TRAITS(__VA_ARGS__, , , , )

#endif
