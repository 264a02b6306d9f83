/* The nodes that choose what runs next: jumps, switches, calls, returns and unwinding. */
#include "interp/fast/prepare.h"
#include "interp/report.h"
#include "runtime/object.h"
#include "runtime/panic.h"

#include <stdlib.h>

/* ---- Jumps ---- */

/* All values are read before any is written. A long list waits below the frame, which is `size` bytes. */
INLINE Step move(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    Word few[UNROLLED];
    Word *values = count <= UNROLLED ? few : (Word *)((char *)frame - node->size) - count;
    for (uint32_t i = 0; i < count; i++) values[i] = value(frame, node->items[i].operand);
    for (uint32_t i = 0; i < count; i++) *slot(frame, node->items[i].to) = values[i];
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(move)

/* Passes the instruction's arguments to a block's parameters, or if `target` is NULL, to a function's. */
static void add_moves(Preparer *preparer, const MirBlock *target) {
    MirValues args = preparer->instr->args;
    Item *moves = NEW_ARRAY(preparer->scratch, Item, args.count);
    uint32_t count = 0;
    EACH (i, args) {
        if (target && !is_used(preparer, target->params.items[i])) continue;
        Item item = {.operand = operand_of(preparer, args.items[i]),
                     .to = target ? slot_of(preparer, target->params.items[i]) : slot_at(i)};
        if (item.operand != item.to) moves[count++] = item;
    }
    if (count == 0) return;
    Node *node = add_node(preparer, move_handler(count), count);
    node->size = MAX(preparer->slots.count, args.count) * sizeof(Word);
    for (uint32_t i = 0; i < count; i++) node->items[i] = moves[i];
}

void prepare_jump(Preparer *preparer) {
    const MirBlock *target = preparer->instr->arms.items[0].target;
    add_moves(preparer, target);
    continue_at(preparer, target);
}

Slot slot_holding(Preparer *preparer, const MirValue *value) {
    if (value->kind == MIR_VARIABLE) return slot_of(preparer, value);
    Slot spare = slot_at(preparer->slots.count);
    add_node(preparer, move_handler(1), 1)->items[0] =
        (Item){.operand = operand_of(preparer, value), .to = spare};
    return spare;
}

/* ---- Switches ---- */

/* An immediate is its own constructor, so only objects need tests of their own. */
INLINE bool has_layout(const RtObject *reference, int64_t layout) {
    return rt_is_object(reference) && reference->layout == layout;
}
HANDLER(run_if_equal, branch(node, frame, variable(node, frame, 0).integer == node->key))
HANDLER(run_if_layout, branch(node, frame, has_layout(variable(node, frame, 0).object, node->key)))
HANDLER(run_if_object, branch(node, frame, rt_is_object(variable(node, frame, 0).object)))

/* The items are the keys from `node->key` up, without gaps. */
INLINE Step look_up(const Node *node, Frame *frame, int64_t key) {
    uint64_t index = (uint64_t)key - (uint64_t)node->key;
    return (Step){index < node->count ? node->items[index].target : node->other, frame};
}
HANDLER(run_look_up, look_up(node, frame, arg(node, frame, 0).integer))
HANDLER(run_look_up_constructor, look_up(node, frame, rt_constructor(arg(node, frame, 0).object)))

/* The items are in order of their keys. */
INLINE Step search(const Node *node, Frame *frame, int64_t key) {
    uint32_t low = 0;
    for (uint32_t high = node->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (node->items[middle].key == key) return (Step){node->items[middle].target, frame};
        if (node->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return (Step){node->other, frame};
}
HANDLER(run_search, search(node, frame, arg(node, frame, 0).integer))
HANDLER(run_search_constructor, search(node, frame, rt_constructor(arg(node, frame, 0).object)))

static bool has_one_boxed_layout(const MirType *type) {
    enum { FEW = 8 }; /* looking through a wide type at each of its switches would be quadratic */
    if (type->layouts.count > FEW) return false;
    uint32_t boxed = 0;
    EACH (i, type->layouts) boxed += type->layouts.items[i]->id > 0;
    return boxed == 1;
}

static Node *add_test(Preparer *preparer, MirArm arm) {
    const MirType *type = preparer->instr->args.items[0]->type;
    Handler *run = run_if_equal;
    if (type->kind != MIR_INT && arm.key > 0)
        run = has_one_boxed_layout(type) ? run_if_object : run_if_layout;
    Slot subject = slot_holding(preparer, preparer->instr->args.items[0]);
    Node *node = add_node(preparer, run, 0);
    node->args[0] = subject;
    node->key = arm.key;
    link_to_block(preparer, &node->next, arm.target);
    return node;
}

static Node *add_table(Preparer *preparer, const MirArm *arms, uint32_t count, const MirBlock *otherwise) {
    enum { SPARSEST = 8 };
    bool is_data = preparer->instr->args.items[0]->type->kind != MIR_INT;
    uint64_t span = (uint64_t)arms[count - 1].key - (uint64_t)arms[0].key;
    if (span / SPARSEST >= count) {
        Node *node = add_node(preparer, is_data ? run_search_constructor : run_search, count);
        for (uint32_t i = 0; i < count; i++) {
            node->items[i].key = arms[i].key;
            link_to_block(preparer, &node->items[i].target, arms[i].target);
        }
        return node;
    }
    Node *node = add_node(preparer, is_data ? run_look_up_constructor : run_look_up, (uint32_t)span + 1);
    node->key = arms[0].key;
    for (uint32_t i = 0; i <= span; i++)
        link_to_block(preparer, &node->items[i].target,
                      arms->key == node->key + i ? arms++->target : otherwise);
    return node;
}

/* Any other key goes on to the node that is added next. */
static void add_arms(Preparer *preparer, const MirArm *arms, uint32_t count, const MirBlock *otherwise) {
    if (count == 0) return;
    Node *node = count == 1 ? add_test(preparer, arms[0]) : add_table(preparer, arms, count, otherwise);
    preparer->link = &node->other;
}

static int compare_keys(const void *a, const void *b) {
    int64_t left = ((const MirArm *)a)->key;
    int64_t right = ((const MirArm *)b)->key;
    return (left > right) - (left < right);
}

/* Immediates and layout ids lie far apart, so each kind has its own table. */
void prepare_switch(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    uint32_t count = instr->arms.count - 1;
    const MirBlock *otherwise = instr->arms.items[count].target;
    MirArm *arms = arena_copy(preparer->scratch, instr->arms.items, count * sizeof(MirArm));
    qsort(arms, count, sizeof(MirArm), compare_keys);
    uint32_t immediates = 0;
    if (instr->args.items[0]->type->kind != MIR_INT)
        while (immediates < count && arms[immediates].key <= 0) immediates++;
    add_arms(preparer, arms + immediates, count - immediates, otherwise);
    add_arms(preparer, arms, immediates, otherwise);
    continue_at(preparer, otherwise);
}

/* ---- Calls ---- */

/* A call's first `count` items hold its arguments, and its first few the slots of its results. */
INLINE Frame *push_frame(const Node *node, Frame *frame, const Machine *machine, uint32_t count) {
    Frame *inner = (Frame *)((char *)frame - node->size);
    if (RT_UNLIKELY(inner < machine->stack_limit)) rt_out_of_stack();
    *inner = (Frame){node, frame};
    for (uint32_t i = 0; i < count; i++) *slot(inner, slot_at(i)) = value(frame, node->items[i].operand);
    return inner;
}

INLINE Step enter_closure(Frame *frame, const Machine *machine) {
    return (Step){machine->applied[slot(frame, slot_at(0))->object->layout]->entry, frame};
}

INLINE Step call(const Node *node, Frame *frame, const Machine *machine, uint32_t count) {
    return (Step){node->entry, push_frame(node, frame, machine, count)};
}
COUNTED_HANDLERS(call)

INLINE Step apply(const Node *node, Frame *frame, const Machine *machine, uint32_t count) {
    return enter_closure(push_frame(node, frame, machine, count), machine);
}
COUNTED_HANDLERS(apply)

void prepare_call(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    uint32_t count = instr->args.count;
    Handler *run = instr->op == MIR_CALL ? call_handler(count) : apply_handler(count);
    Node *node = add_node(preparer, run, MAX(count, instr->results.count));
    node->count = count;
    node->size = preparer->slots.count * sizeof(Word) + sizeof(Frame);
    if (instr->op == MIR_CALL) node->entry = preparer->machine->routines[instr->callee->id].entry;
    EACH (i, instr->args) node->items[i].operand = operand_of(preparer, instr->args.items[i]);
    EACH (i, instr->results) node->items[i].to = slot_of(preparer, instr->results.items[i]);
}

/* A tail call moves its arguments into place, and the callee takes over the frame. */
HANDLER(run_enter, ((Step){node->callee->entry, frame}))
HANDLER(run_enter_closure, ((void)node, enter_closure(frame, machine)))

void prepare_tail_call(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    add_moves(preparer, NULL);
    Node *node = add_node(preparer, instr->op == MIR_TAIL_CALL ? run_enter : run_enter_closure, 0);
    if (instr->op == MIR_TAIL_CALL) node->callee = &preparer->machine->routines[instr->callee->id];
}

/* ---- Ways out ---- */

INLINE Step leave(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    (void)machine;
    Frame header = *frame;
    for (uint32_t i = 0; i < count; i++)
        *slot(header.caller, header.call->items[i].to) = value(frame, node->items[i].operand);
    return (Step){header.call->next, header.caller};
}
COUNTED_HANDLERS(leave)

void prepare_return(Preparer *preparer) {
    MirValues args = preparer->instr->args;
    Node *node = add_node(preparer, leave_handler(args.count), args.count);
    EACH (i, args) node->items[i].operand = operand_of(preparer, args.items[i]);
}

static Step unwind(const Frame *frame, Machine *machine) {
    chain_add(&machine->image->panic, frame->call->instr);
    return (Step){frame->call->other, frame->caller};
}
HANDLER(run_unwind, ((void)node, unwind(frame, machine)))

const Node unwinding = {.run = run_unwind};

static HANDLER_ABI void run_unreachable(const Node *node, Frame *frame, Machine *machine) {
    Chain calls;
    chain_start(&calls, node->instr);
    for (; frame; frame = frame->caller) chain_add(&calls, frame->call->instr);
    const MirSite *site = node->instr->site;
    report_fault(machine->image->arena, (Fault){.kind = FAULT_UNREACHABLE}, site ? site->id : 0, &calls);
}

void prepare_unreachable(Preparer *preparer) {
    add_node(preparer, run_unreachable, 0);
}
