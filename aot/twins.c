#include "aot/twins.h"

#include "aot/budgets.h"
#include "aot/choices.h"
#include "mir/passes/optimise/steps.h"

/* ---- Telling twins ---- */

static bool are_alike_operands(const MirInstr *instr, const MirValue *one, const MirValue *other) {
    if (one->type != other->type) return false;
    if (one->type->kind == MIR_TOKEN)
        return one->def->layout == other->def->layout && mir_is_lazy(one) == mir_is_lazy(other);
    if (instr->op != MIR_PRIM || (one->kind != MIR_WORD && other->kind != MIR_WORD)) return true;
    /* A primitive may be much faster for a constant, as a division is. */
    return one->kind == other->kind && one->integer == other->integer;
}

/* Whether both skip the same fields. */
static bool touch_same_fields(const MirInstr *one, const MirInstr *other) {
    if (one->op != MIR_UNPACK && one->op != MIR_REUSE) return true;
    bool (*is_skipped)(const MirInstr *, uint32_t) = one->op == MIR_UNPACK ? mir_is_kept : mir_is_unchanged;
    EACH (i, one->layout->fields)
        if (is_skipped(one, i) != is_skipped(other, i)) return false;
    return true;
}

static bool ends_at_panic(const Body *body, const MirInstr *instr) {
    return convention_ends_at_panic(&body->module->plan->conventions, body->function, instr->unwind);
}

static bool are_alike(const Body *body, const MirInstr *one, const MirInstr *other) {
    if (one->op != other->op || one->op == MIR_SWITCH || mir_subject_of(one) != mir_subject_of(other) ||
        one->index != other->index || one->is_lazy != other->is_lazy ||
        one->args.count != other->args.count || one->results.count != other->results.count ||
        one->args.count > TWIN_OPERANDS)
        return false;
    if (!one->site != !other->site || ends_at_panic(body, one) != ends_at_panic(body, other)) return false;
    if (one->op == MIR_JUMP && mir_jump_target(one) != mir_jump_target(other)) return false;
    EACH (i, one->args)
        if (!are_alike_operands(one, one->args.items[i], other->args.items[i])) return false;
    return touch_same_fields(one, other);
}

/* Whether the block needs no code of its own, if the switch that leads to it does its work. */
static bool is_private(const Body *body, const MirBlock *block) {
    return body->partition->piece_of_block[block->id] == body->piece && !body->partition->is_join[block->id];
}

static bool are_twins(const Body *body, const MirBlock *first, const MirBlock *second) {
    if (!is_private(body, first) || !is_private(body, second)) return false;
    const MirInstr *one = first->first, *other = second->first;
    for (uint32_t count = 0; one && count < TWIN_INSTRS && are_alike(body, one, other); count++) {
        one = one->next;
        other = other->next;
    }
    return !one;
}

/* ---- Emitting them ---- */

LLVMValueRef twins_choose(const Body *body, LLVMValueRef own, LLVMValueRef twins) {
    return own == twins ? own : ir_select_unpredictably(body->module, body->is_first_twin, own, twins);
}

/* Whether a switch of two arms takes this one. */
static LLVMValueRef takes_arm(const Body *body, const MirInstr *branch, uint32_t arm) {
    return ir_compare(body->module, arm == 0 ? LLVMIntEQ : LLVMIntNE, body_arg(body, branch, 0),
                      ir_int(body->module, branch->arms.items[0].key));
}

static MirBlock *arm_of(const MirInstr *branch, uint32_t arm) {
    return branch->arms.items[arm].target;
}

static void emit_as_one(Body *body, LLVMValueRef is_first, const MirBlock *first, const MirBlock *second) {
    body->is_first_twin = is_first;
    body->twin = second->first;
    EACH_INSTR (instr, first) {
        body_emit_instr(body, instr);
        body->twin = body->twin->next;
    }
}

/* Whether the block only compares two numbers and switches on that, which may as well be done before it. */
static bool only_compares(const Body *body, const MirBlock *block) {
    const MirInstr *compare = choices_comparison(block->last);
    if (compare != block->first || compare->next != block->last || !is_private(body, block)) return false;
    return !mir_takes_reference(compare) && mir_effect(compare) == MIR_EFFECT_PURE;
}

/* A search tests for less, then for greater, and is left with equal. That rare case is tested for first. */
static bool emit_three_ways(Body *body, const MirInstr *branch, uint32_t arm) {
    const MirBlock *further = arm_of(branch, 1 - arm);
    if (!only_compares(body, further)) return false;
    const MirInstr *second = further->last;
    for (uint32_t i = 0; i < 2; i++) {
        if (!are_twins(body, arm_of(branch, arm), arm_of(second, i))) continue;
        body_emit_instr(body, further->first);
        LLVMValueRef is_first = takes_arm(body, branch, arm);
        LLVMValueRef is_either = ir_binary(body->module, LLVMOr, is_first, takes_arm(body, second, i));
        LLVMBasicBlockRef both = ir_block(body->module);
        ir_branch(body->module, is_either, EVEN_ODDS, both, body_block(body, arm_of(second, 1 - i)));
        ir_enter(body->module, both);
        emit_as_one(body, is_first, arm_of(branch, arm), arm_of(second, i));
        return true;
    }
    return false;
}

bool twins_emit(Body *body, const MirInstr *branch) {
    if (body->module->debug || !choices_compares_data(branch, 0)) return false;
    if (!are_twins(body, arm_of(branch, 0), arm_of(branch, 1)))
        return emit_three_ways(body, branch, 0) || emit_three_ways(body, branch, 1);
    emit_as_one(body, takes_arm(body, branch, 0), arm_of(branch, 0), arm_of(branch, 1));
    return true;
}
