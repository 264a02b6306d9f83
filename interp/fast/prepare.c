#include "interp/fast/prepare.h"

#include "mir/graph.h"

Slot slot_of(const Preparer *preparer, const MirValue *variable) {
    return slot_at(preparer->slots.of_variable[variable->id]);
}

Operand operand_of(const Preparer *preparer, const MirValue *value) {
    if (value->kind == MIR_VARIABLE) return slot_of(preparer, value);
    return value->kind == MIR_WORD ? (Operand)&value->integer
                                   : (Operand)&preparer->machine->image->statics[value->id];
}

bool is_used(const Preparer *preparer, const MirValue *variable) {
    return preparer->life.variables[variable->id].uses;
}

bool is_used_once(const Preparer *preparer, const MirValue *variable) {
    return is_used(preparer, variable) && !preparer->life.variables[variable->id].uses->more;
}

const MirInstr *next_if(const MirInstr *instr, MirOp op) {
    return instr->next && instr->next->op == op ? instr->next : NULL;
}

void link_to_block(Preparer *preparer, const Node **link, const MirBlock *target) {
    PUSH(preparer->scratch, preparer->edges, ((Edge){link, target}));
}

Node *add_node(Preparer *preparer, Handler *run, uint32_t item_count) {
    const MirInstr *instr = preparer->instr;
    Node *node = arena_alloc(preparer->machine->image->arena, sizeof(Node) + item_count * sizeof(Item));
    *node = (Node){.run = run, .other = &unwinding, .count = item_count, .instr = instr};
    for (uint32_t i = 0; i < MIN(instr->args.count, G_N_ELEMENTS(node->args)); i++)
        node->args[i] = operand_of(preparer, instr->args.items[i]);
    if (instr->results.count) node->result = slot_of(preparer, instr->results.items[0]);
    if (instr->unwind) link_to_block(preparer, &node->other, instr->unwind);
    *preparer->link = node;
    preparer->link = &node->next;
    return node;
}

/* The block in which running `block` really begins. */
static const MirBlock *skip_empty(Preparer *preparer, const MirBlock *block) {
    const MirBlock *found = block;
    while (preparer->starts[found->id].same_as) found = preparer->starts[found->id].same_as;
    while (block != found) {
        BlockStart *start = &preparer->starts[block->id];
        block = start->same_as;
        start->same_as = found;
    }
    return found;
}

HANDLER(run_nothing, proceed(node, frame))

void continue_at(Preparer *preparer, const MirBlock *target) {
    BlockStart *start = &preparer->starts[preparer->block->id];
    /* An endless loop that does nothing still needs a node to spin on. */
    if (!start->first && skip_empty(preparer, target) == preparer->block) add_node(preparer, run_nothing, 0);
    if (start->first)
        link_to_block(preparer, preparer->link, target);
    else
        start->same_as = target;
}

static void prepare_instr(Preparer *preparer) {
    switch (preparer->instr->op) {
    case MIR_PRIM:
        if (!prepare_checked_read(preparer)) prepare_primitive(preparer);
        break;
    case MIR_CALL:
    case MIR_APPLY: prepare_call(preparer); break;
    case MIR_FOREIGN:
    case MIR_FOREIGN_PURE:
    case MIR_ADDRESS: prepare_foreign(preparer); break;
    case MIR_NEW:
    case MIR_REUSE: prepare_construction(preparer); break;
    case MIR_FIELD:
    case MIR_ELEMENT: prepare_reads(preparer); break;
    case MIR_UNPACK: prepare_unpack(preparer); break;
    case MIR_LOAD: prepare_load(preparer); break;
    case MIR_SWAP: prepare_swap(preparer); break;
    case MIR_TAKE: prepare_take(preparer); break;
    case MIR_STORE: prepare_store(preparer); break;
    case MIR_OPEN: prepare_open(preparer); break;
    case MIR_LINK: prepare_link(preparer); break;
    case MIR_GLOBAL:
    case MIR_SWAP_GLOBAL: prepare_global(preparer); break;
    case MIR_RETAIN:
    case MIR_RELEASE: prepare_counts(preparer); break;
    case MIR_MARK: break;
    case MIR_JUMP: prepare_jump(preparer); break;
    case MIR_SWITCH: prepare_switch(preparer); break;
    case MIR_RETURN: prepare_return(preparer); break;
    case MIR_TAIL_CALL:
    case MIR_TAIL_APPLY: prepare_tail_call(preparer); break;
    case MIR_UNWIND: add_node(preparer, unwinding.run, 0); break;
    case MIR_UNREACHABLE: prepare_unreachable(preparer); break;
    case MIR_READ:
    case MIR_WRITE: g_assert_not_reached(); /* no engine sees these */
    }
}

