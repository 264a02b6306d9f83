/* Which Lists are sure to have the same length, across updates in place and around loops.
 *
 * For a moment, each update that keeps the length is forwarded to the List that it was given. A block
 * parameter that then receives only one List has that List's length.
 */
#include "mir/passes/optimise/steps.h"

MirValue **mir_length_sources(const MirGraph *graph) {
    MirValue **sources = NEW_ARRAY(graph->scratch, MirValue *, graph->function->variable_count);
    MirValues pretended = {0};
    EACH_BLOCK (block, graph->function) {
        EACH_INSTR (instr, block) {
            if (!mir_has_trait(instr, MIR_TRAIT_KEEPS_LENGTH)) continue;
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
