/* The cut follows the dominator tree. A subtree has a single entry and holds whole loops, so one that is
 * light enough is never cut. The blocks above such subtrees are assigned one by one. A block or a subtree
 * joins the piece of its predecessors if they all lie in one piece that has room, and otherwise starts a new
 * one.
 */
#include "aot/pieces.h"

#include "aot/budgets.h"
#include "mir/build.h"

typedef struct {
    Arena *arena;
    const MirGraph *graph;
    CutLimits limits;
    Partition partition;
    bool *can_run;             /* by block id */
    uint32_t *subtree_weights; /* by block id: of the blocks that it dominates */
    VEC(uint32_t) weights;     /* of the pieces, which are numbered from 0 meanwhile */
} Cutter;

static uint32_t weigh_instr(const MirInstr *instr) {
    enum { OPERANDS_PER_WEIGHT = 4 };
    return 1 + ((instr->args.count + instr->results.count) / OPERANDS_PER_WEIGHT);
}

uint32_t piece_weigh(const MirBlock *block) {
    uint32_t weight = 0;
    EACH_INSTR (instr, block) weight += weigh_instr(instr);
    return weight;
}

/* Works from the end, so that each instruction moves once. */
static void split_block(MirBuilder *builder, MirBlock *block, uint32_t piece_weight) {
    uint32_t weight = 0;
    EACH_INSTR_BACKWARD (instr, block) {
        weight += weigh_instr(instr);
        if (weight < piece_weight || instr == block->first || instr == block->last) continue;
        MirBlock *rest = mir_block_new(builder);
        mir_move_tail(block, instr, rest);
        builder->block = block;
        mir_emit_jump(builder, rest, NO_VALUES);
        weight = 0;
    }
}

/* Sends each run of arms to a new block, which switches again among them. The default arm stays. */
static void split_switch(MirBuilder *builder, MirInstr *wide, uint32_t most_arms) {
    uint32_t keyed = wide->arms.count - 1;
    for (uint32_t first = 0; first < keyed; first += most_arms) {
        builder->block = mir_block_new(builder);
        MirInstr *narrow = mir_emit(builder, MIR_SWITCH, wide->args);
        for (uint32_t i = first; i < MIN(first + most_arms, keyed); i++) {
            mir_add_arm(builder, narrow, wide->arms.items[i].key, wide->arms.items[i].target);
            wide->arms.items[i].target = builder->block;
        }
    }
}

void pieces_prepare(MirProgram *program, MirFunction *function, CutLimits limits) {
    uint64_t weight = 0;
    EACH_BLOCK (block, function) weight += piece_weigh(block);
    if (weight <= MIN(limits.whole, WHOLE_PATH_WEIGHT)) return;
    MirBuilder builder = {.program = program, .function = function};
    EACH_BLOCK (block, function) {
        if (block->last->arms.count > limits.arms + 1) split_switch(&builder, block->last, limits.group_arms);
        split_block(&builder, block, limits.piece);
    }
}

/* Where a panic ends the process, the cleanup blocks are left out. */
static bool *find_blocks_that_can_run(const MirGraph *graph, const Conventions *conventions) {
    bool *can_run = NEW_ARRAY(graph->scratch, bool, graph->function->blocks.count);
    can_run[0] = true;
    EACH_BLOCK (block, graph->function) {
        if (!can_run[block->id]) continue;
        EACH_INSTR (instr, block)
            if (instr->unwind && !convention_ends_at_panic(conventions, graph->function, instr->unwind))
                can_run[instr->unwind->id] = true;
        EACH (i, block->last->arms) can_run[block->last->arms.items[i].target->id] = true;
    }
    return can_run;
}

static uint32_t *weigh_subtrees(const MirGraph *graph, const bool *can_run) {
    MirBlocks blocks = graph->function->blocks;
    uint32_t *weights = NEW_ARRAY(graph->scratch, uint32_t, blocks.count);
    for (uint32_t id = blocks.count; id-- > 0;) {
        if (can_run[id]) weights[id] += piece_weigh(blocks.items[id]);
        if (id > 0) weights[graph->nodes[id].dominator->id] += weights[id];
    }
    return weights;
}

static uint32_t heaviest_path(const MirGraph *graph, const bool *can_run) {
    uint32_t *weights = NEW_ARRAY(graph->scratch, uint32_t, graph->function->blocks.count);
    uint32_t heaviest = 0;
    EACH_BLOCK (block, graph->function) {
        if (!can_run[block->id]) continue;
        const MirBlock *above = graph->nodes[block->id].dominator;
        weights[block->id] = (above ? weights[above->id] : 0) + piece_weigh(block);
        heaviest = MAX(heaviest, weights[block->id]);
    }
    return heaviest;
}

