#include "aot/parts.h"

#include "aot/budgets.h"

typedef struct {
    const Plan *plan;
    Arena *scratch;
    bool *is_listed; /* by function id */
    Pieces hot;      /* each function's come right after those of the functions that it is the first to use */
    uint64_t hot_weight;
} PieceOrder;

static bool has_hot_block(const Plan *plan, const Piece *piece) {
    EACH (i, piece->blocks)
        if (plan->is_hot[piece->function->id][piece->blocks.items[i]->id]) return true;
    return false;
}

static uint64_t weight_of(const Piece *piece) {
    uint64_t weight = 0;
    EACH (i, piece->blocks) weight += piece_weigh(piece->blocks.items[i]);
    return weight;
}

static void list_pieces(PieceOrder *order, const MirFunction *function) {
    if (!function || order->is_listed[function->id]) return;
    order->is_listed[function->id] = true;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) {
            if (mir_is_direct_call(instr)) list_pieces(order, instr->callee);
            if (instr->op == MIR_NEW) list_pieces(order, instr->layout->function);
        }
    Pieces pieces = order->plan->partitions[function->id].pieces;
    EACH (i, pieces) {
        Piece *piece = pieces.items[i];
        piece->is_quick = !has_hot_block(order->plan, piece);
        if (piece->is_quick) continue;
        PUSH(order->scratch, order->hot, piece);
        order->hot_weight += weight_of(piece);
    }
}

/* Neighbours in the order stay together, so LLVM can still inline most callees. Gives the number of parts. */
static uint32_t divide_hot_pieces(const PieceOrder *order) {
    uint64_t count = MAX(1, order->hot_weight / PART_WEIGHT), before = 0;
    uint32_t last = 0;
    EACH (i, order->hot) {
        if (before >= (last + 1) * order->hot_weight / count && last + 1 < count) last++;
        order->hot.items[i]->part = last;
        before += weight_of(order->hot.items[i]);
    }
    return last + 1;
}

/* A function stays private to its part where it can, so that LLVM may inline it and drop it. */
static void export_pieces(const Plan *plan) {
    EACH (i, plan->pieces) {
        Piece *piece = plan->pieces.items[i];
        piece->is_exported |= plan->partitions[piece->function->id].pieces.count > 1;
        EACH (j, piece->blocks)
            EACH_INSTR (instr, piece->blocks.items[j]) {
                Piece *callee = mir_is_direct_call(instr) ? plan_first_piece(plan, instr->callee) : piece;
                callee->is_exported |= callee->part != piece->part;
            }
    }
    const MirProgram *program = plan->program;
    plan_first_piece(plan, program->main)->is_exported =
        plan_first_piece(plan, program->finish)->is_exported = true;
    EACH (i, program->layouts)
        if (program->layouts.items[i]->function)
            plan_first_piece(plan, program->layouts.items[i]->function)->is_exported = true;
}

void parts_decide(Plan *plan) {
    const MirProgram *program = plan->program;
    PieceOrder order = {.plan = plan, .scratch = arena_new()};
    order.is_listed = NEW_ARRAY(order.scratch, bool, program->functions.count);
    list_pieces(&order, program->main);
    EACH (i, program->functions) list_pieces(&order, program->functions.items[i]);
    plan->optimised_parts = plan->part_count = 1;
    if (plan->options->llvm_level > 0) {
        plan->optimised_parts = divide_hot_pieces(&order);
        plan->part_count = plan->optimised_parts + (order.hot.count < plan->pieces.count);
        EACH (i, plan->pieces)
            if (plan->pieces.items[i]->is_quick) plan->pieces.items[i]->part = plan->optimised_parts;
    }
    export_pieces(plan);
    arena_free(order.scratch);
}
