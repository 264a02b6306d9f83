/* Folding of primitives. Constants go through the runtime's own functions, so no result can differ. */
#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/optimise/fold.h"
#include "runtime/runtime.h"

#include <math.h>
#include <string.h>

static MirValue *checked(MirProgram *program, RtChecked outcome) {
    return outcome.fault ? NULL : mir_int(program, outcome.value);
}

/* The bits of a NaN depend on who computes it, and the MIR's text does not keep them. */
static MirValue *real(MirProgram *program, double x) {
    return isnan(x) ? NULL : mir_float(program, x);
}

/* ---- `evaluate_NAME(program, args)` for each row that folds: calls rt_NAME on constant words ---- */

#define ARG_(i)
#define ARG_INT(i) , args[i]->integer
#define ARG_FLOAT(i) , args[i]->real
#define WITHOUT_FIRST(first, ...) (__VA_ARGS__)
#define EXPAND_WITHOUT_FIRST(...) WITHOUT_FIRST(__VA_ARGS__)
#define THREE_ARGS(a, b, c, ...) EXPAND_WITHOUT_FIRST(_ ARG_##a(0) ARG_##b(1) ARG_##c(2))
#define ARGS(...) THREE_ARGS(__VA_ARGS__, , , )
#define CONSTANT_OF(call) _Generic(call, RtChecked: checked, double: real, int64_t: mir_int)(program, call)

#define DEFINE_NO(name, params)
#define DEFINE_YES(name, params)                                                                             \
    static MirValue *evaluate_##name(MirProgram *program, MirValue *const *args) {                           \
        return CONSTANT_OF(rt_##name ARGS params);                                                           \
    }
#define PRIM(id, name, result, params, effect, folds, ...) DEFINE_##folds(name, params)
#include "runtime/primitives.def"
#undef PRIM

#define EVALUATOR_NO(name) NULL
#define EVALUATOR_YES(name) evaluate_##name
static MirValue *(*const evaluators[MIR_PRIM_COUNT])(MirProgram *program, MirValue *const *args) = {
#define PRIM(id, name, result, params, effect, folds, ...) EVALUATOR_##folds(name),
#include "runtime/primitives.def"
#undef PRIM
};

/* ---- Statics, and the laws that the rows list ---- */

static MirValue *evaluate_static(MirProgram *program, MirPrim prim, MirValues args) {
    const MirValue *a = args.items[0];
    const MirValue *b = args.items[args.count - 1];
    if (prim == PRIM_LIST_LEN) return mir_int(program, mir_static_length(a));
    if (prim == PRIM_MAP_LEN) return mir_int(program, 0); /* the only static Map is the empty one */
    if (prim == PRIM_STR_LEN) return mir_int(program, (int64_t)a->length);
    if (prim != PRIM_STR_EQ || b->kind != MIR_TEXT) return NULL;
    return mir_int(program, a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0);
}

static MirValue *with_equal_operands(MirProgram *program, uint32_t traits, MirValue *a) {
    if (traits & MIR_TRAIT_SAME_IS_0) return mir_int(program, 0);
    if (traits & MIR_TRAIT_SAME_IS_1) return mir_int(program, 1);
    return traits & MIR_TRAIT_IDEMPOTENT ? a : NULL;
}

static MirValue *with_constant_operand(uint32_t traits, MirValue *a, MirValue *b) {
    if (b->integer == 0 && traits & MIR_TRAIT_ABSORBS_0) return b;
    if (b->integer == 0 && traits & MIR_TRAIT_NEUTRAL_0) return a;
    return b->integer == 1 && traits & MIR_TRAIT_NEUTRAL_1 ? a : NULL;
}

MirValue *mir_fold_prim(MirProgram *program, MirPrim prim, MirValues args) {
    if (args.count == 0) return NULL;
    MirValue *a = args.items[0];
    if (a->kind == MIR_TEXT || a->kind == MIR_OBJECT) return evaluate_static(program, prim, args);
    bool all_words = true;
    EACH (i, args) all_words &= args.items[i]->kind == MIR_WORD;
    if (all_words) return evaluators[prim] ? evaluators[prim](program, args.items) : NULL;
    if (args.count != 2) return NULL;
    MirValue *b = args.items[1];
    if (a == b) return with_equal_operands(program, mir_prims[prim].traits, a);
    return b->kind == MIR_WORD ? with_constant_operand(mir_prims[prim].traits, a, b) : NULL;
}
