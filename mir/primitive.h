/* The rows of runtime/primitives.def, as data. That file says what the columns mean. */
#ifndef MIR_PRIMITIVE_H
#define MIR_PRIMITIVE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define PRIM(id, name, result, params, effect) PRIM_##id,
#include "runtime/primitives.def"
#undef PRIM
    MIR_PRIM_COUNT
} MirPrim;

typedef enum {
    WORD_NONE,
    WORD_INT,
    WORD_FLOAT,
    WORD_STR,
    WORD_LIST,
    WORD_MAP,
    WORD_OWN_STR,
    WORD_OWN_LIST,
    WORD_OWN_MAP,
} MirPrimWord;

typedef enum {
    PRIM_IS_PURE,
    PRIM_IS_FRESH,
    PRIM_IS_ACTS,
    PRIM_IS_CHECKS,
    PRIM_IS_QUOTES,
    PRIM_IS_RAISES
} MirPrimEffect;

enum { MIR_PRIM_MAX_PARAMS = 3 };

typedef struct {
    const char *name;
    MirPrimWord result;
    MirPrimWord params[MIR_PRIM_MAX_PARAMS]; /* WORD_NONE after the last */
    MirPrimEffect effect;
} MirPrimInfo;

extern const MirPrimInfo mir_prims[MIR_PRIM_COUNT];

/* MIR_PRIM_COUNT if there is none. */
MirPrim mir_prim_named(const char *name);

static inline bool mir_prim_may_panic(MirPrim prim) {
    return mir_prims[prim].effect >= PRIM_IS_CHECKS;
}

static inline bool mir_prim_consumes(MirPrim prim, uint32_t param) {
    return mir_prims[prim].params[param] >= WORD_OWN_STR;
}

#endif
