/* A loop that makes a List from each element of another, which then dies, overwrites that one instead.
 *
 *     out = list_reserve [] (list_len xs)             out = list_snug xs
 *     each i: x = element xs i; push out (f x)   =>   each i: x = take out i; store out i (f x)
 *
 * Gives:  no new List if the old one is unique, and elements that `f` can then update in place too.
 * Memory: a shared List is copied, which costs what the reservation did. A unique one gives back its spare
 *         room. An element is released when it has been used, which is earlier than before.
 */
#include "mir/passes/budgets.h"
#include "mir/passes/optimise/fold.h"
#include "mir/passes/optimise/steps.h"

typedef struct {
    const MirGraph *graph;
    MirBuilder builder;
    uint32_t *uses;       /* by variable id */
    MirBlock **homes;     /* by variable id */
    uint32_t *visited_by; /* by block id: the last search that came there */
    MirValue **length_sources;
    uint32_t count, search;
} Overwriting;

typedef struct {
    MirBlock *header, *body, *exit;
    MirInstr *entry, *store, *extend;
    MirValue *source, *index, *out;
    uint32_t position; /* of `out` among the header's parameters */
} Mapping;

static MirInstr *made_by_prim(const MirValue *value, MirPrim prim) {
    MirInstr *made = mir_made_by(value, MIR_PRIM);
    return made && made->prim == prim ? made : NULL;
}

static bool is_word(const MirValue *value, int64_t integer) {
    return value->kind == MIR_WORD && value->integer == integer;
}

static bool is_used_once(const Overwriting *pass, const MirValue *variable) {
    return variable->id < pass->count && pass->uses[variable->id] == 1;
}

/* A List that the caller or another object holds is likely to be shared, and copying it first is slower. */
static bool may_be_unique(const Overwriting *pass, const MirValue *list) {
    if (list->kind != MIR_VARIABLE || list->id >= pass->count) return false;
    if (!list->def) return pass->homes[list->id]->id > 0;
    return mir_ops[list->def->op].result == RESULT_OWNED && list->def->op != MIR_LOAD;
}

static bool is_length_of(const Overwriting *pass, const MirValue *length, MirValue *list) {
    const MirValue *as_long = mir_length_source(pass->length_sources, list);
    const MirInstr *fill = made_by_prim(as_long, PRIM_LIST_FILL);
    if (fill) return mir_same_value(fill->args.items[1], length);
    const MirInstr *read = made_by_prim(length, PRIM_LIST_LEN);
    return read && mir_length_source(pass->length_sources, read->args.items[0]) == as_long;
}

/* Whether the header counts from 0 up to the length of a List whose element the body reads first. Notes that
 * List, the counter and the arms. */
static bool walks_list(const Overwriting *pass, Mapping *loop, const MirInstr *back) {
    const MirInstr *compare = loop->header->first;
    const MirInstr *test = loop->header->last;
    if (!mir_is_prim(compare, PRIM_INT_LT) || compare->next != test || test->op != MIR_SWITCH ||
        test->args.items[0] != compare->results.items[0])
        return false;
    loop->index = compare->args.items[0];
    loop->body = mir_arm_for(test, true);
    loop->exit = mir_arm_for(test, false);
    const MirInstr *read = loop->body->first;
    while (read && (read->op != MIR_ELEMENT || read->args.items[1] != loop->index)) read = read->next;
    if (!read) return false;
    loop->source = read->args.items[0];
    if (!may_be_unique(pass, loop->source) || pass->homes[loop->source->id]->id >= loop->header->id ||
        !is_length_of(pass, compare->args.items[1], loop->source))
        return false;
    const MirInstr *step = made_by_prim(mir_after_jump(back, loop->index), PRIM_WRAP_ADD);
    return is_word(mir_after_jump(loop->entry, loop->index), 0) && step &&
           step->args.items[0] == loop->index && is_word(step->args.items[1], 1);
}

/* Whether the parameter starts empty, with room for the walked List, and each iteration pushes once. */
static bool collects(const Overwriting *pass, Mapping *loop, const MirInstr *back) {
    loop->out = loop->header->params.items[loop->position];
    const MirInstr *reserve = made_by_prim(loop->entry->args.items[loop->position], PRIM_LIST_RESERVE);
    if (loop->out->type != loop->source->type || !reserve) return false;
    const MirValue *empty = reserve->args.items[0];
    if (empty->kind != MIR_OBJECT || empty->fields.count > 0) return false;
    if (!mir_same_value(reserve->args.items[1], loop->header->first->args.items[1])) return false;

    MirInstr *store = loop->store = mir_made_by(back->args.items[loop->position], MIR_STORE);
    if (!store || store->args.count != 2 + store->layout->fields.count) return false;
    loop->extend = made_by_prim(store->args.items[0], PRIM_LIST_EXTEND);
    const MirInstr *end = made_by_prim(store->args.items[1], PRIM_LIST_LEN);
    if (!loop->extend || loop->extend->args.items[0] != loop->out || !end || end->args.items[0] != loop->out)
        return false;
    return is_used_once(pass, store->results.items[0]) && is_used_once(pass, store->args.items[0]) &&
           is_used_once(pass, store->args.items[1]);
}

