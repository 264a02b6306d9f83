#include "interp/guard.h"

#include "interp/debug_heap.h"
#include "runtime/object.h"

/* ---- Every instruction ---- */

static Step count_run(const Node *node, Frame *frame, const Machine *machine) {
    InterpTally *tally = &machine->options->tallies[node->tally];
    MirValues args = node->instr->args;
    tally->runs++;
    if (args.count && args.items[0]->type->kind >= MIR_TOKEN) {
        const RtObject *object = arg(node, frame, 0).object;
        tally->on_heap += rt_is_object(object) && object->count != RT_IMMORTAL;
        tally->unique += rt_is_object(object) && rt_is_unique(object);
    }
    return proceed(node, frame);
}
HANDLER(run_count, count_run(node, frame, machine))

static __attribute__((cold, noreturn)) void report_stale(const Machine *machine, RtObject *object) {
    FaultKind kind = machine->instr->op == MIR_RELEASE ? FAULT_DOUBLE_RELEASE : FAULT_USE_AFTER_RELEASE;
    report_fault(machine, (Fault){.kind = kind, .object = object});
}

/* The items are the operands that are counted, and `key` is the site, or 0. */
INLINE Step begin(const Node *node, Frame *frame, Machine *machine, uint32_t count) {
    machine->instr = node->instr;
    machine->frame = frame;
    if (node->key) rt_site = (uint32_t)node->key;
    for (uint32_t i = 0; i < count; i++) {
        RtObject *object = value(frame, node->items[i].operand).object;
        if (rt_is_object(object) && is_released(object)) report_stale(machine, object);
    }
    return proceed_past(node, count, frame);
}
COUNTED_HANDLERS(begin)

static bool is_counted(const MirValue *value) {
    return mir_is_reference(value->type) || value->type->kind == MIR_TOKEN;
}

static uint32_t counted_among(MirValues values) {
    uint32_t count = 0;
    EACH (i, values) count += is_counted(values.items[i]);
    return count;
}

/* Whether the instruction only computes with plain words, and the next one replaces its site. */
static bool is_unobservable(const MirInstr *instr) {
    if (instr->op != MIR_PRIM || counted_among(instr->args) || counted_among(instr->results)) return false;
    return instr->next->site && !mir_prim_may_panic(instr->prim);
}

static void add_begin(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    uint32_t count = preparer->machine->options->debug_heap ? counted_among(instr->args) : 0;
    Node *node = add_node(preparer, begin_handler(count), count);
    node->key = instr->site ? instr->site->id : 0;
    for (uint32_t i = 0, added = 0; added < count; i++)
        if (is_counted(instr->args.items[i]))
            node->items[added++].operand = operand_of(preparer, instr->args.items[i]);
}

/* ---- What particular instructions need of their operands ---- */

INLINE void require(const Machine *machine, bool holds, FaultKind kind, RtObject *object) {
    if (RT_UNLIKELY(!holds)) report_fault(machine, (Fault){.kind = kind, .object = object});
}

INLINE RtObject *require_object(const Machine *machine, Word word) {
    require(machine, rt_is_object(word.object), FAULT_MOVED_OUT, NULL);
    return word.object;
}

INLINE void require_unique(const Machine *machine, RtObject *object) {
    require(machine, object->count != RT_IMMORTAL, FAULT_STATIC_WRITE, object);
    require(machine, rt_is_unique(object), FAULT_SHARED_WRITE, object);
}

static void require_held(const Machine *machine, RtObject *object) {
    if (is_released(object))
        report_fault(machine, (Fault){FAULT_USE_AFTER_RELEASE, object, .is_inside = true});
}

INLINE Step check_fields(const Node *node, Frame *frame, const Machine *machine) {
    const MirInstr *instr = node->instr;
    RtObject *object = require_object(machine, arg(node, frame, 0));
    require(machine, object->layout == instr->layout->id, FAULT_WRONG_CONSTRUCTOR, object);
    if (instr->op == MIR_OPEN) require_unique(machine, object);
    if (instr->op == MIR_SWAP) require(machine, object->count != RT_IMMORTAL, FAULT_STATIC_WRITE, object);
    return proceed(node, frame);
}
HANDLER(run_check_fields, check_fields(node, frame, machine))

