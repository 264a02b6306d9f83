/* Dominators come from the semi-NCA algorithm, which stays fast on a long chain of tests with one join. */
#include "mir/graph.h"

/* A block as the depth-first search met it. Blocks are named here by their numbers in that order. */
typedef struct {
    MirBlock *block;
    MirBlocks successors;
    uint32_t untried; /* how many successors are left; the last goes first, so that arms keep their order */
    uint32_t parent;
    uint32_t semi, dominator;
    uint32_t ancestor, lowest; /* a shortcut up the search tree, and the least `semi` that it skips */
} Visit;

typedef struct {
    Visit *visits;
    uint32_t count;
    uint32_t *path; /* room for lowest_semi */
} DepthFirst;

/* Most blocks have one or two edges each way, so a list starts with no more room than that. */
static void add_edge(Arena *arena, MirBlocks *blocks, MirBlock *block) {
    if (blocks->capacity == 0) *blocks = (MirBlocks){.items = NEW_ARRAY(arena, MirBlock *, 2), .capacity = 2};
    PUSH(arena, *blocks, block);
}

void mir_successors(Arena *arena, const MirBlock *block, MirBlocks *successors) {
    EACH_INSTR (instr, block) {
        if (instr->unwind) add_edge(arena, successors, instr->unwind);
        EACH (i, instr->arms) add_edge(arena, successors, instr->arms.items[i].target);
    }
}

static uint32_t meet(DepthFirst *search, Arena *scratch, MirBlock *block, uint32_t parent) {
    Visit *visit = &search->visits[search->count];
    *visit = (Visit){.block = block, .parent = parent, .ancestor = parent, .dominator = parent};
    visit->semi = visit->lowest = search->count;
    mir_successors(scratch, block, &visit->successors);
    visit->untried = visit->successors.count;
    return search->count++;
}

static DepthFirst order_blocks(MirFunction *function, Arena *scratch) {
    MirBlocks *blocks = &function->blocks;
    DepthFirst search = {.visits = NEW_ARRAY(scratch, Visit, blocks->count)};
    bool *met = NEW_ARRAY(scratch, bool, blocks->count);
    MirBlock **postorder = NEW_ARRAY(scratch, MirBlock *, blocks->count);
    uint32_t finished = 0;
    uint32_t at = meet(&search, scratch, blocks->items[0], 0);
    while (finished < search.count) {
        Visit *visit = &search.visits[at];
        if (visit->untried == 0) {
            postorder[finished++] = visit->block;
            at = visit->parent;
            continue;
        }
        MirBlock *next = visit->successors.items[--visit->untried];
        if (!met[next->id]) at = meet(&search, scratch, next, at);
        met[next->id] = true;
    }
    blocks->count = finished;
    EACH (i, *blocks) {
        blocks->items[i] = postorder[finished - 1 - i];
        blocks->items[i]->id = i;
    }
    return search;
}

void mir_order_blocks(MirFunction *function) {
    Arena *scratch = arena_new();
    order_blocks(function, scratch);
    arena_free(scratch);
}

/* The least `semi` of `from` and of its ancestors that were met after `limit`. */
static uint32_t lowest_semi(DepthFirst *search, uint32_t from, uint32_t limit) {
    if (from <= limit) return from;
    Visit *visits = search->visits;
    uint32_t depth = 0;
    for (uint32_t at = from; visits[at].ancestor > limit; at = visits[at].ancestor)
        search->path[depth++] = at;
    while (depth > 0) {
        Visit *visit = &visits[search->path[--depth]];
        visit->lowest = MIN(visit->lowest, visits[visit->ancestor].lowest);
        visit->ancestor = visits[visit->ancestor].ancestor;
    }
    return visits[from].lowest;
}

