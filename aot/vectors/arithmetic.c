#include "aot/vectors/arithmetic.h"

/* The lanes' sums and the value that they started from must not overflow when they are added up, in any
 * order. So a sum or a difference stays this narrow. */
enum { WIDEST_TERM = 58 };

typedef enum {
    FORM_NONE,
    FORM_PLAIN,        /* the same instruction, on vectors */
    FORM_TERMS,        /* likewise, on narrow terms */
    FORM_FACTORS,      /* likewise, on narrow factors */
    FORM_SHIFT,        /* by a constant */
    FORM_DIVISION,     /* of a narrow factor, by a constant */
    FORM_INT_ORDER,    /* `code` is a predicate */
    FORM_FLOAT_ORDER,  /* likewise */
    FORM_TO_FLOAT,     /* of a narrow factor */
    FORM_LANE_BY_LANE, /* LLVM joins the calls of the runtime's function */
} VectorFormKind;

typedef struct {
    VectorFormKind kind;
    int code; /* an LLVMOpcode */
} VectorForm;

static const VectorForm forms[MIR_PRIM_COUNT] = {
    [PRIM_INT_ADD] = {FORM_TERMS, LLVMAdd},
    [PRIM_INT_SUB] = {FORM_TERMS, LLVMSub},
    [PRIM_INT_MUL] = {FORM_FACTORS, LLVMMul},
    [PRIM_INT_DIV] = {FORM_DIVISION, LLVMSDiv},
    [PRIM_INT_REM] = {FORM_DIVISION, LLVMSRem},
    [PRIM_SHL] = {FORM_SHIFT, LLVMShl},
    [PRIM_SHR] = {FORM_SHIFT, LLVMAShr},
    [PRIM_USHR] = {FORM_SHIFT, LLVMLShr},
    [PRIM_WRAP_ADD] = {FORM_PLAIN, LLVMAdd},
    [PRIM_WRAP_SUB] = {FORM_PLAIN, LLVMSub},
    [PRIM_BIT_AND] = {FORM_PLAIN, LLVMAnd},
    [PRIM_BIT_OR] = {FORM_PLAIN, LLVMOr},
    [PRIM_BIT_XOR] = {FORM_PLAIN, LLVMXor},
    [PRIM_INT_EQ] = {FORM_INT_ORDER, LLVMIntEQ},
    [PRIM_INT_LT] = {FORM_INT_ORDER, LLVMIntSLT},
    [PRIM_INT_LE] = {FORM_INT_ORDER, LLVMIntSLE},
    [PRIM_FLOAT_ADD] = {FORM_PLAIN, LLVMFAdd},
    [PRIM_FLOAT_SUB] = {FORM_PLAIN, LLVMFSub},
    [PRIM_FLOAT_MUL] = {FORM_PLAIN, LLVMFMul},
    [PRIM_FLOAT_DIV] = {FORM_PLAIN, LLVMFDiv},
    [PRIM_FLOAT_EQ] = {FORM_FLOAT_ORDER, LLVMRealOEQ},
    [PRIM_FLOAT_LT] = {FORM_FLOAT_ORDER, LLVMRealOLT},
    [PRIM_FLOAT_LE] = {FORM_FLOAT_ORDER, LLVMRealOLE},
    [PRIM_INT_TO_FLOAT] = {.kind = FORM_TO_FLOAT},
    [PRIM_FLOAT_NEG] = {.kind = FORM_LANE_BY_LANE},
    [PRIM_FLOAT_ABS] = {.kind = FORM_LANE_BY_LANE},
    [PRIM_SQRT] = {.kind = FORM_LANE_BY_LANE},
};

static bool is_constant_within(const MirValue *value, int64_t least, int64_t most) {
    return value->kind == MIR_WORD && value->integer >= least && value->integer <= most;
}

bool arithmetic_has_vector_form(const MirInstr *instr) {
    VectorFormKind kind = forms[instr->prim].kind;
    if (kind == FORM_SHIFT) return is_constant_within(instr->args.items[1], 0, 63);
    if (kind == FORM_DIVISION) return is_constant_within(instr->args.items[1], 1, INT32_MAX);
    return kind != FORM_NONE;
}

/* ---- Narrow operands ---- */

/* An int is so narrow if adding this leaves no bit set above. */
static LLVMValueRef bias(const Batch *batch, Narrowness bits) {
    return ir_int(batch->module, (int64_t)1 << (bits - 1));
}

void arithmetic_require_narrow(const Batch *batch, LLVMValueRef word, Narrowness bits) {
    const IrModule *module = batch->module;
    batch_require(batch, ir_compare(module, LLVMIntULT, ir_binary(module, LLVMAdd, word, bias(batch, bits)),
                                    ir_int(module, (int64_t)1 << bits)));
}

static LLVMValueRef bits_above(const Batch *batch, LLVMValueRef biased, Narrowness bits) {
    LLVMValueRef high = batch_repeat(batch, ir_int(batch->module, -((int64_t)1 << bits)));
    return ir_binary(batch->module, LLVMAnd, biased, high);
}

LLVMValueRef arithmetic_excess(const Batch *batch) {
    return ir_binary(batch->module, LLVMOr, bits_above(batch, batch->wide_factors, FACTOR_BITS),
                     bits_above(batch, batch->wide_terms, TERM_BITS));
}