INLINE Step check_element(const Node *node, Frame *frame, const Machine *machine) {
    const MirInstr *instr = node->instr;
    RtObject *object = require_object(machine, arg(node, frame, 0));
    if (instr->op != MIR_ELEMENT) require_unique(machine, object);
    int64_t end = instr->layout->type->kind == MIR_LIST ? ((RtList *)object)->length : ((RtMap *)object)->end;
    require(machine, (uint64_t)arg(node, frame, 1).integer < (uint64_t)end, FAULT_NO_ELEMENT, object);
    return proceed(node, frame);
}
HANDLER(run_check_element, check_element(node, frame, machine))

static Step check_link(const Node *node, Frame *frame, const Machine *machine) {
    RtObject *holder = debug_heap_object_around(arg(node, frame, 1).pointer);
    if (holder) {
        require_held(machine, holder);
        require_unique(machine, holder);
    }
    return proceed(node, frame);
}
HANDLER(run_check_link, check_link(node, frame, machine))

static Step check_operands(const Node *node, Frame *frame, const Machine *machine) {
    const MirInstr *instr = node->instr;
    uint32_t count = instr->op == MIR_PRIM ? instr->args.count : 1; /* or else only the closure matters */
    for (uint32_t i = 0; i < count; i++)
        if (is_counted(instr->args.items[i])) require_object(machine, arg(node, frame, (int)i));
    bool writes =
        instr->op == MIR_PRIM && (instr->prim == PRIM_LIST_SHORTEN || instr->prim == PRIM_MAP_DELETE);
    if (writes) require_unique(machine, arg(node, frame, 0).object);
    return proceed(node, frame);
}
HANDLER(run_check_operands, check_operands(node, frame, machine))

/* Joining reads the parts without counting them, so the heap would not see a stale one. */
static Step check_parts(const Node *node, Frame *frame, const Machine *machine) {
    const RtList *parts = arg(node, frame, 0).pointer;
    for (int64_t i = 0; i < parts->length; i++)
        require_held(machine, require_object(machine, ((const Word *)parts->elements)[i]));
    return proceed(node, frame);
}
HANDLER(run_check_parts, check_parts(node, frame, machine))

static void add_checks(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    switch (instr->op) {
    case MIR_FIELD:
    case MIR_UNPACK:
    case MIR_LOAD:
    case MIR_SWAP:
    case MIR_OPEN: add_node(preparer, run_check_fields, 0); break;
    case MIR_ELEMENT:
    case MIR_TAKE:
    case MIR_STORE: add_node(preparer, run_check_element, 0); break;
    case MIR_LINK: add_node(preparer, run_check_link, 0); break;
    case MIR_APPLY:
    case MIR_TAIL_APPLY: add_node(preparer, run_check_operands, 0); break;
    case MIR_PRIM:
        if (counted_among(instr->args)) add_node(preparer, run_check_operands, 0);
        if (instr->prim == PRIM_STR_JOIN) add_node(preparer, run_check_parts, 0);
        break;
    default: break;
    }
}

void guard_before(Preparer *preparer, size_t tally) {
    const InterpOptions *options = preparer->machine->options;
    if (options->tallies) add_node(preparer, run_count, 0)->tally = tally;
    if (!is_unobservable(preparer->instr)) add_begin(preparer);
    if (options->debug_heap) add_checks(preparer);
}

/* ---- Reuse ---- */

/* A reused cell would look alive to a stale reference, or to a token that is used twice. So the debug heap
 * moves it, which poisons the old place and counts as no event. */
static Step relocate(const Node *node, Frame *frame) {
    size_t size = node->instr->layout->size;
    return give(node, frame, (Word){.pointer = rt_resize(slot(frame, node->result)->pointer, size, size)});
}
HANDLER(run_relocate, relocate(node, frame))

void guard_after(Preparer *preparer) {
    const MirInstr *instr = preparer->instr;
    bool gives_cell = instr->op == MIR_REUSE || (instr->op == MIR_UNPACK && instr->results.count);
    if (gives_cell && preparer->machine->options->debug_heap) add_node(preparer, run_relocate, 0);
}
