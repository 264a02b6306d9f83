/* Which Lists are sure to have the same length, through updates in place and round loops.
 *
 * We pretend that an update gives back the List that it was given, and see which parameters become trivial.
 */
#include "mir/passes/optimise/steps.h"

static bool keeps_length(const MirInstr *instr) {
    if (instr->op != MIR_PRIM) return instr->op == MIR_STORE || instr->op == MIR_TAKE;
    return instr->prim == PRIM_LIST_UNSHARE || instr->prim == PRIM_LIST_REVERSE ||
           instr->prim == PRIM_LIST_BLANK;
}

MirValue **mir_length_sources(const MirGraph *graph) {
    MirValue **sources = NEW_ARRAY(graph->scratch, MirValue *, graph->function->variable_count);
    MirValues pretended = {0};
    EACH_BLOCK (block, graph->function) {
        EACH_INSTR (instr, block) {
            if (!keeps_length(instr)) continue;
            instr->results.items[0]->forward = instr->args.items[0];
            PUSH(graph->scratch, pretended, instr->results.items[0]);
        }
    }
    if (pretended.count == 0) return sources;
    mir_forward_trivial_params(graph);
    EACH_BLOCK (block, graph->function)
        EACH (i, block->params)
            if (block->params.items[i]->forward) PUSH(graph->scratch, pretended, block->params.items[i]);
    EACH (i, pretended) sources[pretended.items[i]->id] = mir_resolve(pretended.items[i]);
    EACH (i, pretended) pretended.items[i]->forward = NULL;
    return sources;
}

MirValue *mir_length_source(MirValue **sources, MirValue *list) {
    return list->kind == MIR_VARIABLE && sources[list->id] ? mir_resolve(sources[list->id]) : list;
}
