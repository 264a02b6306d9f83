#include "aot/crossing.h"

#include "aot/budgets.h"

typedef struct {
    Arena *arena;
    const MirGraph *graph;
    Partition *partition;
    Pieces *users;     /* by variable id; may repeat a piece */
    Pieces *sources;   /* by piece id: those with an edge to it */
    bool *is_in_frame; /* by variable id */
    Pieces reached;    /* these two are buffers */
    MirValues defined;
} Crossing;

static void add_piece(const Crossing *crossing, Pieces *pieces, Piece *piece) {
    if (!pieces->count || pieces->items[pieces->count - 1] != piece)
        PUSH(crossing->graph->scratch, *pieces, piece);
}

static void survey_piece(const Crossing *crossing, Piece *piece) {
    MirBlocks from = mir_predecessors(crossing->graph, piece->blocks.items[0]);
    EACH (i, from) {
        Piece *source = crossing->partition->piece_of_block[from.items[i]->id];
        if (source) add_piece(crossing, &crossing->sources[piece->id], source);
    }
    EACH (i, piece->blocks)
        EACH_INSTR (instr, piece->blocks.items[i])
            EACH (j, instr->args)
                if (instr->args.items[j]->kind == MIR_VARIABLE)
                    add_piece(crossing, &crossing->users[instr->args.items[j]->id], piece);
}

/* The list is valid until the next call. */
static MirValues defined_in(Crossing *crossing, const MirBlock *block) {
    Arena *scratch = crossing->graph->scratch;
    crossing->defined.count = 0;
    EACH (i, block->params) PUSH(scratch, crossing->defined, block->params.items[i]);
    EACH_INSTR (instr, block)
        EACH (i, instr->results) PUSH(scratch, crossing->defined, instr->results.items[i]);
    return crossing->defined;
}

/* Adds the variable to the arguments of those pieces that need it, and says whether they all had room. */
static bool pass_to(Crossing *crossing, Pieces pieces, MirValue *variable, const Piece *home) {
    EACH (i, pieces) {
        Piece *piece = pieces.items[i];
        MirValues *live_ins = &piece->live_ins;
        if (piece == home || (live_ins->count && live_ins->items[live_ins->count - 1] == variable)) continue;
        if (piece->blocks.items[0]->params.count + live_ins->count >= PIECE_ARGUMENTS) return false;
        PUSH(crossing->arena, *live_ins, variable);
        PUSH(crossing->graph->scratch, crossing->reached, piece);
    }
    return true;
}

/* Walks back from the uses to the definition, and undoes the walk if it meets a full piece. */
static bool pass_as_argument(Crossing *crossing, MirValue *variable, const Piece *home) {
    crossing->reached.count = 0;
    bool fits = pass_to(crossing, crossing->users[variable->id], variable, home);
    for (uint32_t i = 0; fits && i < crossing->reached.count; i++)
        fits = pass_to(crossing, crossing->sources[crossing->reached.items[i]->id], variable, home);
    if (!fits)
        EACH (i, crossing->reached) crossing->reached.items[i]->live_ins.count--;
    return fits;
}

/* The variables that are defined last get the registers first, since those of inner loops are among them. */
static void choose_arguments(Crossing *crossing) {
    MirBlocks blocks = crossing->graph->function->blocks;
    for (uint32_t id = blocks.count; id-- > 0;) {
        const Piece *home = crossing->partition->piece_of_block[id];
        MirValues defined = defined_in(crossing, blocks.items[id]);
        for (uint32_t i = defined.count; i-- > 0;)
            crossing->is_in_frame[defined.items[i]->id] = !pass_as_argument(crossing, defined.items[i], home);
    }
}

/* A variable is live only in blocks that its definition dominates. So each block goes on numbering where its
 * dominator stopped, and the cases of a switch all use the same slots. */
static void number_frame_slots(Crossing *crossing) {
    const MirGraph *graph = crossing->graph;
    Partition *partition = crossing->partition;
    uint32_t *slots = NEW_ARRAY(crossing->arena, uint32_t, graph->function->variable_count);
    uint32_t *used = NEW_ARRAY(graph->scratch, uint32_t, graph->function->blocks.count);
    EACH_BLOCK (block, graph->function) {
        if (block->id > 0) used[block->id] = used[graph->nodes[block->id].dominator->id];
        MirValues defined = defined_in(crossing, block);
        EACH (i, defined)
            if (crossing->is_in_frame[defined.items[i]->id]) slots[defined.items[i]->id] = ++used[block->id];
        partition->frame_words = MAX(partition->frame_words, used[block->id]);
    }
    if (partition->frame_words) partition->frame_slots = slots;
}

static void add_params(Arena *arena, MirSignature *signature, MirValues values) {
    EACH (i, values) PUSH(arena, signature->params, ((MirParam){.type = values.items[i]->type}));
}

void crossing_decide(Arena *arena, const MirGraph *graph, Partition *partition) {
    const MirFunction *function = graph->function;
    Pieces pieces = partition->pieces;
    if (pieces.count > 1) {
        Crossing crossing = {.arena = arena,
                             .graph = graph,
                             .partition = partition,
                             .users = NEW_ARRAY(graph->scratch, Pieces, function->variable_count),
                             .sources = NEW_ARRAY(graph->scratch, Pieces, pieces.count),
                             .is_in_frame = NEW_ARRAY(graph->scratch, bool, function->variable_count)};
        EACH (i, pieces) survey_piece(&crossing, pieces.items[i]);
        choose_arguments(&crossing);
        number_frame_slots(&crossing);
    }
    EACH (i, pieces) {
        Piece *piece = pieces.items[i];
        piece->signature.results = function->signature.results;
        add_params(arena, &piece->signature, piece->blocks.items[0]->params);
        add_params(arena, &piece->signature, piece->live_ins);
    }
}
