#include "mir/passes/nesting.h"

/* Inner loops come first, and an outer one then meets only their headers. */
const MirBlock **mir_enclosing_loops(const MirGraph *graph) {
    MirBlocks blocks = graph->function->blocks;
    const MirBlock **loops = NEW_ARRAY(graph->scratch, const MirBlock *, blocks.count);
    const MirBlock **outermost =
        NEW_ARRAY(graph->scratch, const MirBlock *, blocks.count); /* a shortcut up */
    MirBlocks work = {0};
    for (uint32_t id = blocks.count; id-- > 0;) {
        const MirBlock *header = blocks.items[id];
        MirBlocks from = mir_predecessors(graph, header);
        EACH (i, from) PUSH(graph->scratch, work, from.items[i]);
        while (work.count > 0) {
            const MirBlock *block = work.items[--work.count];
            if (!mir_dominates(graph, header, block)) continue;
            while (outermost[block->id] && outermost[block->id] != header) {
                const MirBlock *around = outermost[block->id];
                outermost[block->id] = header;
                block = around;
            }
            if (block == header || outermost[block->id]) continue;
            loops[block->id] = outermost[block->id] = header;
            from = mir_predecessors(graph, block);
            EACH (i, from) PUSH(graph->scratch, work, from.items[i]);
        }
    }
    return loops;
}