static void prepare_block(Preparer *preparer, const MirBlock *block) {
    preparer->block = block;
    preparer->link = &preparer->starts[block->id].first;
    for (preparer->instr = block->first; preparer->instr; preparer->instr = preparer->instr->next)
        prepare_instr(preparer);
}

/* Guesses where a block goes: round its loop, and not to a panic. */
static const MirBlock *likely_successor(const MirGraph *graph, const MirBlock *block, const bool *placed) {
    MirBlocks from = mir_predecessors(graph, block);
    const MirBlock *latch = mir_is_loop_header(graph, block) ? from.items[from.count - 1] : NULL;
    const MirBlock *best = NULL;
    EACH (i, block->last->arms) {
        const MirBlock *target = block->last->arms.items[i].target;
        if (placed[target->id] || target->last->op == MIR_UNREACHABLE) continue;
        if (latch && mir_dominates(graph, target, latch)) return target;
        if (!best || target->id < best->id) best = target;
    }
    return best;
}

/* Nodes lie in the order in which they are made, and it is fastest to run them in that order. */
static void prepare_blocks(Preparer *preparer, const MirGraph *graph) {
    bool *placed = NEW_ARRAY(preparer->scratch, bool, graph->function->blocks.count);
    EACH_BLOCK (first, graph->function) {
        for (const MirBlock *block = first; block && !placed[block->id];
             block = likely_successor(graph, block, placed)) {
            placed[block->id] = true;
            prepare_block(preparer, block);
        }
    }
    EACH (i, preparer->failures) {
        preparer->link = preparer->failures.items[i].link;
        preparer->instr = preparer->failures.items[i].instr;
        prepare_primitive(preparer);
    }
}

static const Node *prepare_function(Machine *machine, const MirFunction *function) {
    Arena *scratch = arena_new();
    Preparer preparer = {.machine = machine, .scratch = scratch};

    MirFunction ordered = *function;
    ordered.blocks.items =
        arena_copy(scratch, function->blocks.items, function->blocks.count * sizeof(MirBlock *));
    g_autoptr(MirGraph) graph = mir_graph_new(&ordered);
    preparer.life = liveness_find(scratch, &ordered);
    preparer.slots = slots_assign(scratch, &ordered, preparer.life);
    preparer.starts = NEW_ARRAY(scratch, BlockStart, ordered.blocks.count);
    const Node *entry = NULL;
    link_to_block(&preparer, &entry, ordered.blocks.items[0]);
    prepare_blocks(&preparer, graph);
    EACH (i, preparer.edges) {
        Edge edge = preparer.edges.items[i];
        *edge.link = preparer.starts[skip_empty(&preparer, edge.target)->id].first;
    }
    EACH (i, preparer.increments) join_loop_test(preparer.increments.items[i]);

    EACH (i, function->blocks)
        function->blocks.items[i]->id = i; /* the graph renumbered the program's blocks */
    arena_free(scratch);
    return entry;
}

/* A call that was prepared before its callee comes here once, and is then given the real entry. */
static Step first_call(const Node *node, Frame *frame, Machine *machine) {
    Routine *routine = &machine->routines[node->key];
    if (routine->entry == node)
        routine->entry = prepare_function(machine, machine->image->program->functions.items[node->key]);
    if (frame->call->entry == node) ((Node *)frame->call)->entry = routine->entry;
    return (Step){routine->entry, frame};
}
HANDLER(run_first_call, first_call(node, frame, machine))

const Node *prepare_later(Machine *machine, uint32_t function) {
    return arena_copy(machine->image->arena, &(Node){.run = run_first_call, .key = function}, sizeof(Node));
}