static void find_dominators(MirGraph *graph, DepthFirst *search) {
    Visit *visits = search->visits;
    search->path = NEW_ARRAY(graph->scratch, uint32_t, search->count);
    uint32_t *number = NEW_ARRAY(graph->scratch, uint32_t, search->count);
    EACH (i, *search) number[visits[i].block->id] = i;
    for (uint32_t i = search->count; i-- > 1;) {
        MirBlocks from = mir_predecessors(graph, visits[i].block);
        EACH (j, from) {
            uint32_t semi = lowest_semi(search, number[from.items[j]->id], i);
            visits[i].semi = visits[i].lowest = MIN(visits[i].semi, semi);
        }
    }
    for (uint32_t i = 1; i < search->count; i++) {
        while (visits[i].dominator > visits[i].semi)
            visits[i].dominator = visits[visits[i].dominator].dominator;
        graph->nodes[visits[i].block->id].dominator = visits[visits[i].dominator].block;
    }
}

/* A dominator has a lower id than the blocks that it dominates. So one sweep backwards finds the size of each
 * subtree, and one forwards numbers them in preorder. */
static void number_tree(MirGraph *graph) {
    MirBlocks blocks = graph->function->blocks;
    uint32_t *below = NEW_ARRAY(graph->scratch, uint32_t, blocks.count);
    for (uint32_t i = blocks.count; i-- > 1;) below[graph->nodes[i].dominator->id] += below[i] + 1;
    graph->preorder.items = NEW_ARRAY(graph->scratch, MirBlock *, blocks.count);
    graph->preorder.count = blocks.count;
    EACH (i, blocks) {
        MirNode *node = &graph->nodes[i];
        if (node->dominator) {
            node->enter = graph->nodes[node->dominator->id].leave;
            graph->nodes[node->dominator->id].leave += below[i] + 1;
        }
        node->leave = node->enter + 1;
        graph->preorder.items[node->enter] = blocks.items[i];
    }
}

/* If the next two skips up the tree are equally long, this block skips over both. The lengths then follow
 * the skew binary numbers, so any dominator is a logarithmic number of skips away. */
static void add_skips(MirGraph *graph) {
    MirNode *nodes = graph->nodes;
    uint32_t *lengths = NEW_ARRAY(graph->scratch, uint32_t, graph->function->blocks.count);
    nodes[0].skip = graph->function->blocks.items[0];
    for (uint32_t i = 1; i < graph->function->blocks.count; i++) {
        uint32_t near = nodes[i].dominator->id;
        uint32_t far = nodes[near].skip->id;
        bool joins = lengths[near] == lengths[far];
        nodes[i].skip = joins ? nodes[far].skip : nodes[i].dominator;
        lengths[i] = joins ? (2 * lengths[near]) + 1 : 1;
    }
}

MirGraph *mir_graph_new(MirFunction *function) {
    Arena *scratch = arena_new();
    DepthFirst search = order_blocks(function, scratch);
    MirGraph *graph = NEW(scratch, MirGraph);
    *graph = (MirGraph){
        .scratch = scratch, .function = function, .nodes = NEW_ARRAY(scratch, MirNode, search.count)};
    EACH (i, search) graph->nodes[search.visits[i].block->id].successors = search.visits[i].successors;
    EACH_BLOCK (block, function) {
        MirBlocks to = graph->nodes[block->id].successors;
        EACH (i, to) add_edge(scratch, &graph->nodes[to.items[i]->id].predecessors, block);
    }
    find_dominators(graph, &search);
    number_tree(graph);
    add_skips(graph);
    return graph;
}

void mir_graph_free(MirGraph *graph) {
    arena_free(graph->scratch);
}

void mir_graph_renew(MirGraph **graph) {
    MirFunction *function = (*graph)->function;
    mir_graph_free(*graph);
    *graph = mir_graph_new(function);
}

MirBlock *mir_common_dominator(const MirGraph *graph, MirBlock *a, const MirBlock *b) {
    while (!mir_dominates(graph, a, b)) {
        const MirNode *node = &graph->nodes[a->id];
        a = mir_dominates(graph, node->skip, b) ? node->dominator : node->skip;
    }
    return a;
}
