#include "mir/passes/in_place/choice.h"

Choice choice_of(const MirGraph *graph, const MirBlock *join, uint32_t param) {
    MirBlocks from = mir_predecessors(graph, join);
    if (from.count != 2 || mir_is_loop_header(graph, join)) return (Choice){0};
    const MirInstr *test = graph->nodes[join->id].dominator->last;
    if (test->op != MIR_SWITCH || test->arms.count != 2 || test->args.items[0]->type->kind != MIR_INT)
        return (Choice){0};
    Choice choice = {{test->args.items[0]}, test->arms.items[0].key};
    EACH (arm, test->arms)
        EACH (i, from)
            if (mir_dominates(graph, test->arms.items[arm].target, from.items[i]))
                choice.operands[1 + arm] = from.items[i]->last->args.items[param];
    return choice.operands[1] && choice.operands[2] ? choice : (Choice){0};
}
