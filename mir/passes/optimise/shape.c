/* Gives a function the shape that lowering would, which inlined code and MIR from text may lack. */
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/steps.h"

static MirBlock *own_target(const MirBuilder *builder, const MirGraph *graph, MirBlock *target) {
    return mir_predecessors(graph, target).count > 1 ? mir_edge_to(builder, target) : target;
}

static void end_block_after(MirBuilder *builder, const MirInstr *instr) {
    if (instr->next->op == MIR_JUMP || instr->next->op == MIR_UNREACHABLE) return;
    MirBlock *rest = mir_block_new(builder);
    mir_move_tail(builder->block, instr->next, rest);
    mir_emit_jump(builder, rest, NO_VALUES);
}

void mir_mend_shape(MirProgram *program, MirFunction *function) {
    g_autoptr(MirGraph) graph = mir_graph_new(function);
    EACH_BLOCK (block, function) {
        MirBuilder builder = {.program = program, .function = function, .block = block};
        MirInstr *last = block->last;
        if (last->op == MIR_SWITCH)
            EACH (i, last->arms)
                last->arms.items[i].target = own_target(&builder, graph, last->arms.items[i].target);
        EACH_INSTR_BACKWARD (instr, block) {
            if (!instr->unwind) continue;
            instr->unwind = own_target(&builder, graph, instr->unwind);
            end_block_after(&builder, instr);
        }
    }
}