static Piece *start_piece(Cutter *cutter) {
    Piece *piece = NEW(cutter->arena, Piece);
    *piece = (Piece){.function = cutter->graph->function, .id = cutter->weights.count};
    PUSH(cutter->arena, cutter->partition.pieces, piece);
    PUSH(cutter->graph->scratch, cutter->weights, 0);
    return piece;
}

/* The one piece that every edge into the block comes from, or NULL. The edges from inside its subtree do not
 * count if that is assigned with it. */
static Piece *piece_of_predecessors(const Cutter *cutter, const MirBlock *block, bool with_subtree) {
    MirBlocks from = mir_predecessors(cutter->graph, block);
    if (from.count > JOINED_EDGES) return NULL;
    Piece *common = NULL;
    EACH (i, from) {
        if (!cutter->can_run[from.items[i]->id]) continue;
        if (with_subtree && mir_dominates(cutter->graph, block, from.items[i])) continue;
        Piece *piece = cutter->partition.piece_of_block[from.items[i]->id];
        if (!piece || (common && piece != common)) return NULL;
        common = piece;
    }
    return common;
}

static Piece *choose_piece(Cutter *cutter, Piece *preferred, uint32_t weight, bool may_overfill) {
    bool joins =
        preferred && (may_overfill || cutter->weights.items[preferred->id] + weight <= cutter->limits.piece);
    Piece *piece = joins ? preferred : start_piece(cutter);
    cutter->weights.items[piece->id] += weight;
    return piece;
}

static void assign_subtree(const Cutter *cutter, const MirBlock *root, Piece *piece) {
    const MirNode *node = &cutter->graph->nodes[root->id];
    for (uint32_t at = node->enter; at < node->leave; at++) {
        uint32_t id = cutter->graph->preorder.items[at]->id;
        if (cutter->can_run[id]) cutter->partition.piece_of_block[id] = piece;
    }
}

/* Gives the blocks right below this one in the dominator tree whose subtrees fit in a piece. */
static MirBlocks light_children(const Cutter *cutter, const MirBlock *block, uint32_t *total_weight) {
    const MirGraph *graph = cutter->graph;
    MirBlocks children = {0};
    for (uint32_t at = graph->nodes[block->id].enter + 1; at < graph->nodes[block->id].leave;) {
        MirBlock *child = graph->preorder.items[at];
        at = graph->nodes[child->id].leave;
        if (!cutter->can_run[child->id] || cutter->subtree_weights[child->id] > cutter->limits.piece)
            continue;
        PUSH(graph->scratch, children, child);
        *total_weight += cutter->subtree_weights[child->id];
    }
    return children;
}

/* The light children stay with their block, which keeps a small loop with its header. If they are too many
 * for that, as the cases of a wide switch are, each gets a piece, and none pays for another's stack frame. */
static void assign_with_light_children(Cutter *cutter, const MirBlock *block) {
    uint32_t children_weight = 0;
    MirBlocks children = light_children(cutter, block, &children_weight);
    bool keeps_children = children_weight <= cutter->limits.piece;
    Piece *piece =
        choose_piece(cutter, piece_of_predecessors(cutter, block, false), piece_weigh(block), false);
    cutter->partition.piece_of_block[block->id] = piece;
    EACH (i, children) {
        const MirBlock *child = children.items[i];
        uint32_t weight = cutter->subtree_weights[child->id];
        Piece *preferred =
            keeps_children || weight <= TRIVIAL_WEIGHT ? piece_of_predecessors(cutter, child, true) : NULL;
        assign_subtree(cutter, child, choose_piece(cutter, preferred, weight, true));
    }
}

Partition pieces_cut(Arena *arena, const MirGraph *graph, const Conventions *conventions, CutLimits limits) {
    const MirFunction *function = graph->function;
    Cutter cutter = {.arena = arena,
                     .graph = graph,
                     .limits = limits,
                     .can_run = find_blocks_that_can_run(graph, conventions)};
    cutter.subtree_weights = weigh_subtrees(graph, cutter.can_run);
    Piece **piece_of_block = cutter.partition.piece_of_block =
        NEW_ARRAY(arena, Piece *, function->blocks.count);
    if (cutter.subtree_weights[0] <= limits.whole &&
        heaviest_path(graph, cutter.can_run) <= WHOLE_PATH_WEIGHT)
        assign_subtree(&cutter, function->blocks.items[0], start_piece(&cutter));
    cutter.partition.is_join = NEW_ARRAY(arena, bool, function->blocks.count);
    EACH_BLOCK (block, function) {
        cutter.partition.is_join[block->id] = mir_predecessors(graph, block).count > 1;
        if (!cutter.can_run[block->id]) continue;
        if (!piece_of_block[block->id]) assign_with_light_children(&cutter, block);
        PUSH(arena, piece_of_block[block->id]->blocks, block);
    }
    return cutter.partition;
}
