/* Small measures and edits that several of the optimiser's steps use. */
#include "mir/passes/optimise/steps.h"

uint32_t mir_function_size(const MirFunction *function, uint32_t limit) {
    uint32_t size = 0;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            size += instr->op != MIR_MARK && instr->op != MIR_RETURN && instr->op != MIR_UNREACHABLE;
            size += (instr->args.count + instr->arms.count) / 8;
            if (size > limit) return size;
        }
    }
    return size;
}

void mir_become_call(MirInstr *apply, MirFunction *callee) {
    apply->op = apply->op == MIR_APPLY ? MIR_CALL : MIR_TAIL_CALL;
    apply->callee = callee;
}

void mir_untail(MirBuilder *builder, MirInstr *call) {
    MirTypes results = mir_callee_signature(call)->results;
    call->op = call->op == MIR_TAIL_CALL ? MIR_CALL : MIR_APPLY;
    EACH (i, results) mir_add_result(builder, call, results.items[i]);
    mir_emit(builder, MIR_RETURN, call->results)->site = call->site;
}

MirValue *mir_after_jump(const MirInstr *jump, MirValue *value) {
    MirValues params = mir_jump_target(jump)->params;
    EACH (i, params)
        if (params.items[i] == value) return jump->args.items[i];
    return value;
}

bool mir_has_loop(const MirFunction *function) {
    EACH_BLOCK (block, function)
        if (block->last->op == MIR_JUMP && mir_jump_target(block->last)->id <= block->id) return true;
    return false;
}

bool mir_is_repeatable(const MirInstr *instr) {
    if (instr->op == MIR_CALL) {
        EACH (i, instr->results)
            if (mir_is_reference(instr->results.items[i]->type)) return false;
        return instr->callee->is_pure || instr->callee->is_lookup;
    }
    return mir_effect_rules(mir_effect(instr)).is_repeatable;
}

bool mir_take_step(MirProgram *program, MirGraph **graph, MirStep *step) {
    if (!step(program, *graph)) return false;
    mir_tidy_graph(program, graph, true);
    return true;
}

uint32_t *mir_count_uses(const MirFunction *function) {
    uint32_t *uses = g_new0(uint32_t, function->variable_count + 1);
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            EACH (i, instr->args)
                if (instr->args.items[i]->kind == MIR_VARIABLE) uses[instr->args.items[i]->id]++;
    return uses;
}
