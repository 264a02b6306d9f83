/* A function's calls of itself in tail position become jumps.
 *
 * Only `tail-app` promises constant stack. A plain call counts its depth instead, so that runaway recursion
 * ends as it does without this step.
 */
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

/* The header's last parameter is the depth. */
static MirBlock *open_loop(MirBuilder *builder) {
    MirInstr *jump = mir_make_entry_a_loop(builder->program, builder->function);
    PUSH(builder->program->arena, jump->args, mir_int(builder->program, 0));
    mir_block_param(builder, mir_jump_target(jump), builder->program->int_type);
    return mir_jump_target(jump);
}

static void jump_back(MirBuilder *builder, MirInstr *call, MirBlock *header) {
    MirValue *depth = header->params.items[header->params.count - 1];
    builder->site = call->site;
    if (call->op == MIR_CALL) {
        mir_remove(builder->block, call->next);
        depth = mir_emit_prim(builder, PRIM_WRAP_ADD, VALUES(depth, mir_int(builder->program, 1)))
                    ->results.items[0];
        mir_emit_prim(builder, PRIM_CHECK_DEPTH, VALUES(depth));
    }
    mir_remove(builder->block, call);
    MirInstr *jump = mir_emit_jump(builder, header, call->args);
    PUSH(builder->program->arena, jump->args, depth);
}

bool mir_loop_self_calls(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    bool any = false;
    EACH_BLOCK (block, function) any |= final_self_call(function, block) != NULL;
    if (!any) return false;
    MirBuilder builder = {.program = program, .function = function};
    MirBlock *header = open_loop(&builder);
    EACH_BLOCK (block, function) {
        MirInstr *call = final_self_call(function, block);
        builder.block = block;
        if (call) jump_back(&builder, call, header);
    }
    return true;
}