/* Makes the value `bits` narrow, unless it is known to be no wider than `enough`. Gives its width. */
static uint32_t narrow(Batch *batch, const MirValue *value, uint32_t enough, Narrowness bits) {
    const IrModule *module = batch->module;
    LaneValue *known = value->kind == MIR_VARIABLE ? &batch->values[value->id] : NULL;
    if (known && known->bits && known->bits <= enough) return known->bits;
    if (lanes_shape(batch->vector, value).kind == LANES_EQUAL) {
        batch_enter_prologue(batch);
        arithmetic_require_narrow(batch, batch_first(batch, value), bits);
        batch_leave_prologue(batch);
    } else {
        LLVMValueRef *wide = bits == FACTOR_BITS ? &batch->wide_factors : &batch->wide_terms;
        LLVMValueRef biased =
            ir_binary(module, LLVMAdd, batch_vector(batch, value), batch_repeat(batch, bias(batch, bits)));
        *wide = ir_binary(module, LLVMOr, *wide, biased);
    }
    if (known) known->bits = bits;
    return bits;
}

static LLVMValueRef cast(const Batch *batch, LLVMOpcode code, LLVMValueRef vector, LLVMTypeRef lane) {
    return llvm.BuildCast(batch->module->builder, code, vector, llvm.VectorType(lane, LANES), "");
}

/* As 32 bits, which is what the processor multiplies and converts. */
static LLVMValueRef factor(Batch *batch, const MirValue *value) {
    narrow(batch, value, FACTOR_BITS, FACTOR_BITS);
    return cast(batch, LLVMTrunc, batch_vector(batch, value), batch->module->i32);
}

static LLVMValueRef widened(const Batch *batch, LLVMValueRef factors) {
    return cast(batch, LLVMSExt, factors, batch->module->i64);
}

/* ---- Operations ---- */

static LaneValue lane_by_lane(const Batch *batch, MirPrim prim, LLVMValueRef operand) {
    LLVMValueRef lanes[LANES];
    for (uint32_t i = 0; i < LANES; i++)
        lanes[i] = ir_prim(batch->module, prim, IR(batch_lane(batch, operand, i)));
    return (LaneValue){.vector = batch_from_lanes(batch, lanes)};
}

static LaneValue truth(const Batch *batch, LLVMValueRef holds) {
    return (LaneValue){.vector = cast(batch, LLVMZExt, holds, batch->module->i64), .bits = 2};
}

static LaneValue compute_vector(Batch *batch, const MirInstr *instr) {
    const IrModule *module = batch->module;
    const MirValue *left = instr->args.items[0], *right = instr->args.items[instr->args.count - 1];
    LLVMValueRef a = batch_vector(batch, left), b = batch_vector(batch, right);
    VectorForm form = forms[instr->prim];
    /* A check of a sum speaks for all that was added before, so nothing may have wrapped. */
    if (batch->vector->checks_sums && lanes_shape(batch->vector, instr->results.items[0]).kind == LANES_SUM)
        form.kind = FORM_TERMS;
    uint32_t bits = 0;
    switch (form.kind) {
    case FORM_NONE: g_assert_not_reached();
    case FORM_PLAIN:
    case FORM_SHIFT: break;
    case FORM_TERMS:
        bits = narrow(batch, left, WIDEST_TERM - 1, TERM_BITS);
        uint32_t other_bits = narrow(batch, right, WIDEST_TERM - 1, TERM_BITS);
        bits = MAX(bits, other_bits) + 1;
        break;
    case FORM_FACTORS:
        a = widened(batch, factor(batch, left));
        b = widened(batch, factor(batch, right));
        break;
    case FORM_DIVISION:
        a = ir_binary(module, form.code, factor(batch, left), cast(batch, LLVMTrunc, b, module->i32));
        return (LaneValue){.vector = widened(batch, a), .bits = FACTOR_BITS};
    case FORM_INT_ORDER: return truth(batch, ir_compare(module, form.code, a, b));
    case FORM_FLOAT_ORDER: return truth(batch, llvm.BuildFCmp(module->builder, form.code, a, b, ""));
    case FORM_TO_FLOAT:
        return (LaneValue){.vector = cast(batch, LLVMSIToFP, factor(batch, left), module->f64)};
    case FORM_LANE_BY_LANE: return lane_by_lane(batch, instr->prim, a);
    }
    return (LaneValue){.vector = ir_binary(module, form.code, a, b), .bits = bits};
}

/* The first iteration's result. A counter that starts narrow cannot overflow in the iterations of a kernel.
 */
static LaneValue compute_first(Batch *batch, const MirInstr *instr, LaneKind kind) {
    const IrModule *module = batch->module;
    batch_enter_prologue(batch);
    LLVMValueRef args[MIR_PRIM_MAX_PARAMS];
    EACH (i, instr->args) args[i] = batch_first(batch, instr->args.items[i]);
    LLVMValueRef first = ir_prim(module, instr->prim, (IrValues){args, instr->args.count});
    if (mir_may_panic(instr)) {
        batch_require(batch, llvm.BuildIsNull(module->builder,
                                              llvm.BuildExtractValue(module->builder, first, 1, ""), ""));
        first = llvm.BuildExtractValue(module->builder, first, 0, "");
        if (kind == LANES_COUNT) arithmetic_require_narrow(batch, first, TERM_BITS);
    }
    batch_leave_prologue(batch);
    return (LaneValue){.first = first};
}

void arithmetic_emit(Batch *batch, const MirInstr *instr) {
    const MirValue *result = instr->results.items[0];
    LaneKind kind = lanes_shape(batch->vector, result).kind;
    batch->values[result->id] = kind == LANES_EQUAL || kind == LANES_COUNT ? compute_first(batch, instr, kind)
                                                                           : compute_vector(batch, instr);
}
