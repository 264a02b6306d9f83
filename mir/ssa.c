/* A local needs a parameter in each block where two of its writes may meet: the iterated dominance frontier
 * of the writes. Only blocks below the writes' common dominator count, so a local of an inner loop costs the
 * outer loops nothing.
 *
 * A parameter is only needed where the local is live. Either the frontier or the set of live blocks may be
 * most of the function, so the two searches alternate, with a limit that doubles until one finishes. If the
 * live blocks are found first, the frontier is sought among them alone.
 */
#include "mir/ssa.h"

#include "mir/build.h"
#include "mir/forward.h"
#include "mir/graph.h"
#include "mir/locals.h"

enum { FIRST_BUDGET = 16 };

/* What a local holds from some point in `block` on. */
typedef struct LocalValue {
    MirValue *value;
    MirBlock *block;
    struct LocalValue *older;
} LocalValue;

typedef struct {
    MirType *type;
    MirBlocks writers;
    MirBlocks readers; /* those that read it before they write it */
    LocalValue *current;
    const MirLocalWord *named; /* or NULL */
} SsaLocal;

typedef struct {
    MirBlocks frontier;
    VEC(SsaLocal *) passed;           /* the locals that its last parameters stand for */
    uint32_t placed, live, written;   /* the number of the last search that marked the block as such */
    const MirBinding *bindings;       /* at its end */
    VEC(const MirLocalWord *) merged; /* the named locals of which several writes meet here */
} Join;

typedef struct {
    MirBuilder builder;
    MirGraph *graph;
    SsaLocal *locals;
    Join *joins; /* by block id */
    uint32_t search;
    MirBlocks found;
    const MirBinding *bindings; /* of the named locals, where the renaming has come to */
} Ssa;

static bool ends_with(MirBlocks blocks, const MirBlock *block) {
    return blocks.count > 0 && blocks.items[blocks.count - 1] == block;
}

static void note_accesses(Ssa *ssa, MirBlock *block) {
    EACH_INSTR (instr, block) {
        if (instr->op != MIR_READ && instr->op != MIR_WRITE) continue;
        SsaLocal *local = &ssa->locals[instr->index];
        if (instr->named) local->named = instr->named;
        if (ends_with(local->writers, block)) continue;
        if (instr->op == MIR_READ) {
            if (!ends_with(local->readers, block)) PUSH(ssa->graph->scratch, local->readers, block);
        } else {
            local->type = instr->args.items[0]->type;
            PUSH(ssa->graph->scratch, local->writers, block);
        }
    }
}

static void add_to_frontiers(Ssa *ssa, MirBlock *join) {
    const MirNode *nodes = ssa->graph->nodes;
    MirBlocks from = nodes[join->id].predecessors;
    EACH (i, from) {
        MirBlock *at = from.items[i];
        while (at != nodes[join->id].dominator && !ends_with(ssa->joins[at->id].frontier, join)) {
            PUSH(ssa->graph->scratch, ssa->joins[at->id].frontier, join);
            at = nodes[at->id].dominator;
        }
    }
}

static void start_search(Ssa *ssa, MirBlocks from) {
    ssa->search++;
    ssa->found.count = 0;
    EACH (i, from) PUSH(ssa->graph->scratch, ssa->found, from.items[i]);
}

/* Marks the blocks at whose start the local is live. Fails if that takes more steps than the budget. */
static bool find_live(Ssa *ssa, const SsaLocal *local, uint64_t budget) {
    start_search(ssa, local->readers);
    EACH (i, local->readers) ssa->joins[local->readers.items[i]->id].live = ssa->search;
    EACH (i, local->writers) ssa->joins[local->writers.items[i]->id].written = ssa->search;
    EACH (i, ssa->found) {
        MirBlocks from = mir_predecessors(ssa->graph, ssa->found.items[i]);
        if (from.count > budget) return false;
        budget -= from.count;
        EACH (j, from) {
            Join *join = &ssa->joins[from.items[j]->id];
            if (join->live == ssa->search || join->written == ssa->search) continue;
            join->live = ssa->search;
            PUSH(ssa->graph->scratch, ssa->found, from.items[j]);
        }
    }
    return true;
}

/* Leaves in `found` the writers, and then the blocks that need a parameter. `live` is 0, or the search that
 * marked the live blocks. Fails if it finds more than the budget. */
static bool find_frontier(Ssa *ssa, const SsaLocal *local, const MirBlock *scope, uint32_t live,
                          uint64_t budget) {
    start_search(ssa, local->writers);
    EACH (i, ssa->found) {
        MirBlocks frontier = ssa->joins[ssa->found.items[i]->id].frontier;
        EACH (j, frontier) {
            MirBlock *block = frontier.items[j];
            Join *join = &ssa->joins[block->id];
            if (join->placed == ssa->search || (live && join->live != live)) continue;
            if (block == scope || !mir_dominates(ssa->graph, scope, block)) continue;
            if (budget-- == 0) return false;
            join->placed = ssa->search;
            PUSH(ssa->graph->scratch, ssa->found, block);
        }
    }
    return true;
}

