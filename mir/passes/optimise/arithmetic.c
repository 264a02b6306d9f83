/* Folding of primitives. Constants go through the runtime's own functions, so no result can differ. */
#include "mir/build.h"
#include "mir/forward.h"
#include "mir/passes/optimise/fold.h"
#include "runtime/number.h"

#include <math.h>
#include <string.h>

static MirValue *checked(MirProgram *program, RtChecked outcome) {
    return outcome.fault ? NULL : mir_int(program, outcome.value);
}

/* The bits of a NaN depend on who computes it, and the MIR's text does not keep them. */
static MirValue *real(MirProgram *program, double x) {
    return isnan(x) ? NULL : mir_float(program, x);
}

static MirValue *evaluate_unary(MirProgram *program, MirPrim prim, const MirValue *a) {
    switch (prim) {
    case PRIM_FLOAT_NEG: return real(program, rt_float_neg(a->real));
    case PRIM_FLOAT_ABS: return real(program, rt_float_abs(a->real));
    case PRIM_SQRT: return real(program, rt_sqrt(a->real));
    case PRIM_INT_TO_FLOAT: return real(program, rt_int_to_float(a->integer));
    case PRIM_FLOAT_TO_INT: return checked(program, rt_float_to_int(a->real));
    default: return NULL;
    }
}

static MirValue *evaluate_floats(MirProgram *program, MirPrim prim, double a, double b) {
    switch (prim) {
    case PRIM_FLOAT_ADD: return real(program, rt_float_add(a, b));
    case PRIM_FLOAT_SUB: return real(program, rt_float_sub(a, b));
    case PRIM_FLOAT_MUL: return real(program, rt_float_mul(a, b));
    case PRIM_FLOAT_DIV: return real(program, rt_float_div(a, b));
    case PRIM_FLOAT_EQ: return mir_int(program, rt_float_eq(a, b));
    case PRIM_FLOAT_LT: return mir_int(program, rt_float_lt(a, b));
    case PRIM_FLOAT_LE: return mir_int(program, rt_float_le(a, b));
    default: return NULL;
    }
}

static MirValue *evaluate_ints(MirProgram *program, MirPrim prim, int64_t a, int64_t b) {
    switch (prim) {
    case PRIM_INT_ADD: return checked(program, rt_int_add(a, b));
    case PRIM_INT_SUB: return checked(program, rt_int_sub(a, b));
    case PRIM_INT_MUL: return checked(program, rt_int_mul(a, b));
    case PRIM_INT_DIV: return checked(program, rt_int_div(a, b));
    case PRIM_INT_REM: return checked(program, rt_int_rem(a, b));
    case PRIM_SHL: return checked(program, rt_shl(a, b));
    case PRIM_SHR: return checked(program, rt_shr(a, b));
    case PRIM_USHR: return checked(program, rt_ushr(a, b));
    case PRIM_CHECK_INDEX: return checked(program, rt_check_index(a, b));
    case PRIM_WRAP_ADD: return mir_int(program, rt_wrap_add(a, b));
    case PRIM_WRAP_SUB: return mir_int(program, rt_wrap_sub(a, b));
    case PRIM_WRAP_MUL: return mir_int(program, rt_wrap_mul(a, b));
    case PRIM_BIT_AND: return mir_int(program, rt_bit_and(a, b));
    case PRIM_BIT_OR: return mir_int(program, rt_bit_or(a, b));
    case PRIM_BIT_XOR: return mir_int(program, rt_bit_xor(a, b));
    case PRIM_INT_EQ: return mir_int(program, rt_int_eq(a, b));
    case PRIM_INT_LT: return mir_int(program, rt_int_lt(a, b));
    case PRIM_INT_LE: return mir_int(program, rt_int_le(a, b));
    default: return NULL;
    }
}

static MirValue *evaluate_words(MirProgram *program, MirPrim prim, MirValues args) {
    MirValue **arg = args.items;
    if (prim == PRIM_CHECK_SLICE)
        return checked(program, rt_check_slice(arg[0]->integer, arg[1]->integer, arg[2]->integer));
    if (args.count == 1) return evaluate_unary(program, prim, arg[0]);
    if (args.count != 2) return NULL;
    if (arg[0]->type->kind == MIR_FLOAT) return evaluate_floats(program, prim, arg[0]->real, arg[1]->real);
    return evaluate_ints(program, prim, arg[0]->integer, arg[1]->integer);
}

static MirValue *evaluate_static(MirProgram *program, MirPrim prim, MirValues args) {
    const MirValue *a = args.items[0];
    const MirValue *b = args.items[args.count - 1];
    switch (prim) {
    case PRIM_LIST_LEN: return mir_int(program, mir_static_length(a));
    case PRIM_MAP_LEN: return mir_int(program, 0);
    case PRIM_STR_LEN: return mir_int(program, (int64_t)a->length);
    case PRIM_STR_EQ:
        if (b->kind != MIR_TEXT) return NULL;
        return mir_int(program, a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0);
    default: return NULL;
    }
}

static MirValue *with_equal_operands(MirProgram *program, MirPrim prim, MirValue *a) {
    switch (prim) {
    case PRIM_INT_EQ:
    case PRIM_INT_LE: return mir_int(program, 1);
    case PRIM_INT_LT:
    case PRIM_INT_SUB:
    case PRIM_WRAP_SUB:
    case PRIM_BIT_XOR: return mir_int(program, 0);
    case PRIM_BIT_AND:
    case PRIM_BIT_OR: return a;
    default: return NULL;
    }
}

static MirValue *with_constant_operand(MirPrim prim, MirValue *a, MirValue *b) {
    switch (prim) {
    case PRIM_INT_ADD:
    case PRIM_INT_SUB:
    case PRIM_WRAP_ADD:
    case PRIM_WRAP_SUB:
    case PRIM_SHL:
    case PRIM_SHR:
    case PRIM_USHR:
    case PRIM_BIT_OR:
    case PRIM_BIT_XOR: return b->integer == 0 ? a : NULL;
    case PRIM_INT_DIV: return b->integer == 1 ? a : NULL;
    case PRIM_INT_MUL:
    case PRIM_WRAP_MUL:
        if (b->integer == 0) return b;
        return b->integer == 1 ? a : NULL;
    default: return NULL;
    }
}

MirValue *mir_fold_prim(MirProgram *program, MirPrim prim, MirValues args) {
    if (args.count == 0) return NULL;
    MirValue *a = args.items[0];
    if (a->kind == MIR_TEXT || a->kind == MIR_OBJECT) return evaluate_static(program, prim, args);
    bool all_words = true;
    EACH (i, args) all_words &= args.items[i]->kind == MIR_WORD;
    if (all_words) return evaluate_words(program, prim, args);
    if (args.count != 2) return NULL;
    MirValue *b = args.items[1];
    if (a == b) return with_equal_operands(program, prim, a);
    return b->kind == MIR_WORD ? with_constant_operand(prim, a, b) : NULL;
}
