/* A short List that is written out and then only read is never made. Each read chooses among the values.
 *
 *     xs = [a, b]; x = element xs i    =>    x = switch i (0: a) (else: b)
 *
 * Memory: a value lives while it may still be read, as it did in the List.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/clone.h"
#include "mir/passes/optimise/steps.h"

typedef struct {
    uint32_t uses, reads; /* a read is a use too */
    uint32_t length;      /* 0 unless the List is to go */
    const MirInstr **stores;
    bool is_dropped; /* it is a version of a List that is to go */
} ListUses;

typedef struct {
    MirBuilder builder;
    ListUses *lists; /* by the ids of the variables that there were at the start */
    uint32_t count;
} Walked;

static bool is_read(const MirInstr *instr) {
    return instr->op == MIR_ELEMENT || mir_is_prim(instr, PRIM_LIST_LEN);
}

static ListUses *uses_of(const Walked *walked, const MirValue *value) {
    return value->kind == MIR_VARIABLE && value->id < walked->count ? &walked->lists[value->id] : NULL;
}

/* The instruction that made the first argument of `user`, if nothing else uses that. */
static const MirInstr *private_source(const Walked *walked, const MirInstr *user) {
    const ListUses *list = uses_of(walked, user->args.items[0]);
    return list && list->uses == 1 ? user->args.items[0]->def : NULL;
}

/* Whether the store is the last of `length`, each into a new slot of a List that was empty. Notes them. */
static bool ends_literal(const Walked *walked, const MirInstr *store, uint32_t length,
                         const MirInstr **stores) {
    for (uint32_t i = length; i-- > 0;) {
        if (!store || store->op != MIR_STORE || store->args.count != 2 + store->layout->fields.count)
            return false;
        if (store->args.items[1]->kind != MIR_WORD || store->args.items[1]->integer != i) return false;
        const MirInstr *extend = private_source(walked, store);
        if (!extend || !mir_is_prim(extend, PRIM_LIST_EXTEND)) return false;
        stores[i] = store;
        store = private_source(walked, extend);
    }
    const MirValue *empty = store && mir_is_prim(store, PRIM_LIST_RESERVE) ? store->args.items[0] : NULL;
    return empty && empty->kind == MIR_OBJECT && empty->fields.count == 0;
}

static bool choose_list(const Walked *walked, Arena *scratch, const MirInstr *store) {
    ListUses *list = uses_of(walked, store->results.items[0]);
    const MirValue *last = store->args.items[1];
    if (list->uses != list->reads || list->reads > WALKED_READS) return false;
    if (last->kind != MIR_WORD || (uint64_t)last->integer >= WALKED_LENGTH) return false;
    uint32_t length = (uint32_t)last->integer + 1;
    list->stores = NEW_ARRAY(scratch, const MirInstr *, length);
    if (!ends_literal(walked, store, length, list->stores)) return false;
    list->length = length;
    for (uint32_t i = 0; i < length; i++)
        uses_of(walked, list->stores[i]->results.items[0])->is_dropped = true;
    return true;
}

static bool reads_same_element(const MirInstr *instr, const MirInstr *read) {
    return instr->op == MIR_ELEMENT && instr->args.items[0] == read->args.items[0] &&
           mir_same_value(instr->args.items[1], read->args.items[1]);
}

/* Replaces the read, and those of the element's other words that follow it. The builder moves on to the block
 * that has the rest of the code. */
static void choose_element(MirBuilder *builder, const ListUses *list, const MirInstr *read) {
    MirBlock *block = builder->block;
    MirBlock *rest = mir_block_new(builder);
    MirInstr *after = read->next;
    while (reads_same_element(after, read)) after = after->next;
    mir_move_tail(block, after, rest);
    builder->site = read->site;
    MirInstr *test = mir_emit(builder, MIR_SWITCH, VALUES(read->args.items[1]));
    for (uint32_t i = 0; i < list->length; i++) {
        mir_add_arm(builder, test, i, mir_edge_to(builder, rest));
        MirInstr *jump = test->arms.items[i].target->last;
        for (const MirInstr *word = read; word != test; word = word->next)
            PUSH(builder->program->arena, jump->args, list->stores[i]->args.items[2 + word->index]);
    }
    for (const MirInstr *word = read; word != test; word = word->next)
        word->results.items[0]->forward = mir_block_param(builder, rest, word->results.items[0]->type);
    builder->block = rest;
}

/* Tidying drops the reads, and what is left of the Lists. */
static void rewrite_block(Walked *walked, MirBlock *block) {
    MirBuilder *builder = &walked->builder;
    builder->block = block;
    for (MirInstr *instr = block->first, *next = NULL; instr; instr = next) {
        next = instr->next;
        const ListUses *list = is_read(instr) ? uses_of(walked, instr->args.items[0]) : NULL;
        if (instr->op == MIR_STORE && uses_of(walked, instr->results.items[0])->is_dropped) {
            mir_remove(builder->block, instr);
        } else if (list && list->length > 0 && instr->op == MIR_PRIM) {
            instr->results.items[0]->forward = mir_int(builder->program, list->length);
        } else if (list && list->length > 0) {
            choose_element(builder, list, instr);
            next = builder->block->first;
        }
    }
}

bool mir_drop_walked_lists(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    Walked walked = {{.program = program, .function = function},
                     NEW_ARRAY(graph->scratch, ListUses, function->variable_count),
                     function->variable_count};
    EACH_BLOCK (block, function) {
        EACH_INSTR (instr, block) {
            EACH (i, instr->args) {
                ListUses *list = uses_of(&walked, instr->args.items[i]);
                if (!list) continue;
                list->uses++;
                list->reads += is_read(instr);
            }
        }
    }
    bool gained = false;
    EACH_BLOCK (block, function)
        EACH_INSTR (instr, block)
            if (instr->op == MIR_STORE) gained |= choose_list(&walked, graph->scratch, instr);
    if (!gained) return false;
    EACH_BLOCK (block, function) rewrite_block(&walked, block);
    return true;
}