static void add_params(Ssa *ssa, SsaLocal *local) {
    if (local->readers.count == 0 || local->writers.count == 0) return;
    MirBlock *scope = local->writers.items[0];
    EACH (i, local->writers) scope = mir_common_dominator(ssa->graph, scope, local->writers.items[i]);
    uint32_t live = 0;
    for (uint64_t budget = FIRST_BUDGET; !find_frontier(ssa, local, scope, live, budget); budget *= 2)
        if (!live && find_live(ssa, local, budget)) live = ssa->search;
    for (uint32_t i = local->writers.count; i < ssa->found.count; i++) {
        PUSH(ssa->graph->scratch, ssa->joins[ssa->found.items[i]->id].passed, local);
        mir_block_param(&ssa->builder, ssa->found.items[i], local->type);
    }
}

/* A local that is never read again gets no parameter, and a debugger must not take it to be unchanged. */
static void note_merges(Ssa *ssa, const SsaLocal *local) {
    find_frontier(ssa, local, local->writers.items[0], 0, UINT64_MAX);
    for (uint32_t i = local->writers.count; i < ssa->found.count; i++)
        PUSH(ssa->graph->scratch, ssa->joins[ssa->found.items[i]->id].merged, local->named);
}

static void write_local(Ssa *ssa, SsaLocal *local, MirBlock *block, MirValue *value) {
    LocalValue current = {value, block, local->current};
    local->current = arena_copy(ssa->graph->scratch, &current, sizeof current);
    if (local->named) ssa->bindings = mir_bind(ssa->builder.program, ssa->bindings, *local->named, value);
}

/* Blocks come in preorder, so a write that does not dominate this one will dominate no later one. */
static MirValue *read_local(Ssa *ssa, SsaLocal *local, MirBlock *block, MirType *type) {
    while (local->current && !mir_dominates(ssa->graph, local->current->block, block))
        local->current = local->current->older;
    return local->current ? local->current->value : mir_word(ssa->builder.program, type, 0);
}

static void rename_block(Ssa *ssa, MirBlock *block) {
    Join *own = &ssa->joins[block->id];
    const MirBlock *dominator = ssa->graph->nodes[block->id].dominator;
    ssa->bindings = dominator ? ssa->joins[dominator->id].bindings : NULL;
    EACH (i, own->merged)
        ssa->bindings = mir_bind(ssa->builder.program, ssa->bindings, *own->merged.items[i], NULL);
    uint32_t first = block->params.count - own->passed.count;
    EACH (i, own->passed) write_local(ssa, own->passed.items[i], block, block->params.items[first + i]);
    EACH_INSTR (instr, block) {
        mir_resolve_args(instr);
        if (instr->op == MIR_READ) {
            MirValue *result = instr->results.items[0];
            result->forward = read_local(ssa, &ssa->locals[instr->index], block, result->type);
            mir_remove(block, instr);
        } else if (instr->op == MIR_WRITE) {
            write_local(ssa, &ssa->locals[instr->index], block, instr->args.items[0]);
            mir_remove(block, instr);
        } else if (ssa->bindings && instr->site) {
            instr->site =
                mir_site_with_locals(ssa->builder.program, instr->site, instr->site->scope, ssa->bindings);
        }
    }
    own->bindings = ssa->bindings;
    if (block->last->op != MIR_JUMP) return;
    const Join *next = &ssa->joins[block->last->arms.items[0].target->id];
    EACH (i, next->passed) {
        SsaLocal *local = next->passed.items[i];
        PUSH(ssa->builder.program->arena, block->last->args, read_local(ssa, local, block, local->type));
    }
}

void mir_build_ssa(MirProgram *program, MirFunction *function, uint32_t local_count) {
    MirGraph *graph = mir_graph_new(function);
    Ssa ssa = {.builder = {.program = program, .function = function},
               .graph = graph,
               .locals = NEW_ARRAY(graph->scratch, SsaLocal, local_count),
               .joins = NEW_ARRAY(graph->scratch, Join, function->blocks.count)};
    EACH_BLOCK (block, function) {
        note_accesses(&ssa, block);
        add_to_frontiers(&ssa, block);
    }
    for (uint32_t i = 0; i < local_count; i++) {
        add_params(&ssa, &ssa.locals[i]);
        if (ssa.locals[i].named) note_merges(&ssa, &ssa.locals[i]);
    }
    EACH (i, graph->preorder) rename_block(&ssa, graph->preorder.items[i]);
    mir_graph_free(graph);
}