static bool reads_element(const Mapping *loop, const MirInstr *instr) {
    return instr->op == MIR_ELEMENT && instr->args.items[0] == loop->source &&
           instr->args.items[1] == loop->index;
}

/* The old List may only give each element, and the new one is not seen before it is whole. */
static bool minds_overwriting(const Overwriting *pass, const Mapping *loop, const MirBlock *block) {
    bool is_unfinished = !mir_dominates(pass->graph, loop->exit, block);
    EACH_INSTR (instr, block) {
        if (block == loop->body && reads_element(loop, instr)) continue;
        if (instr == loop->extend || instr == loop->store->args.items[1]->def) continue;
        EACH (i, instr->args)
            if (instr->args.items[i] == loop->source || (is_unfinished && instr->args.items[i] == loop->out))
                return true;
    }
    return false;
}

/* Looks at all the code that can run from the header on, until the old List is defined anew. */
static bool is_unseen(Overwriting *pass, const Mapping *loop) {
    MirBlocks reached = {0};
    pass->visited_by[pass->homes[loop->source->id]->id] = pass->visited_by[loop->header->id] = ++pass->search;
    PUSH(pass->graph->scratch, reached, loop->header);
    EACH (i, reached) {
        if (reached.count > OVERWRITE_BLOCKS || minds_overwriting(pass, loop, reached.items[i])) return false;
        MirBlocks next = pass->graph->nodes[reached.items[i]->id].successors;
        if (next.count > OVERWRITE_BLOCKS) return false;
        EACH (j, next) {
            if (pass->visited_by[next.items[j]->id] == pass->search) continue;
            pass->visited_by[next.items[j]->id] = pass->search;
            PUSH(pass->graph->scratch, reached, next.items[j]);
        }
    }
    return true;
}

static void overwrite(Overwriting *pass, const Mapping *loop, MirBlock *preheader) {
    MirBuilder *builder = &pass->builder;
    builder->site = loop->store->site;
    builder->block = preheader;
    builder->before = loop->entry;
    loop->entry->args.items[loop->position] =
        mir_emit_prim(builder, PRIM_LIST_SNUG, VALUES(loop->source))->results.items[0];

    builder->block = loop->body;
    builder->before = loop->body->first;
    MirInstr *take = mir_emit(builder, MIR_TAKE, VALUES(loop->out, loop->index));
    take->layout = loop->store->layout;
    loop->store->args.items[0] = mir_add_result(builder, take, loop->out->type);
    loop->store->args.items[1] = loop->index;
    EACH (i, take->layout->fields) mir_add_result(builder, take, take->layout->fields.items[i].type);
    EACH_INSTR (instr, loop->body)
        if (reads_element(loop, instr))
            instr->results.items[0]->forward = take->results.items[1 + instr->index];
}

static bool try_loop(Overwriting *pass, MirBlock *header) {
    MirBlocks from = mir_predecessors(pass->graph, header);
    if (from.count != 2 || !mir_is_loop_header(pass->graph, header)) return false;
    const MirInstr *back = from.items[1]->last;
    Mapping loop = {.header = header, .entry = from.items[0]->last};
    if (loop.entry->previous && loop.entry->previous->unwind) return false;
    if (!walks_list(pass, &loop, back)) return false;
    if (!mir_dominates(pass->graph, loop.body, from.items[1])) return false;
    while (loop.position < header->params.count && !collects(pass, &loop, back)) loop.position++;
    if (loop.position == header->params.count || !is_unseen(pass, &loop)) return false;
    EACH (i, loop.entry->args)
        if (loop.entry->args.items[i] == loop.source) return false;
    overwrite(pass, &loop, from.items[0]);
    return true;
}

/* Tidying drops the reads and the pushes that this leaves unused. */
bool mir_overwrite_lists(MirProgram *program, const MirGraph *graph) {
    MirFunction *function = graph->function;
    g_autofree uint32_t *uses = mir_count_uses(function);
    Overwriting pass = {.graph = graph,
                        .builder = {.program = program, .function = function},
                        .uses = uses,
                        .length_sources = mir_length_sources(graph),
                        .homes = NEW_ARRAY(graph->scratch, MirBlock *, function->variable_count),
                        .visited_by = NEW_ARRAY(graph->scratch, uint32_t, function->blocks.count),
                        .count = function->variable_count};
    EACH_BLOCK (block, function) {
        EACH (i, block->params) pass.homes[block->params.items[i]->id] = block;
        EACH_INSTR (instr, block)
            EACH (i, instr->results) pass.homes[instr->results.items[i]->id] = block;
    }
    bool gained = false;
    EACH_BLOCK (block, function) gained |= try_loop(&pass, block);
    return gained;
}
