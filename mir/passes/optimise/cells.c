/* A cell that is made in this function and only ever loaded and swapped becomes mutable locals, one for each
 * field. That is how the state of an inlined iterator ends up in the parameters of its loop. */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/steps.h"
#include "mir/ssa.h"

typedef struct {
    MirBuilder builder;
    uint32_t *first_local; /* by variable id, from 1; 0 for anything that stays */
    uint32_t local_count, cell_count;
} Promotion;

static uint32_t *first_local_of(const Promotion *promotion, const MirValue *value) {
    return value->kind == MIR_VARIABLE && promotion->first_local[value->id]
               ? &promotion->first_local[value->id]
               : NULL;
}

static bool is_access(const MirInstr *instr) {
    return instr->op == MIR_LOAD || instr->op == MIR_SWAP;
}

static void note_cells(Promotion *promotion, const MirInstr *instr) {
    for (uint32_t i = is_access(instr); i < instr->args.count; i++) {
        uint32_t *escaping = first_local_of(promotion, instr->args.items[i]);
        if (!escaping) continue;
        *escaping = 0;
        promotion->cell_count--;
    }
    if (instr->op != MIR_NEW || instr->layout->type->kind != MIR_CELL) return;
    promotion->first_local[instr->results.items[0]->id] = promotion->local_count + 1;
    promotion->local_count += instr->args.count;
    promotion->cell_count++;
}

/* The cells that are made with no loop between them are those of one chain of iterators. If they are too
 * many, they all stay: were a few promoted, the next round would promote a few more. */
static void keep_if_crowded(Promotion *promotion, MirValues *cells) {
    if (cells->count > PROMOTED_CELLS) {
        EACH (i, *cells) promotion->first_local[cells->items[i]->id] = 0;
        promotion->cell_count -= cells->count;
    }
    cells->count = 0;
}

static void keep_crowded_cells(Promotion *promotion, const MirGraph *graph) {
    MirValues cells = {0};
    EACH (i, graph->preorder) {
        if (mir_is_loop_header(graph, graph->preorder.items[i])) keep_if_crowded(promotion, &cells);
        EACH_INSTR (instr, graph->preorder.items[i])
            if (instr->op == MIR_NEW && first_local_of(promotion, instr->results.items[0]))
                PUSH(graph->scratch, cells, instr->results.items[0]);
    }
    keep_if_crowded(promotion, &cells);
}

static void promote(Promotion *promotion, MirBlock *block, MirInstr *instr) {
    if (instr->op != MIR_NEW && !is_access(instr)) return;
    const uint32_t *first =
        first_local_of(promotion, is_access(instr) ? instr->args.items[0] : instr->results.items[0]);
    if (!first) return;
    MirBuilder *builder = &promotion->builder;
    builder->block = block;
    builder->before = instr->next;
    if (instr->op == MIR_NEW) {
        EACH (i, instr->args)
            mir_emit(builder, MIR_WRITE, VALUES(instr->args.items[i]))->index = *first - 1 + i;
        mir_remove(block, instr);
        return;
    }
    instr->index += *first - 1;
    if (instr->op == MIR_SWAP)
        mir_emit(builder, MIR_WRITE, VALUES(instr->args.items[1]))->index = instr->index;
    instr->op = MIR_READ;
    instr->args = NO_VALUES;
}

bool mir_promote_cells(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    g_autofree uint32_t *first_local = g_new0(uint32_t, function->variable_count + 1);
    Promotion promotion = {.builder = {.program = program, .function = function}, .first_local = first_local};
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) note_cells(&promotion, instr);
    if (promotion.cell_count > PROMOTED_CELLS) keep_crowded_cells(&promotion, graph);
    if (promotion.cell_count == 0) return false;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block) promote(&promotion, block, instr);
    mir_build_ssa(program, function, promotion.local_count);
    return true;
}
