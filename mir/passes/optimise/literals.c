/* A List that is built from constants alone becomes a static.
 *
 *     list_reserve [] 2, list_extend, store 0 a, list_extend, store 1 b    =>    [a, b]
 */
#include "mir/passes/optimise/steps.h"

/* The state of a List that has been built from constants so far. */
typedef struct {
    const MirBlock *block; /* NULL for any other value */
    int64_t wanted, filled;
    bool has_gap; /* it has been extended since the last store */
} ListLiteral;

static bool is_empty_list(const MirValue *value) {
    return value->kind == MIR_OBJECT && value->fields.count == 0;
}

static bool stores_constants(const MirInstr *store, int64_t position) {
    for (uint32_t i = 1; i < store->args.count; i++)
        if (store->args.items[i]->kind == MIR_VARIABLE) return false;
    return store->args.items[1]->integer == position && store->args.count == 2 + store->layout->fields.count;
}

static ListLiteral literal_after(const ListLiteral *literals, const uint32_t *uses, const MirBlock *block,
                                 const MirInstr *instr) {
    const MirValue *list = instr->args.items[0];
    if (mir_is_prim(instr, PRIM_LIST_RESERVE) && is_empty_list(list) &&
        instr->args.items[1]->kind == MIR_WORD)
        return (ListLiteral){.block = block, .wanted = instr->args.items[1]->integer};
    if (list->kind != MIR_VARIABLE || literals[list->id].block != block || uses[list->id] != 1)
        return (ListLiteral){0};
    ListLiteral before = literals[list->id];
    if (mir_is_prim(instr, PRIM_LIST_EXTEND) && !before.has_gap)
        return (ListLiteral){block, before.wanted, before.filled, true};
    if (instr->op == MIR_STORE && before.has_gap && stores_constants(instr, before.filled))
        return (ListLiteral){block, before.wanted, before.filled + 1, false};
    return (ListLiteral){0};
}

static void make_static(MirProgram *program, MirBlock *block, MirInstr *last, uint32_t length) {
    uint32_t width = last->layout->fields.count;
    g_autofree MirValue **fields = g_new(MirValue *, (size_t)length * width);
    for (MirInstr *instr = last; instr->op == MIR_STORE;
         instr = instr->args.items[0]->def->args.items[0]->def) {
        for (uint32_t i = 0; i < width; i++)
            fields[(instr->args.items[1]->integer * width) + i] = instr->args.items[2 + i];
        mir_remove(block, instr);
    }
    last->results.items[0]->forward =
        mir_object(program, last->layout, (MirValues){.items = fields, .count = length * width});
}

/* The `list_extend`s are left unused, for tidying to drop. */
bool mir_make_lists_static(MirProgram *program, const MirGraph *graph) {
    const MirFunction *function = graph->function;
    g_autofree uint32_t *uses = NULL;
    g_autofree ListLiteral *literals = NULL;
    bool gained = false;
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            if (!uses && mir_is_prim(instr, PRIM_LIST_RESERVE)) {
                uses = mir_count_uses(function);
                literals = g_new0(ListLiteral, function->variable_count);
            }
            if (!uses || instr->args.count == 0 || instr->results.count != 1) continue;
            mir_resolve_args(instr);
            ListLiteral literal = literals[instr->results.items[0]->id] =
                literal_after(literals, uses, block, instr);
            if (!literal.block || instr->op != MIR_STORE || literal.filled != literal.wanted ||
                instr->args.count == 2)
                continue;
            make_static(program, block, instr, (uint32_t)literal.filled);
            gained = true;
        }
    }
    return gained;
}
