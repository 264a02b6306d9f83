/* The rows of runtime/primitives.def, as data. That file says what the columns mean. */
#ifndef MIR_PRIMITIVE_H
#define MIR_PRIMITIVE_H

#include <stdint.h>

#include "mir/effect.h"

typedef enum {
#define PRIM(id, ...) PRIM_##id,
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
    WORD_REFERENCE,
    WORD_RESOURCE,
    WORD_OWN_STR,
    WORD_OWN_LIST,
    WORD_OWN_MAP,
} MirPrimWord;

enum { MIR_PRIM_MAX_PARAMS = 3 };

typedef struct {
    const char *name;
    MirPrimWord result;
    MirPrimWord params[MIR_PRIM_MAX_PARAMS]; /* WORD_NONE after the last */
    MirEffect effect;
    uint32_t traits; /* a set of MirTrait */
} MirPrimInfo;

extern const MirPrimInfo mir_prims[MIR_PRIM_COUNT];

/* MIR_PRIM_COUNT if there is none. */
MirPrim mir_prim_named(const char *name);

static inline bool mir_prim_may_panic(MirPrim prim) {
    return mir_effect_rules(mir_prims[prim].effect).may_panic;
}

static inline bool mir_prim_consumes(MirPrim prim, uint32_t param) {
    switch (mir_prims[prim].params[param]) {
    case WORD_OWN_STR:
    case WORD_OWN_LIST:
    case WORD_OWN_MAP: return true;
    case WORD_NONE:
    case WORD_INT:
    case WORD_FLOAT:
    case WORD_STR:
    case WORD_RESOURCE:
    case WORD_LIST:
    case WORD_MAP:
    case WORD_REFERENCE: break;
    }
    return false;
}

#endif
