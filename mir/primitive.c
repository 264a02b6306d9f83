#include "mir/primitive.h"

#include <string.h>

#define WORD_ WORD_NONE
#define FIRST_THREE(a, b, c, ...) WORD_##a, WORD_##b, WORD_##c
#define WORDS(...) FIRST_THREE(__VA_ARGS__, , , )

const MirPrimInfo mir_prims[MIR_PRIM_COUNT] = {
#define PRIM(id, name, result, params, effect, folds, traits)                                                \
    {#name, WORD_##result, {WORDS params}, MIR_EFFECT_##effect, MIR_TRAITS traits},
#include "runtime/primitives.def"
#undef PRIM
};

MirPrim mir_prim_named(const char *name) {
    MirPrim prim = 0;
    while (prim < MIR_PRIM_COUNT && strcmp(mir_prims[prim].name, name) != 0) prim++;
    return prim;
}
