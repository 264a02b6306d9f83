/* A function's calls of itself in tail position become jumps.
 *
 * Only `tail-app` promises constant stack. A plain call counts its depth instead: see depth.h.
 */
#include "mir/passes/depth.h"
#include "mir/passes/optimise/steps.h"

static MirInstr *final_self_call(const MirFunction *function, const MirBlock *block) {
    MirInstr *last = block->last;
    if (last->op == MIR_TAIL_CALL) return last->callee == function ? last : NULL;
    MirInstr *call = last->op == MIR_RETURN ? last->previous : NULL;
    if (!call || call->op != MIR_CALL || call->callee != function) return NULL;
    EACH (i, last->args)
        if (last->args.items[i] != call->results.items[i]) return NULL;
    return call;
}

static void jump_back(MirBuilder *builder, MirInstr *call, MirBlock *header, MirValue *depth) {
    builder->site = call->site;
    if (call->op == MIR_CALL) mir_remove(builder->block, call->next);
    mir_remove(builder->block, call);
    if (depth)
        PUSH(builder->program->arena, call->args,
             call->op == MIR_CALL ? mir_emit_deeper(builder, depth) : depth);
    mir_emit_jump(builder, header, call->args);
}

bool mir_loop_self_calls(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    bool any = false;
    EACH_BLOCK (block, function) any |= final_self_call(function, block) != NULL;
    if (!any) return false;
    MirBuilder builder = {.program = program, .function = function};
    MirValue *depth = NULL;
    MirBlock *header = mir_jump_target(mir_open_recursion(&builder, &depth));
    EACH_BLOCK (block, function) {
        MirInstr *call = final_self_call(function, block);
        builder.block = block;
        if (call) jump_back(&builder, call, header, depth);
    }
    return true;
}
