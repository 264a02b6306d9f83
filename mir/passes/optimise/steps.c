/* Small measures and edits that several of the optimiser's steps share. */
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
